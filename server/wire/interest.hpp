/// Which entities a client wants to be told of.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "core/vec.hpp"

namespace throng::wire {

/// Each costs a test for every entity in every snapshot.
constexpr std::size_t max_areas = 256;

/// A circle on the ground. It reaches every floor above and below.
struct Area {
  Vec2 centre;
  float radius = 0;

  /// False for NaN and infinity too.
  bool is_valid() const {
    return is_valid_coordinate(centre.x) && is_valid_coordinate(centre.z) && radius > 0 &&
           is_valid_coordinate(radius);
  }
};

struct Interest {
  bool everything = false;
  std::vector<Area> areas;

  bool is_empty() const { return !everything && areas.empty(); }

  bool includes(Vec3 position) const {
    return everything || std::any_of(areas.begin(), areas.end(), [&](const Area& area) {
             return length_squared(flat(position) - area.centre) <= square(area.radius);
           });
  }
};

}  // namespace throng::wire

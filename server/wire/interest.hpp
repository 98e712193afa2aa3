/// Which entities a client wants to be told of.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/ids.hpp"
#include "core/vec.hpp"

namespace throng::wire {

/// Each costs a test for every entity that the client sees.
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

  bool includes(Vec2 place, float margin_m = 0) const {
    return length_squared(place - centre) <= square(radius + margin_m);
  }
};

inline bool any_includes(std::span<const Area> areas, Vec2 place, float margin_m = 0) {
  bool is_inside = false;
  for (const Area& area : areas) {
    is_inside |= area.includes(place, margin_m);
  }
  return is_inside;
}

/// A circle that follows the entity with this id, this key, or both.
struct Escorted {
  std::optional<EntityId> id;
  std::optional<std::string> key;
  float radius = 0;
  /// Where it was last found.
  mutable Row row = no_row;
};

struct Interest {
  bool everything = false;
  std::vector<Area> areas;
  std::vector<Escorted> around;
  /// How far outside a circle an entity must be to leave.
  float hysteresis_m = 2;

  bool is_empty() const { return !everything && areas.empty() && around.empty(); }
};

}  // namespace throng::wire

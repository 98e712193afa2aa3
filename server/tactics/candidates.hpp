/// The places among which a position query chooses. Each function appends at most
/// `max_candidates`, and returns the work that it did.
#pragma once

#include <vector>

#include "tactics/influence.hpp"

namespace throng::tactics {

constexpr std::size_t max_candidates = 1024;
constexpr content::Range any_query_radius{0, 100};

struct QueryArea {
  Vec3 centre;
  float radius_m;
  float spacing_m;
};

/// The nearest tactical points that have any of the tags, placed or found.
std::uint64_t list_points(const Influence& influence, const QueryArea& area, std::uint64_t tags,
                          std::vector<Vec3>& found);
/// A lattice over the ground that is within a walk of the radius.
std::uint64_t list_ground(const Influence& influence, const QueryArea& area,
                          std::vector<Vec3>& found);
std::uint64_t list_ring(const Influence& influence, const QueryArea& area,
                        std::vector<Vec3>& found);

}  // namespace throng::tactics

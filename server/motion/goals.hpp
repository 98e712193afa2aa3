/// From a point that someone asked for to ground that a walker can get to.
#pragma once

#include <optional>

#include "core/vec.hpp"
#include "nav/atlas/line_of_sight.hpp"
#include "nav/mesh/mesh.hpp"

namespace throng::motion {

/// Farthest a point may lie from the body of one who stands on reachable ground, and still count as
/// reached there: against a wall, say, or on a crate.
constexpr float reach_slack_m = 1.6F;
constexpr float max_perch_height_m = 2.5F;

struct Goal {
  nav::Place place;
  /// The point is out of reach, and `place` is only the nearest that the walker can come.
  bool falls_short = false;
};

/// Null if the walker, who stands in `from`, cannot even come near.
std::optional<Goal> find_goal(const nav::Mesh& mesh, const nav::LineOfSight& sight,
                              nav::PolyRef from, Vec3 point);

}  // namespace throng::motion

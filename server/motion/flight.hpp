/// How a flyer moves: as it is steered, round other bodies, and along whatever of the level it
/// meets.
#pragma once

#include "core/notices.hpp"
#include "motion/avoidance.hpp"
#include "motion/kinetics.hpp"
#include "motion/steers.hpp"

namespace throng::motion {

/// The point, raised if need be so that a sphere there is clear of the floor.
Vec3 above_floor(const nav::LineOfSight& sight, Vec3 point, float radius_m);

/// For a free body whose move is under way: steers it straight to its goal, and over what is in
/// between, or ends the move. It touches only its own row.
void guide_to_goal(const Arena& arena, Row row, Steers& steers);

/// `steer` may be null.
void fly(const Arena& arena, Row row, const Steer* steer, const Reaction& reaction);

}  // namespace throng::motion

/// Keeps a walker's route in step with where it really is, and picks the corner to head for. Each
/// function touches only its own row. One that finds the route broken drops it and asks for
/// another.
#pragma once

#include "motion/routes.hpp"
#include "motion/walkers.hpp"
#include "nav/mesh/query.hpp"

namespace throng::motion {

/// Follows the walker through `trail`, which begins at the polygon that it was in.
void follow_trail(Walkers& walkers, const Routes& routes, Row row, const nav::Trail& trail);

enum class Shortcut : std::uint8_t { at_new_corner, always };

/// Sets the corner, berth and run-out. Where the corner after next is in plain view, it reroutes
/// straight there: a search's corridor bends at the corners of tiles, even on open ground.
void aim(Walkers& walkers, const Routes& routes, Row row, Vec3 position, float radius_m,
         const nav::Query& query, Shortcut shortcut);

}  // namespace throng::motion

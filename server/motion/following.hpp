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

enum class Shortcut : std::uint8_t { never, at_new_corner, always };

/// Sets the corner, berth and run-out. Where the corner after next is in plain view, it reroutes
/// straight there: one who was pushed aside need not go back the way it came.
void aim(Walkers& walkers, const Routes& routes, Row row, Vec3 position, float radius_m,
         const nav::Mesh& mesh, Shortcut shortcut);

/// The braking distance that a walker may still have as it turns from one leg into the next.
float turn_allowance_m(Vec2 in, Vec2 out);

/// Gives the move a goal to which a short straight walk on plain ground leads, as in most of a
/// chase. False, with nothing changed, if none does.
bool head_straight_for(const Entities& entities, Walkers& walkers, Row row, const nav::Mesh& mesh,
                       Vec3 point, Gait gait);

/// Gives the move a goal near its last one by mending the route's end, with no search. False, with
/// nothing changed, if it cannot, or if so many mendings may have made the route roundabout.
bool mend_route(const Entities& entities, Walkers& walkers, const Routes& routes, Row row,
                const nav::Mesh& mesh, const nav::Place& goal, Gait gait);

}  // namespace throng::motion

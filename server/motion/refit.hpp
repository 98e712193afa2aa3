/// Brings walkers onto a changed atlas: out of new obstacles, and off routes that no longer hold.
#pragma once

#include <optional>
#include "core/entities.hpp"
#include "core/worker_pool.hpp"
#include "motion/routes.hpp"
#include "motion/stops.hpp"
#include "motion/walkers.hpp"
#include "nav/atlas/atlas.hpp"

namespace throng::motion {

/// `after` was made from `before`. A walker for whom no ground at all is left has the polygon
/// `none` afterwards, and must be removed.
void refit_walkers(Entities& entities, Walkers& walkers, const Routes& routes, const Stops& stops,
                   const nav::Atlas& before, const nav::Atlas& after, WorkerPool& pool);

/// On the point's own floor, if that has any near. Null if the chart has none at all.
std::optional<nav::Place> nearest_ground(const nav::Atlas& atlas, nav::ChartId chart, Vec3 point);

/// Stands a walker on an atlas that owes nothing to its last one. It must own no route or stops. As
/// above, it may be left with the polygon `none`.
void resettle(Entities& entities, Walkers& walkers, Row row, const nav::Atlas& atlas);

}  // namespace throng::motion

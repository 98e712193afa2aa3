/// Brings walkers onto a changed atlas: out of new obstacles, and off routes that no longer hold.
#pragma once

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

}  // namespace throng::motion

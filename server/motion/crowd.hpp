/// The crowd step: every walker moves once, round the others and along the mesh.
#pragma once

#include <span>
#include <vector>

#include "core/entities.hpp"
#include "core/moment.hpp"
#include "core/notices.hpp"
#include "core/worker_pool.hpp"
#include "motion/avoidance.hpp"
#include "motion/bodies.hpp"
#include "motion/routes.hpp"
#include "motion/walkers.hpp"
#include "nav/atlas/atlas.hpp"

namespace throng::motion {

/// Holds only scratch space.
class Crowd {
 public:
  /// Must come after the last change to who exists and where, and before `step`.
  void sort(const Entities& entities, const Walkers& walkers) { bodies_.sort(entities, walkers); }

  /// Of `entities`, it writes position, velocity, yaw and link.
  void step(Entities& entities, Walkers& walkers, const Routes& routes, const Moment& now,
            const nav::Atlas& atlas, WorkerPool& pool, Notices& notices);

 private:
  void fill_bodies(const Entities& entities, const Walkers& walkers, const Moment& now,
                   const RowRange& rows);

  Bodies bodies_;

  HugeVector<Reaction> reactions_;
};

}  // namespace throng::motion

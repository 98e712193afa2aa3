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
#include "motion/kinetics.hpp"
#include "motion/routes.hpp"
#include "motion/walkers.hpp"
#include "nav/atlas/atlas.hpp"

namespace throng::motion {

/// Holds only scratch space.
class Crowd {
 public:
  /// Whether plain walkers go through the kernels, which changes no result.
  bool takes_shortcuts = true;

  /// Must come after the last change to who exists and where, and before `step`.
  void sort(const Arena& arena) {
    bodies_.sort(arena.entities, arena.walkers, arena.awake.blocks());
  }

  /// Moves walkers and flyers. It adds the steers of free bodies that have goals.
  void step(const Arena& arena, const Routes& routes, Steers& steers, WorkerPool& pool,
            Notices& notices);

  const Bodies& bodies() const { return bodies_; }

 private:
  void fill_bodies(const Arena& arena, Steers& steers, RowBlock block);

  Bodies bodies_;

  HugeVector<Reaction> reactions_;
};

}  // namespace throng::motion

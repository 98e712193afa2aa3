/// The phase that moves projectiles, props, and walkers who have lost control. It comes after the
/// crowd step, and takes one body at a time, since each may change another's velocity.
#pragma once

#include <vector>

#include "core/function_ref.hpp"
#include "motion/bodies.hpp"
#include "motion/kinetics.hpp"
#include "motion/steers.hpp"
#include "nav/mesh/query.hpp"

namespace throng::motion {

struct Impact {
  Row row;
  /// no_row for the level.
  Row other;
  Vec3 position;
  float damage;
  Vec3 velocity;
};

/// For the caller to act on, and to clear.
struct Outcomes {
  std::vector<Impact> impacts;
  /// Walkers that have control again.
  std::vector<Row> recovered;
  /// Projectiles that have ended, and props that have left the world.
  std::vector<Row> spent;
};

struct PhysicsJob {
  const Arena& arena;
  Missiles& missiles;
  const Steers& steers;
  const Bodies& bodies;
  /// Whether a projectile may hit an entity.
  FunctionRef<bool(Row projectile, Row other)> is_prey;
  Outcomes& outcomes;
};

/// Of the force that acts on it at this tick.
Vec3 force_per_kg(const Arena& arena, Row row);

void move_loose_bodies(const PhysicsJob& job);

/// For when the level has changed under them.
void wake_props(const Arena& arena);

}  // namespace throng::motion

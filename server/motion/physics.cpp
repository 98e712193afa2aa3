#include "motion/physics.hpp"

#include "motion/forces.hpp"
#include "motion/loose_body.hpp"

namespace throng::motion {
namespace {

/// A flyer's own acceleration works against a force, and a walker's friction does.
void feel_force(const Arena& arena, Row row) {
  const Vec3 pull = force_per_kg(arena, row);
  const BodySpec& body = spec_of(arena.entities, arena.physics, row);
  const float weight = arena.physics.gravity_mps2 * body.gravity_share - pull.y;
  const Stance stance = arena.entities.stance[row];
  if (body.form == Form::flyer) {
    if (length(pull) > body.acceleration_mps2) {
      set_velocity(arena.entities, row,
                   velocity_of(arena.entities, row) + pull * arena.now.step_s());
      set_reeling(arena, row);
    }
  } else if (stance == Stance::resting || (stance == Stance::leaping && pull != Vec3{})) {
    knock_loose(arena, row, Stance::falling);
  } else if (body.form == Form::walker && !is_loose(stance) && pull != Vec3{} &&
             length(flat(pull)) > body.static_friction * weight) {
    knock_loose(arena, row, Stance::sliding);
  }
}

/// How far anybody may have gone in this tick.
float longest_stride_m(const Arena& arena) {
  float most = 0;
  for (const Row row : arena.awake) {
    most = std::max(most, length_squared(arena.entities.velocity[row]));
  }
  return std::sqrt(most) * arena.now.step_s();
}

}  // namespace

Vec3 force_per_kg(const Arena& arena, Row row) {
  return arena.now.tick < arena.kinetics.force_until[row]
             ? clamp_length(arena.kinetics.force[row] * inverse_mass(arena, row), 1e5F)
             : Vec3{};
}

void move_loose_bodies(const PhysicsJob& job) {
  const Arena& arena = job.arena;
  const auto is_pulled = [now = arena.now.tick](Tick until) { return now < until; };
  std::optional<float> margin_m;
  const auto pick = [&](Row first) {
    return pick_where(arena.kinetics.force_until, first, is_pulled) |
           pick_with_bits(&arena.entities.stance[first]);
  };
  arena.awake.for_picked(pick, [&](Row row) {
    if (is_pulled(arena.kinetics.force_until[row])) {
      feel_force(arena, row);
    }
    if (is_loose(arena.entities.stance[row]) || arena.walkers.form[row] == Form::projectile) {
      margin_m = margin_m ? *margin_m : longest_stride_m(arena);
      LooseBody(job, row, *margin_m).move();
    }
  });
}

void wake_props(const Arena& arena) {
  for (const Row row : arena.awake) {
    if (arena.entities.stance[row] == Stance::resting) {
      knock_loose(arena, row, Stance::falling);
    }
  }
}

}  // namespace throng::motion

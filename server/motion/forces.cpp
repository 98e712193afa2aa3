#include "motion/forces.hpp"

namespace throng::motion {
namespace {

/// A walker keeps its feet through a smaller change of speed, and the ground through a smaller
/// lift.
constexpr float least_knock_mps = 0.5F;

}  // namespace

float inverse_mass(const Arena& arena, Row row) {
  const bool is_fixed = arena.walkers.top_speed[row] == 0 && arena.walkers.form[row] <= Form::flyer;
  return is_fixed || arena.entities.link[row] != LinkKind::none
             ? 0
             : 1 / spec_of(arena.entities, arena.physics, row).mass_kg;
}

void knock_loose(const Arena& arena, Row row, Stance stance) {
  Walkers& walkers = arena.walkers;
  if (walkers.form[row] == Form::walker && !is_airborne(arena.entities.stance[row])) {
    walkers.anchor.set(row, arena.entities.position[row]);
  }
  arena.entities.stance.set(row, stance);
  arena.kinetics.since.set(row, arena.now.tick);
  end_move(walkers, row);
}

void apply_impulse(const Arena& arena, Row row, Vec3 impulse) {
  const Vec3 change = clamp_length(impulse * inverse_mass(arena, row), 2 * max_speed_mps);
  const Stance stance = arena.entities.stance[row];
  const Form form = arena.walkers.form[row];
  if (change == Vec3{} ||
      (form == Form::walker && !is_loose(stance) && length(change) < least_knock_mps)) {
    return;
  }
  if (form == Form::walker || form == Form::prop) {
    const bool falls = form == Form::prop || is_airborne(stance) || change.y > least_knock_mps;
    knock_loose(arena, row, falls ? Stance::falling : Stance::sliding);
  }
  set_velocity(arena.entities, row, velocity_of(arena.entities, row) + change);
  if (form == Form::flyer && length(change) >= least_knock_mps) {
    set_reeling(arena, row);
  }
}

void set_reeling(const Arena& arena, Row row) {
  const float braking_s =
      length(velocity_of(arena.entities, row)) / std::max(arena.walkers.acceleration[row], 1e-3F);
  arena.kinetics.reels_until.set(
      row, Tick{raw(arena.now.after(std::min(braking_s, longest_tumble_s))) + 1});
}

void apply_force(const Arena& arena, Row row, Vec3 force, float seconds) {
  arena.kinetics.force.set(row, force + Vec3{});
  arena.kinetics.force_until.set(row, std::max(arena.now.after(seconds), arena.now.tick + 1));
}

Slip slip(const BodySpec& body, Vec3 velocity, Vec3 acceleration, Vec3 normal, float seconds) {
  const float pressing = -dot(acceleration, normal);
  const Vec3 pull = without(acceleration, normal);
  velocity = without(velocity, normal);
  const bool is_still = length(velocity) < 1e-3F;
  if (is_still && length(pull) <= body.static_friction * pressing) {
    return {.is_held = true};
  }
  const Vec3 along = unit_or(is_still ? pull : velocity, {});
  const Vec3 net = pull - along * (body.kinetic_friction * pressing);
  const bool stops = dot(velocity + net * seconds, along) < 0 && dot(net, along) < 0;
  const float time_s = stops ? std::max(-dot(velocity, along) / dot(net, along), 0.0F) : seconds;
  return {(velocity + net * (time_s / 2)) * time_s, stops ? Vec3{} : velocity + net * time_s};
}

}  // namespace throng::motion

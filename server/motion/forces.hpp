/// Impulses, forces and friction.
#pragma once

#include "motion/kinetics.hpp"

namespace throng::motion {

/// The most newtons, or newton-seconds, along any axis.
constexpr float max_force = 1e9F;

/// Whatever it is still doing by then, one who was knocked about takes control again.
constexpr float longest_tumble_s = 10;

/// 0 for what nothing moves: an actor, one on a link, and a walker or a flyer of speed 0.
float inverse_mass(const Arena& arena, Row row);

/// In newton-seconds. A walker that it does more than jog loses control.
void apply_impulse(const Arena& arena, Row row, Vec3 impulse);

/// A flyer loses control for as long as it takes to brake.
void set_reeling(const Arena& arena, Row row);

/// In newtons, from this tick on, in place of any earlier force.
void apply_force(const Arena& arena, Row row, Vec3 force, float seconds);

/// Takes a walker off its route and its feet, or wakes a prop.
void knock_loose(const Arena& arena, Row row, Stance stance);

struct Slip {
  Vec3 way;
  Vec3 velocity;
  /// Static friction holds it.
  bool is_held = false;
};

/// A body on a surface that `acceleration` presses it to, over `seconds`.
Slip slip(const BodySpec& body, Vec3 velocity, Vec3 acceleration, Vec3 normal, float seconds);

/// The angle out is the angle in, but for what `restitution` takes from the part along the normal.
inline Vec3 reflected(Vec3 velocity, Vec3 normal, float restitution) {
  return velocity - normal * ((1 + restitution) * std::min(dot(velocity, normal), 0.0F));
}

}  // namespace throng::motion

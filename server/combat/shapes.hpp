/// Whether a body is in the shape of a skill.
#pragma once

#include "combat/rulebook.hpp"
#include "core/vec.hpp"

namespace throng::combat {

/// A skill's shape, laid on the world.
struct Sweep {
  const Skill& skill;
  Vec3 origin;
  float yaw;
  /// From the origin to its far edge.
  float length_m;
};

/// A body counts if any part of it is inside. A line and a cone are as tall as they are long.
bool covers(const Sweep& sweep, Vec3 position, float radius_m);

/// Degrees to either side of `yaw`, from the origin to the nearest edge of the body.
float degrees_off(Vec3 origin, float yaw, Vec3 position, float radius_m);

}  // namespace throng::combat

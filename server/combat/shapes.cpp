#include "combat/shapes.hpp"

#include "core/trig.hpp"

namespace throng::combat {

float degrees_off(Vec3 origin, float yaw, Vec3 position, float radius_m) {
  const Vec2 offset = flat(position - origin);
  const float to_tangent = length_squared(offset) - square(radius_m);
  return to_tangent <= 0 ? 0
                         : std::max(std::abs(wrap_degrees(yaw_of(offset) - yaw)) -
                                        yaw_of({radius_m, std::sqrt(to_tangent)}),
                                    0.0F);
}

bool covers(const Sweep& sweep, Vec3 position, float radius_m) {
  const Skill& skill = sweep.skill;
  if (skill.shape == Shape::line) {
    const Vec2 own = rotated(flat(position - sweep.origin), -sweep.yaw);
    const Vec2 nearest{std::clamp(own.x, -skill.width_m / 2, skill.width_m / 2),
                       std::clamp(own.z, 0.0F, sweep.length_m)};
    return distance(own, nearest) <= radius_m &&
           std::abs(position.y - sweep.origin.y) <= sweep.length_m;
  }
  return distance(position, sweep.origin) <= sweep.length_m + radius_m &&
         (!skill.is_aimed() ||
          degrees_off(sweep.origin, sweep.yaw, position, radius_m) <= skill.angle / 2);
}

}  // namespace throng::combat

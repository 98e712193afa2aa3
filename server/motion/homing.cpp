#include "motion/homing.hpp"

#include "core/exponential.hpp"
#include "core/trig.hpp"

namespace throng::motion {
namespace {

/// Both are of unit length.
Vec3 turned_towards(Vec3 heading, Vec3 wanted, float most_degrees) {
  const Vec2 turn = direction_of(std::min(most_degrees, 180.0F));
  if (dot(heading, wanted) >= turn.z) {
    return wanted;
  }
  const Vec3 left = unit_or(at_height(left_of(flat(heading)), 0), {1, 0, 0});
  return heading * turn.z + unit_or(without(wanted, heading), left) * turn.x;
}

Vec3 next_velocity(const Homing& homing, Vec3 aim, float away_m, Vec3 velocity, Vec3 facing,
                   float step_s) {
  float speed = homing.speed_mps;
  if (away_m < homing.slow_within_m) {
    speed *= std::max(away_m / homing.slow_within_m, 0.25F);
  }
  if (away_m < homing.swerve_within_m) {
    const float degrees = std::min(180 * (1 - away_m / homing.swerve_within_m), 90.0F);
    aim = at_height(rotated(flat(aim), homing.side * degrees), aim.y);
  }
  const Vec3 heading = unit_or(velocity, facing);
  const Vec3 wanted = unit_or(aim, heading);
  switch (homing.law) {
    case Law::direct:
      break;
    case Law::blend: {
      const float farness = away_m < homing.near_m ? away_m / homing.near_m : 1;
      const float lag_s = homing.near_lag_s + (homing.lag_s - homing.near_lag_s) * farness;
      const float weight = 1 - exp_of(-step_s / std::max(lag_s, 1e-4F));
      // Straight back, a blend would have no side to turn to.
      const Vec3 pull =
          dot(heading, wanted) < -0.98F ? turned_towards(heading, wanted, 160) : wanted;
      return unit_or(heading + (pull - heading) * weight, wanted) * speed;
    }
    case Law::turn:
      return turned_towards(heading, wanted, homing.turn_rate * step_s) * speed;
    case Law::ease:
      return clamp_length(aim * ((1 - power_of(0.5F, step_s / homing.half_life_s)) / step_s),
                          speed);
    case Law::axes: {
      const auto push = [&](float along) {
        return along == 0 ? 0 : std::copysign(homing.acceleration_mps2 * step_s, along);
      };
      return clamp_length(velocity + Vec3{push(aim.x), push(aim.y), push(aim.z)}, speed);
    }
  }
  return wanted * speed;
}

}  // namespace

Course home_in(const Homing& homing, Quarry quarry, Vec3 velocity, Vec3 facing, float seconds) {
  const float steps = std::min(std::ceil(seconds * std::max(80.0F, 5 * homing.speed_mps)), 128.0F);
  const float step_s = seconds / steps;
  Course course{.velocity = velocity};
  for (int step = 0; step < static_cast<int>(steps); ++step) {
    const float away_m = length(quarry.offset);
    course.has_arrived = course.has_arrived || away_m <= homing.reach_m;
    if (course.has_arrived && homing.stops) {
      return {course.way, {}, true};
    }
    course.velocity = next_velocity(homing, quarry.offset + quarry.aim_shift, away_m,
                                    course.velocity, facing, step_s);
    const Vec3 way = (course.velocity - quarry.velocity) * step_s;
    const float nearest = dot(quarry.offset, way) / std::max(length_squared(way), 1e-12F);
    // It would be in reach part of the way through this step, and out again by its end.
    const bool passes =
        nearest > 0 && nearest < 1 && length(quarry.offset - way * nearest) <= homing.reach_m;
    const float share = passes && homing.stops ? nearest : 1;
    course.has_arrived = course.has_arrived || passes;
    course.way = course.way + course.velocity * (step_s * share);
    quarry.offset = quarry.offset - way * share;
  }
  return course;
}

float time_to_meet(Vec3 offset, Vec3 velocity, float speed_mps, float most_s) {
  const float spare = square(speed_mps) - length_squared(velocity);
  const float parting = dot(offset, velocity);
  const float discriminant = square(parting) + spare * length_squared(offset);
  const float divisor = discriminant < 0 ? 0 : std::sqrt(discriminant) - parting;
  return divisor > 1e-6F ? std::min(length_squared(offset) / divisor, most_s) : most_s;
}

}  // namespace throng::motion

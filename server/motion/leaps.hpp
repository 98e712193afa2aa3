/// Ballistic arcs, and a walker's leap along one. Its end is settled before it begins.
#pragma once

#include <optional>

#include "motion/kinetics.hpp"
#include "motion/steers.hpp"

namespace throng::motion {

struct Arc {
  Vec3 from;
  Vec3 to;
  float seconds = 0;
  float gravity_mps2 = 0;

  Vec3 velocity_at(float time_s) const {
    return (to - from) * (1 / seconds) + Vec3{0, gravity_mps2 * (seconds / 2 - time_s), 0};
  }

  Vec3 point_at(float time_s) const {
    return time_s >= seconds ? to : from + velocity_at(time_s / 2) * time_s;
  }
};

/// A leap needs something to bring it down, even in a world with no gravity.
inline float leaping_gravity(const Physics& physics) {
  return std::max(physics.gravity_mps2, 0.1F);
}

/// It peaks `height_m` above its higher end.
Arc arc_of_height(Vec3 from, Vec3 to, float height_m, float gravity_mps2);
/// It leaves at so many degrees above the level. Null if that is too flat to get there.
std::optional<Arc> arc_of_angle(Vec3 from, Vec3 to, float degrees, float gravity_mps2);

/// The velocity of the flatter throw at this speed that reaches `offset`; or else of the longest.
Vec3 throw_at(Vec3 offset, float speed_mps, float gravity_mps2);

/// A walker's leap clears what is lower than this.
constexpr float leap_knee_m = 0.5F;

/// For a point that is `rise_m` above the arc.
bool is_arc_clear(const Arc& arc, float rise_m, const nav::LineOfSight& sight);

void begin_leap(const Arena& arena, Row row, const Steer& steer);
void continue_leap(const Arena& arena, Row row);

}  // namespace throng::motion

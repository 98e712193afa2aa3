/// How one walker would like to move if it were alone.
#pragma once

#include "core/vec.hpp"
#include "motion/walkers.hpp"

namespace throng::motion {

struct Wish {
  Vec2 velocity;
  float speed_mps = 0;
};

/// It plans to brake at this share of its acceleration, and so has some left to steer with.
constexpr float braking_share = 0.8F;

/// A walker that standing bodies have held up for this long starts to go round them.
constexpr float go_round_after_s = 0.4F;

/// For a walker that has a route.
[[gnu::always_inline]] inline Wish wish_of(const Walkers& walkers, Row row, Vec2 position,
                                           float step_s) {
  const Vec2 offset = walkers.corner[row] - position;
  const float far = length(offset) + 1e-6F;
  const float berth = std::clamp(walkers.berth[row], -far, far);
  const Vec2 heading =
      (offset + left_of(offset) * (berth / far)) * (1 / std::sqrt(square(far) + square(berth)));

  // The slowing ring: no faster than lets it stop, in whole steps, in the room that is left.
  const float run_out = walkers.run_out[row];
  const float braking = braking_share * walkers.acceleration[row];
  const float ahead = run_out > 0 ? far + run_out : far - walkers.stop_distance[row];
  const float goal_speed = walkers.goal_speed[row];
  const float room = std::max(
      goal_speed > 0 ? ahead + goal_speed * (step_s + goal_speed / (2 * braking)) : ahead, 0.0F);
  const float half_step = braking * step_s / 2;
  float speed = walkers.pace[row];
  if (square(speed + half_step) > 2 * braking * room || speed * step_s > room) {
    speed = std::min(
        {speed, std::sqrt(square(half_step) + 2 * braking * room) - half_step, room / step_s});
  }

  if (walkers.shove[row] > 0) {
    return {heading * (speed / 2), speed};
  }
  // Against a row of standers, the sidesteps cancel out. So it follows the row to the right, and if
  // that leads nowhere, to the left.
  if (walkers.stall[row] > go_round_after_s && walkers.blocker[row] == Blocker::stander) {
    constexpr float turn_left_after_s = 6.5F;
    const float side = walkers.stall[row] < turn_left_after_s ? -1 : 1;
    return {(heading * 0.35F + left_of(heading) * (0.93F * side)) * speed, speed};
  }
  return {heading * speed, speed};
}

}  // namespace throng::motion

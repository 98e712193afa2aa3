/// The laws by which a body closes in on a point. Each is worked in sub-steps of at most 1/80 s and
/// 20 cm, so that it takes the same path at any tick rate and cannot step over a small target.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/vec.hpp"

namespace throng::motion {

enum class Law : std::uint8_t { direct, blend, turn, ease, axes };
constexpr std::array<std::string_view, 5> law_names{"direct", "blend", "turn", "ease", "axes"};

struct Homing {
  Law law = Law::direct;
  float speed_mps = 0;
  /// For `blend`: the time constant, which goes to `near_lag_s` over the last `near_m`.
  float lag_s = 0;
  float near_lag_s = 0;
  float near_m = 0;
  float turn_rate = 0;
  float half_life_s = 0;
  float acceleration_mps2 = 0;
  float slow_within_m = 0;
  float swerve_within_m = 0;
  /// 1 to swerve left, and -1 right.
  float side = 1;
  /// It has arrived within this, and then stands still if it `stops`.
  float reach_m = 0;
  bool stops = true;
};

/// As the mover sees it.
struct Quarry {
  Vec3 offset;
  Vec3 velocity;
  /// From there to the point that it steers for.
  Vec3 aim_shift;
};

struct Course {
  Vec3 way;
  Vec3 velocity;
  bool has_arrived = false;
};

/// `facing` is the way that a mover sets off in, if it is still and cannot turn at once.
Course home_in(const Homing& homing, Quarry quarry, Vec3 velocity, Vec3 facing, float seconds);

/// When one who goes at `speed_mps` could meet the quarry, up to `most_s`.
float time_to_meet(Vec3 offset, Vec3 velocity, float speed_mps, float most_s);

}  // namespace throng::motion

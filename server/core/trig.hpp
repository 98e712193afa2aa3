/// Trigonometry in degrees, from basic arithmetic alone. The C library's answers differ in the last
/// bit between versions and machines; these do not.
#pragma once

#include <array>
#include <cmath>

#include "core/vec.hpp"

namespace throng::inline core {

constexpr float radians_per_degree = 0.017453292519943295F;
constexpr float degrees_per_radian = 57.29577951308232F;

/// The same angle in [-180, 180]. `degrees` must be finite.
inline float wrap_degrees(float degrees) {
  if (std::abs(degrees) <= 180) {
    return degrees;
  }
  const float turn = std::fmod(degrees, 360.0F);  // fmod is exact, so it is the same everywhere
  if (std::abs(turn) <= 180) {
    return turn;
  }
  return turn > 0 ? turn - 360 : turn + 360;
}

/// The unit vector that a yaw faces: +Z at 0 and +X at 90. So x is the sine and z the cosine, each
/// within 2e-7.
inline Vec2 direction_of(float yaw_degrees) {
  const float wrapped = wrap_degrees(yaw_degrees);
  const int quarter = static_cast<int>((wrapped + 405) / 90) - 4;
  const float x = (wrapped - static_cast<float>(quarter * 90)) * radians_per_degree;
  const float x2 = x * x;
  // Taylor series, enough for an eighth of a turn either way.
  const float sine =
      x + x * x2 * (-1.0F / 6 + x2 * (1.0F / 120 + x2 * (-1.0F / 5040 + x2 * (1.0F / 362880))));
  const float cosine =
      1 + x2 * (-0.5F + x2 * (1.0F / 24 + x2 * (-1.0F / 720 + x2 * (1.0F / 40320))));
  switch ((quarter + 4) % 4) {
    case 0:
      return {sine, cosine};
    case 1:
      return {cosine, -sine};
    case 2:
      return {-sine, -cosine};
    default:
      return {-cosine, sine};
  }
}

/// `a` turned to the left. So what is x to the left and z ahead of one who faces a yaw is, turned
/// by that yaw, in the world's axes.
inline Vec2 rotated(Vec2 a, float degrees) {
  const Vec2 ahead = direction_of(degrees);
  return ahead * a.z + left_of(ahead) * a.x;
}

inline float sin_degrees(float degrees) {
  return direction_of(degrees).x;
}
inline float cos_degrees(float degrees) {
  return direction_of(degrees).z;
}

/// atan(t) / t on [-1, 1] as a polynomial in t squared, highest power first (Abramowitz and Stegun,
/// 4.4.49).
constexpr std::array<float, 9> arctangent_terms{0.0028662257F,  -0.0161657367F, 0.0429096138F,
                                                -0.0752896400F, 0.1065626393F,  -0.1420889944F,
                                                0.1999355085F,  -0.3333314528F, 1};

/// The yaw in [-180, 180] that faces along `direction`, within 0.0001 degrees; 0 for no direction.
inline float yaw_of(Vec2 direction) {
  const float across = std::abs(direction.x);
  const float ahead = std::abs(direction.z);
  // In the first quadrant the angle is 45 degrees + atan(t), with t in [-1, 1].
  const float t = (across - ahead) / std::max(across + ahead, 1e-30F);
  float series = 0;
  for (const float term : arctangent_terms) {
    series = series * (t * t) + term;
  }
  const float from_side = std::clamp(45 - t * series * degrees_per_radian, 0.0F, 90.0F);
  return across + ahead > 0 ? std::copysign(90 - std::copysign(from_side, direction.z), direction.x)
                            : 0;
}

}  // namespace throng::inline core

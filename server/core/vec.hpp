/// Points and directions in metres. Y is up, so a `Vec2` lies on the ground as (x, z).
#pragma once

#include <algorithm>
#include <cmath>

namespace throng::inline core {

/// No coordinate may pass this. Out there, neighbouring floats are already 8 mm apart.
constexpr float max_coordinate_m = 100000.0F;

struct Vec2 {
  float x = 0;
  float z = 0;

  bool operator==(const Vec2&) const = default;
};

struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  bool operator==(const Vec3&) const = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) {
  return {a.x + b.x, a.z + b.z};
}
constexpr Vec2 operator-(Vec2 a, Vec2 b) {
  return {a.x - b.x, a.z - b.z};
}
constexpr Vec2 operator*(Vec2 a, float factor) {
  return {a.x * factor, a.z * factor};
}
constexpr Vec3 operator+(Vec3 a, Vec3 b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
constexpr Vec3 operator-(Vec3 a, Vec3 b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
constexpr Vec3 operator*(Vec3 a, float factor) {
  return {a.x * factor, a.y * factor, a.z * factor};
}

constexpr float square(float value) {
  return value * value;
}
constexpr float dot(Vec2 a, Vec2 b) {
  return a.x * b.x + a.z * b.z;
}
constexpr float dot(Vec3 a, Vec3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

/// `a` turned a quarter to the left, as seen by someone who stands upright and faces along it.
constexpr Vec2 left_of(Vec2 a) {
  return {a.z, -a.x};
}

/// Positive when `b` points to the left of `a`.
constexpr float cross(Vec2 a, Vec2 b) {
  return a.z * b.x - a.x * b.z;
}

constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

constexpr Vec2 flat(Vec3 point) {
  return {point.x, point.z};
}
constexpr Vec3 at_height(Vec2 point, float y) {
  return {point.x, y, point.z};
}

constexpr float length_squared(Vec2 a) {
  return dot(a, a);
}
constexpr float length_squared(Vec3 a) {
  return dot(a, a);
}
inline float length(Vec2 a) {
  return std::sqrt(dot(a, a));
}
inline float length(Vec3 a) {
  return std::sqrt(dot(a, a));
}
inline float distance(Vec2 a, Vec2 b) {
  return length(b - a);
}
inline float distance(Vec3 a, Vec3 b) {
  return length(b - a);
}

/// `a`, shortened to `limit` if it is longer.
inline Vec2 clamp_length(Vec2 a, float limit) {
  const float squared = length_squared(a);
  return squared > square(limit) ? a * (limit / std::sqrt(squared)) : a;
}

inline Vec3 clamp_length(Vec3 a, float limit) {
  const float squared = length_squared(a);
  return squared > square(limit) ? a * (limit / std::sqrt(squared)) : a;
}

/// `a` at unit length, or `fallback` if it is too short to have a direction.
inline Vec3 unit_or(Vec3 a, Vec3 fallback) {
  const float squared = length_squared(a);
  return squared > 1e-12F ? a * (1 / std::sqrt(squared)) : fallback;
}

/// `a` less its part along `unit`.
constexpr Vec3 without(Vec3 a, Vec3 unit) {
  return a - unit * dot(a, unit);
}

/// The point of the segment from `a` to `b` that is nearest to `point`.
inline Vec2 nearest_on_segment(Vec2 point, Vec2 a, Vec2 b) {
  const Vec2 along = b - a;
  const float squared = length_squared(along);
  return squared > 0 ? a + along * std::clamp(dot(point - a, along) / squared, 0.0F, 1.0F) : a;
}

/// False for NaN and infinity too.
inline bool is_valid_coordinate(float value) {
  return std::abs(value) <= max_coordinate_m;
}

inline bool is_valid_point(Vec3 point) {
  return is_valid_coordinate(point.x) && is_valid_coordinate(point.y) &&
         is_valid_coordinate(point.z);
}

/// A box along the axes. It is empty until it includes a point.
struct Bounds {
  Vec3 low{HUGE_VALF, HUGE_VALF, HUGE_VALF};
  Vec3 high{-HUGE_VALF, -HUGE_VALF, -HUGE_VALF};

  void include(Vec3 point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
  }

  void merge(const Bounds& other) {
    if (!other.is_empty()) {
      include(other.low);
      include(other.high);
    }
  }

  bool operator==(const Bounds&) const = default;

  bool is_empty() const { return low.x > high.x; }
  Vec3 size() const { return high - low; }
};

}  // namespace throng::inline core

/// Directions on the ground in doubles. They hold the differences of floats, and all but the
/// largest products of those, exactly: so points that are in line test as being in line.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/vec.hpp"

namespace throng::nav {

struct Offset {
  double x = 0;
  double z = 0;

  static constexpr Offset between(Vec2 from, Vec2 to) {
    return {double{to.x} - from.x, double{to.z} - from.z};
  }

  constexpr Offset operator+(Offset other) const { return {x + other.x, z + other.z}; }
  constexpr Offset operator-(Offset other) const { return {x - other.x, z - other.z}; }
  constexpr Offset operator*(double factor) const { return {x * factor, z * factor}; }

  constexpr double dot(Offset other) const { return x * other.x + z * other.z; }
  /// Positive when `other` points to the left.
  constexpr double cross(Offset other) const { return z * other.x - x * other.z; }
  constexpr Offset to_left() const { return {z, -x}; }

  double length() const { return std::sqrt(dot(*this)); }
  /// From one to 1.42 times the length, without a root.
  double rough_length() const { return std::abs(x) + std::abs(z); }

  /// Zero stays zero.
  Offset unit() const {
    const double size = length();
    return size > 0 ? *this * (1 / size) : *this;
  }
};

inline double distance_to_segment(Vec2 point, Vec2 a, Vec2 b) {
  const Offset along = Offset::between(a, b);
  const Offset to_point = Offset::between(a, point);
  const double squared = along.dot(along);
  const double share = squared > 0 ? std::clamp(to_point.dot(along) / squared, 0.0, 1.0) : 0;
  return (to_point - along * share).length();
}

/// How far apart rounding may leave two points of a mesh, near `point`, that stand for one.
inline double rounding_m(Vec2 point) {
  return 0.002 + 0x1p-22 * std::max(std::abs(point.x), std::abs(point.z));
}

}  // namespace throng::nav

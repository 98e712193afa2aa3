/// Spaces evenly those who go round on the same orbit.
#pragma once

#include <cstdint>
#include <span>

#include "motion/kinetics.hpp"

namespace throng::motion {

/// An ellipse round the origin. A place on it is 360 times the share of the way round from +Z, so
/// that equal steps are equally long.
class Ellipse {
 public:
  explicit Ellipse(Vec2 axes);

  float length_m() const { return 4 * along_m_.back(); }
  Vec2 point_at(float degrees) const;
  /// Of where the ray through the point meets it.
  float degrees_of(Vec2 point) const;

 private:
  static constexpr std::size_t pieces = 24;

  Vec2 axes_;
  /// From +Z, at equal steps of the angle on the circle of which this is a stretch.
  std::array<float, pieces + 1> along_m_{};
};

struct Orbiter {
  /// The same for all who share a centre and a curve.
  std::uint64_t ring = 0;
  /// Where on it this one is, in [-180, 180].
  float degrees = 0;
  EntityId id = EntityId::none;
  Row row = no_row;
};

/// Sets each one's `orbit_lag`. They keep their order, and the lags of a ring add up to 0.
void space_orbiters(std::span<Orbiter> orbiters, Kinetics& kinetics);

}  // namespace throng::motion

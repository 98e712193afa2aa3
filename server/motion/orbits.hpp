/// Spaces evenly those who go round on the same orbit.
#pragma once

#include <cstdint>
#include <span>

#include "motion/kinetics.hpp"

namespace throng::motion {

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

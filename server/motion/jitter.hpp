/// The slight offset at which a body is seen by the others.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "core/ids.hpp"
#include "core/vec.hpp"

namespace throng::motion::jitter {

constexpr float least_m = 0.003F;
constexpr float per_metre_out = 2e-7F;
constexpr float far_out_m = 2000;
constexpr std::array<std::uint32_t, 3> factors{0x9E3779B1U, 0x85EBCA6BU, 0xC2B2AE35U};

constexpr std::uint32_t round_of(Tick tick) {
  return static_cast<std::uint32_t>(raw(tick) / 16) * factors[2];
}

/// A few millimetres that differ by row, so that bodies on one spot have a direction to part in.
/// They stay the same while it stands, so as not to stir a crowd at rest. Far from the origin
/// floats are so coarse that two often draw the same, so there they are larger and drawn again in
/// time.
inline Vec2 of(Row row, Tick tick, Vec3 position) {
  const float out_m = std::abs(position.x) + std::abs(position.z);
  std::uint32_t bits = row * factors[0] + std::bit_cast<std::uint32_t>(position.x) +
                       (out_m > far_out_m ? round_of(tick) : 0);
  bits = (bits ^ bits >> 16U) * factors[1];
  bits = (bits ^ bits >> 13U) * factors[2];
  bits ^= bits >> 16U;
  const Vec2 unit{static_cast<float>(static_cast<std::int16_t>(bits)),
                  static_cast<float>(static_cast<std::int16_t>(bits >> 16U))};
  return unit * (std::max(least_m, per_metre_out * out_m) * 0x1p-15F);
}

}  // namespace throng::motion::jitter

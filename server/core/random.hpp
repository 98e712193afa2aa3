/// Random numbers as a function of (seed, entity, tick, purpose). No generator is shared, so one
/// NPC's draws never depend on another's, or on which thread ran first.
#pragma once

#include <cmath>
#include <cstdint>

#include "core/hash.hpp"
#include "core/ids.hpp"
#include "core/trig.hpp"
#include "core/vec.hpp"

namespace throng::inline core {

/// What a draw is for. The numbers enter the state hash: add to the end and never renumber.
enum class Purpose : std::uint8_t {
  level = 1,
  spawn,
  transition,
  action,
  test,
  expression,
  choice,
  formula,
  cast,
};

class RandomStream {
 public:
  /// `instance` tells apart several draws with one purpose, such as two transitions in one tick.
  RandomStream(std::uint64_t seed, EntityId entity, Tick tick, Purpose purpose,
               std::uint32_t instance = 0)
      : key_(combine(combine(combine(seed, raw(entity)), raw(tick)),
                     (std::uint64_t{instance} << 8U) | raw(purpose))) {}

  std::uint64_t bits() { return combine(key_, drawn_++); }

  /// Uniform in [0, 1).
  float unit() { return static_cast<float>(bits() >> 40U) * 0x1p-24F; }

  float between(float low, float high) { return low + (high - low) * unit(); }

  /// Uniform in [0, count).
  std::uint32_t below(std::uint32_t count) {
    return static_cast<std::uint32_t>(((bits() >> 32U) * count) >> 32U);
  }

  bool chance(float probability) { return unit() < probability; }

  Vec2 direction() { return direction_of(between(-180, 180)); }

  /// Uniform over the area of a disc round the origin.
  Vec2 in_disc(float radius) {
    const float reach = radius * std::sqrt(unit());
    return direction() * reach;
  }

 private:
  std::uint64_t key_;
  std::uint64_t drawn_ = 0;
};

}  // namespace throng::inline core

/// Simulated time, as the systems of one tick see it.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/ids.hpp"
#include "core/random.hpp"

namespace throng::inline core {

struct Moment {
  Tick tick{};
  std::uint32_t tick_rate = 20;
  std::uint64_t seed = 0;

  float step_s() const { return 1.0F / static_cast<float>(tick_rate); }

  /// The nearest whole number of ticks. Negative times and NaN give 0.
  std::uint64_t ticks_in(float seconds) const {
    const double ticks = static_cast<double>(seconds) * tick_rate + 0.5;
    return ticks >= 1 ? static_cast<std::uint64_t>(std::min(ticks, 1e15)) : 0;
  }

  Tick after(float seconds) const { return tick + ticks_in(seconds); }

  float seconds_since(Tick earlier) const {
    return static_cast<float>(tick - earlier) / static_cast<float>(tick_rate);
  }

  RandomStream random(EntityId entity, Purpose purpose, std::uint32_t instance = 0) const {
    return {seed, entity, tick, purpose, instance};
  }
};

/// Spreads periodic work over ticks, so that each tick does a like share of it.
class Rota {
 public:
  /// The period is the largest power of two of ticks that fits in `period_s`, and at least 1.
  Rota(const Moment& now, float period_s) : phase_(static_cast<std::uint32_t>(raw(now.tick))) {
    while (std::uint64_t{mask_} * 2 + 2 <= now.ticks_in(period_s)) {
      mask_ = mask_ * 2 + 1;
    }
  }

  std::uint32_t period() const { return mask_ + 1; }
  Row first_due(Row from) const { return from + (-(from + phase_) & mask_); }
  bool is_due(Row row) const { return ((row + phase_) & mask_) == 0; }

  /// A bit for each that is due of the 64 rows from `first`.
  std::uint64_t due_among(Row first) const {
    const Row place = first_due(first) - first;
    const std::uint64_t pattern =
        period() < 64 ? UINT64_MAX / ((std::uint64_t{1} << period()) - 1) : 1;
    return place < 64 ? pattern << place : 0;
  }

 private:
  std::uint32_t phase_;
  std::uint32_t mask_ = 0;
};

}  // namespace throng::inline core

/// When each tick of a live server is due, and how long ticks take. It is told the time, and never
/// asks it.
#pragma once

#include <chrono>
#include <cstdint>
#include <vector>

#include <cstdint>

namespace throng::net {

/// The most ticks that are made back to back to win back lost time. What is owed beyond that is
/// forgiven: simulated time then falls behind the wall clock, and its step stays the same.
constexpr int max_catch_up_ticks = 5;

struct TickTiming {
  float mean_ms = 0;
  float longest_ms = 0;
  std::uint64_t overruns = 0;
};

class Pacer {
 public:
  using Clock = std::chrono::steady_clock;

  /// The first tick is due at `start`.
  Pacer(std::uint32_t tick_rate, Clock::time_point start);

  Clock::time_point due() const { return due_; }
  /// Forgives all that is owed, and goes on at so many simulated seconds in a real one.
  void restart(Clock::time_point now, float speed);

  void note_tick(Clock::time_point began, Clock::time_point ended);

  /// Over the last second's worth of ticks.
  TickTiming timing() const;

 private:
  std::uint32_t tick_rate_;
  Clock::duration period_;
  Clock::time_point due_;
  std::vector<float> recent_ms_;
  std::uint64_t ticks_ = 0;
  std::uint64_t overruns_ = 0;
};

}  // namespace throng::net

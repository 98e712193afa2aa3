#include "net/pacer.hpp"

#include <algorithm>

namespace throng::net {

Pacer::Pacer(std::uint32_t tick_rate, Clock::time_point start)
    : tick_rate_(tick_rate),
      period_(Clock::duration(std::chrono::seconds(1)) / tick_rate),
      due_(start) {}

void Pacer::restart(Clock::time_point now, float speed) {
  period_ =
      std::chrono::round<Clock::duration>(std::chrono::duration<double>(1.0 / tick_rate_ / speed));
  due_ = std::clamp(due_, now, now + period_);
}

void Pacer::note_tick(Clock::time_point began, Clock::time_point ended) {
  recent_ms_.resize(std::min<std::uint64_t>(ticks_ + 1, tick_rate_));
  recent_ms_[ticks_++ % tick_rate_] =
      std::chrono::duration<float, std::milli>(ended - began).count();
  overruns_ += ended - began > period_ ? 1 : 0;
  due_ = std::max(due_ + period_, ended - (max_catch_up_ticks - 1) * period_);
}

TickTiming Pacer::timing() const {
  TickTiming timing{.overruns = overruns_};
  for (const float tick_ms : recent_ms_) {
    timing.mean_ms += tick_ms / static_cast<float>(recent_ms_.size());
    timing.longest_ms = std::max(timing.longest_ms, tick_ms);
  }
  return timing;
}

}  // namespace throng::net

/// Counting back from a tick.
#pragma once

#include "core/ids.hpp"

namespace throng::debug {

/// Never earlier than tick 0.
constexpr Tick ticks_before(Tick tick, std::uint64_t count) {
  return Tick{raw(tick) > count ? raw(tick) - count : 0};
}

}  // namespace throng::debug

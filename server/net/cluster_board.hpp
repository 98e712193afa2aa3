/// What a worker knows of its cluster, for its clients and its metrics. Any thread may use it.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <mutex>
#include <string>

#include "throng/v1/zones.pb.h"

namespace throng::net {

/// A server whose tick has run for longer is taken to hang.
constexpr std::chrono::seconds longest_healthy_tick{60};

class ClusterBoard {
 public:
  using Count = std::atomic<std::uint64_t>;

  v1::ZoneMap map() const {
    const std::scoped_lock lock(mutex_);
    return map_;
  }

  void set_map(v1::ZoneMap map) {
    const std::scoped_lock lock(mutex_);
    map_ = std::move(map);
  }

  /// The one that this worker leads; empty for none.
  std::string zone() const {
    const std::scoped_lock lock(mutex_);
    return zone_;
  }

  void set_zone(std::string zone) {
    const std::scoped_lock lock(mutex_);
    zone_ = std::move(zone);
    alive_at_ = std::chrono::steady_clock::now();
  }

  /// The tick's thread is ticking, or waiting as it should.
  void note_life() { alive_at_ = std::chrono::steady_clock::now(); }
  bool hangs() const {
    return !zone().empty() &&
           std::chrono::steady_clock::now() - alive_at_.load() > longest_healthy_tick;
  }

  Count is_reachable{0};
  Count standbys{};
  Count takeovers{};
  Count losses{};
  Count divergences{};
  /// In, and out.
  std::array<Count, 2> handovers{};
  Count handovers_waiting{};
  Count mirrors{};
  Count letters_unposted{};

 private:
  mutable std::mutex mutex_;
  v1::ZoneMap map_;
  std::string zone_;
  std::atomic<std::chrono::steady_clock::time_point> alive_at_{};
};

}  // namespace throng::net

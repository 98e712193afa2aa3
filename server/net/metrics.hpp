/// What a server counts about itself, for Prometheus. Any thread may use it.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <string>

#include "sim/phases.hpp"

namespace throng::net {

class ClusterBoard;

/// The upper bounds of the buckets of tick times, in seconds.
constexpr std::array tick_buckets_s{0.0005, 0.001, 0.0025, 0.005, 0.01,
                                    0.025,  0.05,  0.1,    0.25,  1.0};

struct Metrics {
  using Clock = std::chrono::steady_clock;
  using Count = std::atomic<std::uint64_t>;

  /// For the simulation's options. It times the phases of each tick after `begin_tick`.
  sim::PhaseObserver phase_observer();
  /// These four are for the tick's thread.
  void begin_tick(Clock::time_point now);
  void end_tick(Clock::time_point now);
  void abandon_tick() { tick_began_ = Clock::time_point(); }
  const sim::PhaseTimes& last_phases() const { return last_phases_; }
  /// Zero between ticks.
  Clock::duration time_in_tick() const;

  /// In Prometheus's text format. `cluster` may be null.
  std::string render(const ClusterBoard* cluster = nullptr) const;

  Count tick{};
  Count overruns{};
  Count is_paused{};
  Count npcs{};
  Count npcs_awake{};
  Count actors{};
  Count paths_waiting{};
  Count instances{};
  Count instances_idle{};
  Count commands{};
  Count commands_refused{};
  Count events{};

  /// By role, from the observers.
  std::array<Count, 3> clients{};
  Count bytes_received{};
  Count bytes_sent{};
  Count batches_repeated{};
  Count snapshots_sent{};
  Count snapshots_dropped{};
  Count entities_deferred{};
  Count resynchronisations{};
  /// By the number of the refusal.
  std::array<Count, 13> refusals{};

 private:
  std::atomic<Clock::time_point> tick_began_{};
  Clock::time_point phase_began_;
  sim::PhaseTimes last_phases_{};
  std::array<Count, sim::phase_names.size()> phase_ns_{};
  Count tick_ns_{};
  /// The last is for those above all bounds.
  std::array<Count, tick_buckets_s.size() + 1> ticks_by_bucket_{};
};

}  // namespace throng::net

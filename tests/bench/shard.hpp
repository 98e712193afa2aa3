/// A realm as a server runs it, hashed and recorded, and the time that its ticks take.
#pragma once

#include <array>
#include <chrono>
#include <numeric>

#include "bench/runner.hpp"
#include "replay/recorder.hpp"
#include "support/folders.hpp"
#include "support/realm.hpp"

namespace throng::bench {

class Shard {
 public:
  /// What the recorder does after the simulation's phases comes last.
  static constexpr std::size_t parts = sim::phase_names.size() + 1;

  Shard(const test::Realm& realm, unsigned threads)
      : realm_(realm),
        simulation_(realm.content(), {.threads = threads,
                                      .observer = [this](sim::Phase phase) { lap(raw(phase)); }}),
        recorder_(replay::File(folder_.path("realm.log"), replay::File::Access::replace),
                  replay::make_header(simulation_, ticks_per_s, 1), simulation_) {}

  Shard(const Shard&) = delete;
  Shard& operator=(const Shard&) = delete;

  void take_turn(bool measured) {
    spent_us_ = {};
    double clock_us = 0;
    for (int tick = 0; tick < ticks_per_turn; ++tick) {
      const replay::TickInputs inputs{realm_.commands(view())};
      const auto began = std::chrono::steady_clock::now();
      last_us_ = thread_time_us();
      recorder_.step(simulation_, inputs, replay::time_of_day());
      lap(parts - 1);
      const std::chrono::duration<double, std::micro> taken =
          std::chrono::steady_clock::now() - began;
      clock_us += taken.count();
      if (measured) {
        ticks_us.push_back(taken.count());
      }
    }
    if (measured) {
      const double npc_ticks = static_cast<double>(view().npcs) * ticks_per_turn;
      for (std::size_t part = 0; part < parts; ++part) {
        parts_us[part].push_back(spent_us_[part] / npc_ticks);
      }
      costs_us.push_back(std::accumulate(spent_us_.begin(), spent_us_.end(), 0.0) / npc_ticks);
      clock_costs_us.push_back(clock_us / npc_ticks);
      censuses.push_back(realm_.census(view()));
    }
  }

  const sim::TickReport& report() const { return simulation_.report(); }
  const sim::View& view() const { return *report().worlds[0].view; }

  /// For each measured tick, by the clock, so that a wait for another thread counts.
  std::vector<double> ticks_us;
  // For each measured turn. Times are for one tick of one NPC.
  std::vector<double> costs_us;
  std::vector<double> clock_costs_us;
  std::array<std::vector<double>, parts> parts_us;
  std::vector<test::Census> censuses;

 private:
  void lap(std::size_t part) {
    const double now_us = thread_time_us();
    spent_us_[part] += now_us - std::exchange(last_us_, now_us);
  }

  const test::Realm& realm_;
  double last_us_ = 0;
  std::array<double, parts> spent_us_{};
  test::ScratchFolder folder_;
  sim::Simulation simulation_;
  replay::Recorder recorder_;
};

}  // namespace throng::bench

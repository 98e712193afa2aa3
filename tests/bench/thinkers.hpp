/// 100,000 NPCs with one kind of brain, who wander on the town while players walk among them.
#pragma once

#include <fmt/core.h>

#include <array>

#include "bench/figure.hpp"
#include "bench/runner.hpp"
#include "content/files.hpp"
#include "sim/content.hpp"
#include "sim/simulation.hpp"
#include "support/folders.hpp"

namespace throng::bench {

constexpr std::size_t thinker_count = 100000;
constexpr int player_count = 100;

class Thinkers {
 public:
  Thinkers(const std::string& kind, const Walk& walk, float stealth)
      : walk_(walk), stealth_(stealth), simulation_(load(kind), options()) {
    std::vector<sim::Command> spawns;
    spawns.reserve(thinker_count);
    for (const nav::Place& start : walk.starts) {
      spawns.push_back({sim::Spawn{.archetype = "npc", .position = start.point}});
    }
    simulation_.step(spawns);
  }

  Thinkers(const Thinkers&) = delete;
  Thinkers& operator=(const Thinkers&) = delete;

  void take_turn(bool measured) {
    spent_us_ = {};
    for (int tick = 0; tick < ticks_per_turn; ++tick) {
      const std::vector<sim::Command> commands = move_players();
      last_us_ = thread_time_us();
      simulation_.step(commands);
    }
    if (measured) {
      const auto each = [&](sim::Phase phase) {
        return spent_us_[raw(phase)] / ticks_per_turn / thinker_count;
      };
      mind_us_.push_back(each(sim::Phase::decide) + each(sim::Phase::resolve) +
                         each(sim::Phase::plans));
      tick_us_.push_back(std::accumulate(spent_us_.begin(), spent_us_.end(), 0.0) / ticks_per_turn /
                         thinker_count);
    }
  }

  double mind_us() const { return median(mind_us_); }
  double tick_us() const { return median(tick_us_); }

  /// In the last turn.
  double spent_us(sim::Phase phase) const { return spent_us_[raw(phase)]; }
  sim::Simulation& simulation() { return simulation_; }

  /// Each goes round a circle of 20 m at 3.5 m/s.
  std::vector<sim::Command> move_players() const {
    const Vec2 offset =
        direction_of(0.5F * static_cast<float>(raw(simulation_.report().tick))) * 20;
    std::vector<sim::Command> commands;
    commands.reserve(player_count);
    for (int player = 0; player < player_count; ++player) {
      commands.push_back(
          {sim::SetActor{.actor = {.key = std::to_string(player)},
                         .position = walk_.goals[player].point + at_height(offset, 0),
                         .stealth = stealth_}});
    }
    return commands;
  }

 private:
  static std::shared_ptr<const sim::Content> load(const std::string& kind) {
    const test::ScratchFolder folder;
    const std::string text = fmt::format(
        "include: ['{}']\nmap: {{generate: {{kind: town, size: {}}}}}\n"
        "archetypes: {{npc: {{faction: town, brain: {}, senses: {{sight: 15, hearing: 5}}}}}}\n",
        test::source_path("tests/bench/minds.yaml"), large_town_m, kind);
    auto content = sim::load_world(folder.write("world.yaml", text),
                                   {.cache_folder = sim::default_cache_folder()})
                       .content;
    if (kind == "tree" && content->library.brain_of({}).tasks.size() != 30) {
      throw std::logic_error("the tree no longer has 30 nodes");
    }
    return content;
  }

  sim::SimulationOptions options() {
    return {.threads = 1, .observer = [this](sim::Phase phase) {
              const double now_us = thread_time_us();
              spent_us_[raw(phase)] += now_us - std::exchange(last_us_, now_us);
            }};
  }

  const Walk& walk_;
  float stealth_;
  double last_us_ = 0;
  std::array<double, sim::phase_names.size()> spent_us_{};
  sim::Simulation simulation_;
  std::vector<double> mind_us_;
  std::vector<double> tick_us_;
};

}  // namespace throng::bench

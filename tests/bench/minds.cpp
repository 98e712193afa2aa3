// What each kind of brain costs an NPC in a tick: the phases in which NPCs sense, decide and act on
// one another. The NPCs wander on the town all the while, and players walk among them.
// In the steady state the players are unseen: NPCs look for them, and never fight.

#include <fmt/core.h>

#include <array>

#include "bench/figure.hpp"
#include "bench/runner.hpp"
#include "content/files.hpp"
#include "sim/content.hpp"
#include "sim/simulation.hpp"
#include "support/folders.hpp"

namespace throng::bench {
namespace {

constexpr std::size_t npcs = 100000;
constexpr int players = 100;
constexpr std::array kinds{"machine", "tree", "planner", "utility", "network"};

class Thinkers {
 public:
  Thinkers(const std::string& kind, const Walk& walk, float stealth)
      : walk_(walk), stealth_(stealth), simulation_(load(kind), options()) {
    std::vector<sim::Command> spawns;
    spawns.reserve(npcs);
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
        return spent_us_[raw(phase)] / ticks_per_turn / npcs;
      };
      mind_us_.push_back(each(sim::Phase::decide) + each(sim::Phase::resolve) +
                         each(sim::Phase::plans));
      tick_us_.push_back(std::accumulate(spent_us_.begin(), spent_us_.end(), 0.0) / ticks_per_turn /
                         npcs);
    }
  }

  double mind_us() const { return median(mind_us_); }
  double tick_us() const { return median(tick_us_); }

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

  /// Each goes round a circle of 20 m at 3.5 m/s.
  std::vector<sim::Command> move_players() const {
    const Vec2 offset =
        direction_of(0.5F * static_cast<float>(raw(simulation_.report().tick))) * 20;
    std::vector<sim::Command> commands;
    commands.reserve(players);
    for (int player = 0; player < players; ++player) {
      commands.push_back(
          {sim::SetActor{.actor = {.key = std::to_string(player)},
                         .position = walk_.goals[player].point + at_height(offset, 0),
                         .stealth = stealth_}});
    }
    return commands;
  }

  const Walk& walk_;
  float stealth_;
  double last_us_ = 0;
  std::array<double, sim::phase_names.size()> spent_us_{};
  sim::Simulation simulation_;
  std::vector<double> mind_us_;
  std::vector<double> tick_us_;
};

}  // namespace

void run_minds(const Report& report) {
  const Town town = make_town(town_m);
  const Walk peer_walk = make_walk(town, 10000, sparse_m2);
  const Walk walk = make_walk(make_town(large_town_m), npcs, sparse_m2);
  for (const std::string kind : kinds) {
    Runner peer(make_peer(town, peer_walk), peer_walk);
    Thinkers steady(kind, walk, 1);
    Thinkers stirred(kind, walk, 0);
    for (int tick = 0; tick < warm_up_ticks + measured_ticks; tick += ticks_per_turn) {
      peer.take_turn(tick >= warm_up_ticks);
      steady.take_turn(tick >= warm_up_ticks);
      stirred.take_turn(tick >= warm_up_ticks);
    }
    const auto tell = [&](const std::string& name, double cost_us, const char* unit) {
      report({fmt::format("minds.{}{}", kind, name), cost_us, peer.cost_us(), unit,
              peer.cost_us() / cost_us});
    };
    tell(".steady", steady.mind_us(),
         "us per NPC-tick to sense and decide; the peer is its sparse crowd step");
    tell(".with_fights", stirred.mind_us(), "us per NPC-tick to sense and decide");
    tell(".whole_tick", stirred.tick_us(), "us per NPC-tick, with fights");
  }
}

}  // namespace throng::bench

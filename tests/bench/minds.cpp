// What each kind of brain costs an NPC in a tick: the phases in which NPCs sense, decide and act on
// one another. The NPCs wander on the town all the while, and players walk among them.
// In the steady state the players are unseen: NPCs look for them, and never fight.

#include <fmt/core.h>

#include "bench/thinkers.hpp"

namespace throng::bench {
namespace {

constexpr std::array kinds{"machine", "tree", "planner", "utility", "network"};

}  // namespace

void run_minds(const Report& report) {
  const Town town = make_town(town_m);
  const Walk peer_walk = make_walk(town, 10000, sparse_m2);
  const Walk walk = make_walk(make_town(large_town_m), thinker_count, sparse_m2);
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

#include "bench/runner.hpp"

namespace throng::bench {
namespace {

void compare(const std::string& name, const Town& town, const Town& large_town, float area_each_m2,
             const Report& report) {
  const Walk walk = make_walk(town, 10000, area_each_m2);
  const Walk large_walk = make_walk(large_town, 100000, area_each_m2);
  Runner ours(make_ours(town, walk), walk);
  Runner peer(make_peer(town, walk), walk);
  Runner large(make_ours(large_town, large_walk), large_walk);
  for (int tick = 0; tick < warm_up_ticks + measured_ticks; tick += ticks_per_turn) {
    for (Runner* runner : {&ours, &peer, &large}) {
      runner->take_turn(tick >= warm_up_ticks);
    }
  }
  const auto ratio = [](double top, double bottom) { return top == bottom ? 1 : top / bottom; };
  report({name + ".cost", ours.cost_us(), peer.cost_us(), "us per agent-tick",
          ratio(peer.cost_us(), ours.cost_us())});
  report({name + ".goals", ours.goals_per_minute(), peer.goals_per_minute(),
          "goals per agent-minute", ratio(ours.goals_per_minute(), peer.goals_per_minute())});
  report({name + ".overlap", ours.overlap_percent(), peer.overlap_percent(),
          "% of agents; the ratio is ours to the peer's",
          ratio(ours.overlap_percent(), peer.overlap_percent())});
  report({name + ".cost_100000", large.cost_us(), ours.cost_us(),
          "us per agent-tick; the peer is ours at 10,000, and the ratio is the growth",
          ratio(large.cost_us(), ours.cost_us())});
}

}  // namespace

void run_crowd(const Report& report) {
  const Town town = make_town(town_m);
  const Town large_town = make_town(large_town_m);
  compare("crowd.sparse", town, large_town, sparse_m2, report);
  compare("crowd.dense", town, large_town, 3, report);
}

}  // namespace throng::bench

// A million NPCs, of which those near 200 walking actors are awake, beside the same world with only
// those. The twin keeps whoever is awake at some time of the run, so both do the same work.

#include <fmt/core.h>

#include "bench/figure.hpp"
#include "bench/wildlife.hpp"
#include "sim/content.hpp"
#include "sim/simulation.hpp"
#include "support/scenario.hpp"

namespace throng::bench {
namespace {

constexpr int world_turn_ticks = 40;
constexpr int world_warm_up_turns = 5;
constexpr int world_measured_turns = 20;

class Land {
 public:
  explicit Land(const sim::LoadedWorld& world) : simulation_(world.content, {.threads = 1}) {
    for (int actor = 0; actor < parties * party_size; ++actor) {
      commands_.push_back({sim::SetActor{.actor = {.key = fmt::format("p{}", actor)}}});
    }
  }

  void take_turn(int turn) {
    const double start_us = thread_time_us();
    for (int tick = turn * world_turn_ticks; tick < (turn + 1) * world_turn_ticks; ++tick) {
      for (int actor = 0; actor < parties * party_size; ++actor) {
        std::get<sim::SetActor>(commands_[actor].action).position = actor_place(actor, tick);
      }
      const double before_us = thread_time_us();
      simulation_.step(commands_);
      if (turn >= world_warm_up_turns) {
        ticks_ms_.push_back((thread_time_us() - before_us) / 1000);
      }
    }
    if (turn >= world_warm_up_turns) {
      costs_ms_.push_back((thread_time_us() - start_us) / world_turn_ticks / 1000);
      awake_.push_back(view().npcs - view().asleep);
    }
  }

  const sim::View& view() const { return *simulation_.report().worlds[0].view; }
  double cost_ms() const { return median(costs_ms_); }
  double awake() const { return median(awake_); }
  double tick_ms(std::size_t percentile) {
    std::sort(ticks_ms_.begin(), ticks_ms_.end());
    return ticks_ms_[ticks_ms_.size() * percentile / 100];
  }

 private:
  sim::Simulation simulation_;
  std::vector<sim::Command> commands_;
  std::vector<double> costs_ms_;
  std::vector<double> ticks_ms_;
  std::vector<double> awake_;
};

}  // namespace

void run_world(const Report& report) {
  // As far from a party's centre as any NPC is ever woken.
  constexpr double woken_m = 20 + 150;
  const nav::Level level = test::yard(world_size_m, world_size_m);
  std::string twin_text(wildlife);
  for (int party = 0; party < parties; ++party) {
    twin_text += spawns_of(world_npcs * 3.14159 * woken_m * woken_m / square(world_size_m),
                           fmt::format(", at: [{}, 0, {}], radius: {}", party_centre(party).x,
                                       party_centre(party).z, woken_m));
  }
  const sim::LoadedWorld twin_world = test::load_text(twin_text, level);
  const sim::LoadedWorld whole_world =
      test::load_text(std::string(wildlife) + spawns_of(world_npcs, ""), level);
  Land twin(twin_world);
  for (int turn = 0; turn < world_warm_up_turns; ++turn) {
    twin.take_turn(turn);
  }
  const double before = resident_bytes();
  Land whole(whole_world);
  for (int turn = 0; turn < world_warm_up_turns + world_measured_turns; ++turn) {
    whole.take_turn(turn);
    if (turn >= world_warm_up_turns) {
      twin.take_turn(turn);
    }
  }
  report({"world.tick", whole.cost_ms(), twin.cost_ms(),
          fmt::format("ms a tick for {} NPCs, {:.0f} awake; the peer has {}, {:.0f} awake; the "
                      "ratio is of these, and should be at most 1.5",
                      whole.view().npcs, whole.awake(), twin.view().npcs, twin.awake()),
          whole.cost_ms() / twin.cost_ms()});
  report({"world.evenness", whole.tick_ms(99), whole.tick_ms(50),
          "ms for the 99th percentile of ticks; the peer is the median",
          whole.tick_ms(99) / whole.tick_ms(50)});
  const double each = (resident_bytes() - before) / world_npcs;
  report({"world.memory", each, 1024,
          "bytes an NPC, beyond the map; the peer is the limit, and the ratio should be at most 1",
          each / 1024});
}

}  // namespace throng::bench

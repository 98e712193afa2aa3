// What a fight costs an NPC in a tick, all phases counted: two armies, the same at ten times the
// size, and a mob on one player. The dead respawn in their ranks, so that the battle lasts.

#include <fmt/core.h>

#include <array>

#include "bench/figure.hpp"
#include "sim/content.hpp"
#include "sim/simulation.hpp"
#include "support/scenario.hpp"

namespace throng::bench {
namespace {

constexpr int battle_turn_ticks = 20;
constexpr int battle_warm_up_turns = 10;
constexpr int battle_measured_turns = 30;

constexpr std::string_view soldiers = R"yaml(
factions: {red: {hostile: [blue, players]}, blue: {hostile: red}}
effects: {bleed: {damage: 2 * stacks, duration: 4, stacking: stack, max_stacks: 3}}
skills:
  cleave: {priority: 1, cooldown: 8, delay: 3, shape: cone, damage: "random_between(10, 20)", effects: bleed}
  mend: {priority: 1, cooldown: 6, max_range: 6, heal: 30, target: "weakest(allies(5) where it.hp_pct < 60)"}
archetypes:
  red_sword: {faction: red, brain: melee, hp: 600, vars: {aggro_radius: 40}, skills: [strike, cleave]}
  red_bow: {extends: red_sword, brain: ranged, skills: [shot, mend]}
  blue_sword: {extends: red_sword, faction: blue}
  blue_bow: {extends: red_bow, faction: blue}
spawns:
)yaml";

/// Companies of 50 face one another in lanes, 20 m apart, so that all are in the fight at any size.
std::string armies(int each) {
  std::string text(soldiers);
  const int companies = each / 50;
  const int across = static_cast<int>(std::sqrt(3.0 * companies));
  for (int company = 0; company < companies; ++company) {
    const int x = (company % across - across / 2) * 20;
    const int z = (company / across - companies / across / 2) * 60;
    for (const auto& [side, sign] : {std::pair{"red", -1}, {"blue", 1}}) {
      for (const auto& [arm, count, depth] : {std::tuple{"sword", 40, 10}, {"bow", 10, 16}}) {
        text += fmt::format(
            "  - {{archetype: {}_{}, count: {}, at: [{}, 0, {}], radius: 8, respawn: 2}}\n", side,
            arm, count, x, z + sign * depth);
      }
    }
  }
  return text;
}

class Field {
 public:
  Field(const std::string& text, float size_m, bool has_player)
      : simulation_(test::load_text(text, test::yard(size_m, size_m)).content, {.threads = 1}) {
    if (has_player) {
      commands_.push_back({sim::SetActor{.actor = {.key = "player"}, .position = Vec3{}}});
    }
  }

  void take_turn(int turn) {
    const double start_us = thread_time_us();
    for (int tick = 0; tick < battle_turn_ticks; ++tick) {
      // The player walks round a circle of 3 m, so that the mob never settles.
      for (sim::Command& command : commands_) {
        std::get<sim::SetActor>(command.action).position =
            at_height(direction_of(static_cast<float>(turn * battle_turn_ticks + tick)) * 3, 0);
      }
      simulation_.step(commands_);
    }
    const double spent_us = thread_time_us() - start_us;
    const sim::View& view = *simulation_.report().worlds[0].view;
    const std::span<const Flags> flags = view.entities.flags.values();
    if (turn >= battle_warm_up_turns) {
      costs_us_.push_back(spent_us / battle_turn_ticks / view.npcs);
      shares_.push_back(
          static_cast<double>(std::count_if(
              flags.begin(), flags.end(), [](Flags each) { return (each & flag::engaged) != 0; })) /
          view.npcs);
    }
  }

  double cost_us() const { return median(costs_us_); }
  double engaged_percent() const { return 100 * median(shares_); }

 private:
  sim::Simulation simulation_;
  std::vector<sim::Command> commands_;
  std::vector<double> costs_us_;
  std::vector<double> shares_;
};

}  // namespace

void run_battle(const Report& report) {
  Field battle(armies(5000), 450, false);
  Field war(armies(50000), 1250, false);
  Field mob(std::string(soldiers) +
                "  - {archetype: red_sword, count: 1000, at: [0, 0, 0], radius: 35}\n",
            100, true);
  for (int turn = 0; turn < battle_warm_up_turns + battle_measured_turns; ++turn) {
    for (Field* field : {&battle, &war, &mob}) {
      field->take_turn(turn);
    }
  }
  const auto tell = [&](const char* name, const Field& field, double scale,
                        std::string_view ratio) {
    report({name, field.cost_us(), battle.cost_us(),
            fmt::format("us per NPC-tick, {:.0f}% in combat; the peer is two armies of 5,000, "
                        "{:.0f}% in combat; the ratio is {}",
                        field.engaged_percent(), battle.engaged_percent(), ratio),
            scale * field.cost_us() / battle.cost_us()});
  };
  tell("battle.tenfold", war, 10, "of whole ticks, and should be at most 15");
  tell("battle.mob", mob, 1, "of these, and should be at most 2");
}

}  // namespace throng::bench

#include "soak/worlds.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "core/error.hpp"
#include "soak/brains.hpp"
#include "support/scenario.hpp"

namespace throng::soak {
namespace {

constexpr std::string_view common_text = R"yaml(
map: {file: level.obj, radius: [0.4, 1]}
vars: {tally: 0, night: false}
signals: [horn, den]
factions: {wolves: {hostile: [players, herds]}, herds: {hostile: wolves}}
stats: {armor: 1}
effects:
  venom: {damage: 2 * stacks, every: 0.5, duration: 2, stacking: stack, tags: poison}
skills:
  sweep: {cooldown: 2, shape: cone, active: 0.3, damage: "random_between(5, 30)", effects: venom, combo: spit}
  spit: {max_range: 9, projectile: spark, effects: slow, miss: 0.3}
  rush: {cooldown: 3, min_range: 2, max_range: 9, motion: dash, stagger: 1, knockback: true}
  brood: {cooldown: 9, shape: none, summon: whelp, summon_lifetime: 4}
layers:
  guns: {reach: 12, momentum: 0.4, sources: {from: fire, faction: herds, arc: 120}}
  blood: {half_life: 2, sources: [{from: deaths}, {from: hits, strength: 0.01}]}
  peril: guns + blood - wolves / 4
points: [{at: [5, 0, 5], tags: [den, horn]}, {at: [-15, 0, 9], tags: [den, cover]}]
doors: {gate: {at: [0, 0, 0], size: [1, 4, 10]}}
links: [{kind: teleport, from: [-24, 0, -24], to: [24, 0, 24]}]
)yaml";

constexpr std::string_view common_archetypes =
    "  whelp: {brain: melee}\n"
    "  spark: {body: projectile, projectile: {on_wall: bounce, lifetime: 2}}\n"
    "  boulder: {body: prop}\n";

constexpr int kinds = 4;

/// Walls, a ramp and a deck. The corners and the middle stay open.
nav::Level level_of(std::uint32_t number) {
  Dice dice(number, 0);
  nav::Level level = test::yard(2 * half_side_m, 2 * half_side_m);
  for (std::uint32_t wall = 0; wall < 2 * number; ++wall) {
    const Vec2 way = dice.direction();
    const nav::Footprint footprint{way * dice.between(16, 24), dice.between(1, 9),
                                   dice.between(0.3F, 3)};
    nav::add_house(level, footprint, 0, dice.between(0.5F, 4));
  }
  if (number % 2 == 1) {
    nav::add_quad(level, {-14, 0, -4}, {-8, 0, -4}, {-8, 3, -12}, {-14, 3, -12});
    nav::add_quad(level, {-14, 3, -12}, {6, 3, -12}, {6, 3, -17}, {-14, 3, -17});
  }
  return level;
}

/// Why a world with this text is refused; empty if it is not.
std::string fault_in(sim::Package ground, const std::string& text) {
  ground.files.at(ground.main) = text;
  try {
    sim::load_package(std::move(ground));
    return "";
  } catch (const InputError& error) {
    return error.what();
  }
}

std::string sound_brain(Dice& dice, const sim::Package& ground, mind::Doer doer) {
  constexpr int most_tries = 200;
  std::string fault;
  for (int tries = 0; tries < most_tries; ++tries) {
    std::string brain = random_brain(dice, doer);
    fault = fault_in(ground, fmt::format("{}brains: {{it: {}}}\narchetypes:\n{}{}\n", common_text,
                                         brain, common_archetypes,
                                         doer == mind::Doer::squad ? "squads: {band: {brain: it}}"
                                                                   : "  it: {brain: it}"));
    if (fault.empty()) {
      return brain;
    }
  }
  throw std::logic_error("no random brain compiles; the last has " + fault);
}

std::string archetype(Dice& dice, int number) {
  const std::string own = std::to_string(number);
  return fill(
      "  kind@: {brain: @, faction: @, speed: @, hp: @, leash: @, corpse: @, @@@}\n",
      {own, dice.chance(0.75F) ? "brain" + own : dice.word({"melee", "ranged", "critter"}),
       dice.word({"wolves", "herds"}), dice.word({"0", "2", "4", "4", "9"}),
       dice.word({"10", "60", "300"}), dice.word({"8", "40"}), dice.word({"0", "1"}),
       dice.word({"", "", "radius: 1, ", "radius: 0.2, ", "body: flyer, ", "navigation: grid, ",
                  "navigation: visibility, ", "avoid: {peril: 2}, "}),
       dice.word({"", "skills: [sweep, rush], ", "skills: [brood, spit], "}),
       dice.word({"", "senses: {sight: 15, fov: 120, hearing: 6, reaction: 0.3, attention: 2}"})});
}

std::string spawn(Dice& dice, const std::string& name) {
  return fill("  - {archetype: @, count: @, at: [@, 0, @], radius: @@@}\n",
              {name, std::to_string(1 + dice.below(12)), dice.word({"-4", "3", "9"}),
               dice.word({"0", "4", "9"}), dice.word({"0", "4", "25"}),
               dice.word({"", ", respawn: 1", ", respawn: [0, 3]"}),
               name == "boulder" ? "" : dice.word({"", "", ", squad: band/1", ", squad: band/2"})});
}

}  // namespace

sim::Package random_ground(Dice& dice) {
  constexpr std::uint32_t maps = 8;
  return *test::load_text(fmt::format("{}archetypes:\n{}", common_text, common_archetypes),
                          level_of(dice.below(maps)))
              .package;
}

std::string random_world(Dice& dice, const sim::Package& ground) {
  std::string text =
      std::string(common_text) +
      fill("seed: @\n@@@squads: {band: {brain: band, formation: @}}\nbrains:\n  band: @\n",
           {std::to_string(dice.below(1000)),
            dice.word({"", "activity: {near: 8, sleep: 20, linger: 1}\n"}),
            dice.word({"", "", "authority: game\n"}),
            dice.word({"", "paths: {work_per_second: 4000}\n"}),
            dice.word({"wedge", "column", "none"}), sound_brain(dice, ground, mind::Doer::squad)});
  std::string archetypes(common_archetypes);
  std::string spawns = spawn(dice, "boulder");
  for (int number = 0; number < kinds; ++number) {
    text += fmt::format("  brain{}: {}\n", number, sound_brain(dice, ground, mind::Doer::npc));
    archetypes += archetype(dice, number);
    spawns += spawn(dice, fmt::format("kind{}", number));
  }
  text += "archetypes:\n" + archetypes + "spawns:\n" + spawns;
  // An archetype's body may not suit its brain.
  return fault_in(ground, text).empty() ? text : random_world(dice, ground);
}

}  // namespace throng::soak

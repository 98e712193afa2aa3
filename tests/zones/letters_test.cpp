// Letters that are repeated, misplaced or damaged.

#include "core/random.hpp"
#include "sim/rules.hpp"
#include "support/catch.hpp"
#include "zones/federation.hpp"

namespace throng::test {
namespace {

/// The east zone, just before it takes the letter that has a fighting squad in it.
struct Doorstep {
  Doorstep() {
    world.set_actor("player", {12, 0, 0});
    world.run(0.5F);
    world.send("chief", {sim::Damage{sim::EntityRef{.key = "player"}, {.key = "chief"}, 5.0F}});
    REQUIRE(world.run_until(10, [&] { return world.zone_of("chief").empty(); }));
    letter = world["east"].mail.back();
    keyframe = world["east"].simulation.original().capture();
  }

  sim::Simulation east() { return {world["east"].simulation.original().content(), {}, keyframe}; }

  Federation world{two_zones(R"yaml(
factions: {men: {hostile: players}}
archetypes: {man: {brain: melee, faction: men, effects: slow}}
squads: {band: {brain: turns}}
brains: {turns: {tree: take_turns}}
spawns:
  - {archetype: man, key: chief, at: [-3, 0, 0], squad: band/1, role: leader}
  - {archetype: man, at: [-5, 0, 0], squad: band/1}
)yaml")};
  sim::BorderLetter letter;
  sim::Keyframe keyframe;
};

std::string refusal_of(sim::Simulation& zone, const sim::BorderLetter& letter) {
  return zone.step(std::vector<sim::Command>{{letter}}).results.at(0).refusal;
}

std::uint32_t npcs_in(const sim::Simulation& zone) {
  return zone.report().worlds[0].view->npcs;
}

}  // namespace

TEST_CASE("a letter is taken once, in its turn, and by its own zone") {
  Doorstep door;
  sim::Simulation east = door.east();
  sim::BorderLetter other = door.letter;
  ++other.number;
  CHECK_THAT(refusal_of(east, other), contains("out of turn"));
  sim::BorderLetter astray = door.letter;
  astray.to = "west";
  CHECK_THAT(refusal_of(east, astray), contains("is for the zone 'west'"));
  CHECK(npcs_in(east) == 0);
  CHECK(refusal_of(east, door.letter).empty());
  CHECK_THAT(refusal_of(east, door.letter), contains("out of turn"));
  CHECK_THAT(refusal_of(east, other), contains("is here already"));
  CHECK(npcs_in(east) == 2);

  sim::Simulation whole(east.content(), {});
  CHECK_THAT(refusal_of(whole, door.letter), contains("has no borders"));
}

TEST_CASE("travellers whose state is damaged still arrive, and the zone stays sound") {
  Doorstep door;
  for (std::uint64_t round = 0; round < 400; ++round) {
    INFO("round " << round);
    RandomStream random(1, EntityId::none, Tick{round}, Purpose::test);
    const auto any_of = [&](auto& list) -> auto& {
      return list[random.below(static_cast<std::uint32_t>(list.size()))];
    };
    sim::BorderLetter letter = door.letter;
    TableImage& table = any_of(letter.travellers);
    if (table.fields.empty() || round % 10 == 0) {
      table.rows = random.below(5);
    } else {
      any_of(any_of(table.fields).bytes) = static_cast<char>(random.below(256));
    }
    sim::Simulation east = door.east();
    REQUIRE(refusal_of(east, letter).empty());
    const std::vector<Event>& events = east.report().worlds[0].events;
    REQUIRE(std::count_if(events.begin(), events.end(), [](const Event& event) {
              return event.kind == EventKind::entered_zone;
            }) == 2);
    for (int tick = 0; tick < 5; ++tick) {
      east.step();
    }
    REQUIRE_NOTHROW(sim::Simulation(east.content(), {}, east.capture()));
  }
}

TEST_CASE("a fault in a letter costs no traveller") {
  Doorstep door;
  sim::BorderLetter letter = door.letter;
  std::string fault;
  SECTION("in a deed") {
    letter.deeds.push_back({.kind = sim::DeedKind::hit, .amount = -1});
    fault = "amount";
  }
  SECTION("in a mirror") {
    letter.likenesses.push_back({.id = letter.likenesses.at(0).id, .home = 9});
    fault = "does not exist";
  }
  SECTION("in the travellers' own likenesses") {
    for (sim::Likeness& likeness : letter.likenesses) {
      likeness.yaw = 720;
      likeness.stealth = std::numeric_limits<float>::quiet_NaN();
    }
    fault = "yaw";
  }
  sim::Simulation east = door.east();
  CHECK_THAT(refusal_of(east, letter), contains("in part") && contains(fault));
  const std::vector<Event>& events = east.report().worlds[0].events;
  CHECK(std::count_if(events.begin(), events.end(), [](const Event& event) {
          return event.kind == EventKind::entered_zone && event.reason == Reason::none;
        }) == 2);
}

TEST_CASE("travellers who left under other rules begin again") {
  Doorstep door;
  REQUIRE(door.letter.rules_version == sim::rules_version);
  --door.letter.rules_version;
  sim::Simulation east = door.east();
  CHECK(refusal_of(east, door.letter).empty());
  const std::vector<Event>& events = east.report().worlds[0].events;
  CHECK(std::count_if(events.begin(), events.end(), [](const Event& event) {
          return event.kind == EventKind::entered_zone && event.reason == Reason::reset &&
                 event.text == "it left a zone that had other rules";
        }) == 2);
}

}  // namespace throng::test

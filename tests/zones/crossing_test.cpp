// What an entity takes with it over a border, and when it goes.

#include "sim/world.hpp"
#include "support/catch.hpp"
#include "zones/federation.hpp"

namespace throng::test {
namespace {

const std::string wolves = R"yaml(
brains: {still: {tree: stand}}
factions: {wolves: {hostile: players}}
effects: {venom: {duration: 12}}
archetypes:
  wolf: {brain: melee, faction: wolves, hp: 1000, speed: 6, leash: 150, vars: {aggro_radius: 2}}
  post: {brain: still}
)yaml";

std::map<std::string, float> threat_list(Federation& world, const std::string& key) {
  Federation::Member& zone = world[world.zone_of(key)];
  const sim::World& own = zone.simulation.original().examine("");
  std::map<std::string, float> list;
  for (const Row entry : own.situation().combat.threats.of(zone.find(key))) {
    const Row who = own.state().threats.who[entry].find(own.state().entities);
    list[who == no_row ? "" : std::string(key_of(zone.view().entities, zone.view().keys, who))] =
        own.state().threats.amount[entry];
  }
  return list;
}

void walk_to(Federation& world, const std::string& key, Vec3 goal) {
  world.send(key, {sim::Order{{.key = key}, sim::MoveTo{goal}}});
}

/// Only the zone named ticks, for that long.
void put_ahead(Federation& world, const std::string& zone, float seconds) {
  for (auto& [name, member] : world.members) {
    member.is_frozen = name != zone;
  }
  world.run(seconds);
  for (auto& [name, member] : world.members) {
    member.is_frozen = false;
  }
}

}  // namespace

TEST_CASE("a wolf chases a player over a border, and keeps its threat list") {
  Federation world(two_zones(wolves + "spawns: [{archetype: wolf, key: wolf, at: [-30, 0, 0]}]"));
  const EntityId id = world["west"].view().entities.id[world["west"].find("wolf")];
  Vec3 place{-20, 0, 0};
  world.set_actor("tank", place);
  world.set_actor("archer", {-60, 0, 0});
  world.send("wolf", {sim::Damage{sim::EntityRef{.key = "tank"}, {.key = "wolf"}, 70.0F}});
  world.send("wolf", {sim::Damage{sim::EntityRef{.key = "archer"}, {.key = "wolf"}, 20.0F}});
  world.run(20, [&] {
    place.x = std::min(place.x + 0.3F, 70.0F);
    world.set_actor("tank", place);
  });

  REQUIRE(world.zone_of("tank") == "east");
  REQUIRE(world.zone_of("wolf") == "east");
  const Entities& east = world["east"].view().entities;
  const Row wolf = world["east"].find("wolf");
  CHECK(east.id[wolf] == id);
  CHECK(east.hp[wolf] == 910);
  CHECK(distance(east.position[wolf], place) < 3);
  // The archer is 60 m from the border, and mirrored only because the wolf wants it.
  CHECK(threat_list(world, "wolf") == std::map<std::string, float>{{"archer", 20}, {"tank", 70}});
  CHECK(world.count(EventKind::engaged) == 1);
  CHECK(world.count(EventKind::target_changed) <= 1);
  CHECK(world.count(EventKind::left_zone) == 2);
  CHECK(world.count(EventKind::entered_zone) == 2);

  world.send("tank", {sim::Despawn{{.key = "tank"}}});
  REQUIRE(world.run_until(30, [&] { return world.zone_of("wolf") == "west"; }));
  CHECK(world.run_until(15, [&] { return distance(world.position_of("wolf"), {-60, 0, 0}) < 3; }));
}

TEST_CASE("timers, effects and orders run on by the clock of the next zone") {
  const std::string ahead = GENERATE("west", "east");
  Federation world(two_zones(R"yaml(
effects: {venom: {duration: 12}}
archetypes: {courier: {brain: errand, speed: 5}, post: {brain: still}}
brains:
  still: {tree: stand}
  stages:
    states:
      early: {do: {wait: 999}, transitions: [{after: 8, to: late}]}
      late: {do: [{emit: changed}, {wait: 999}]}
  errand:
    vars: {fuse: {timer: 0}}
    tree:
      - {reactive_selector: [{if: world.go, wait: 0}, {wait: 999}]}
      - {set: {fuse: 9}}
      - parallel:
          - [{move_to: {to: [30, 0, 0]}}, {emit: arrived}]
          - [{wait: 7}, {emit: waited}]
          - {run: stages}
          - forever: {succeed: {cooldown: {seconds: 6, do: {emit: cooled}}}}
          - [{reactive_selector: [{if: fuse == 0, wait: 0}, {wait: 999}]}, {emit: burnt}]
          - [{succeed: {timeout: {seconds: 11, do: {wait: 99}}}}, {emit: timed_out}]
      - {wait: 999}
vars: {go: false}
spawns:
  - {archetype: courier, key: courier, at: [-10, 0, 0]}
  - {archetype: post, key: post, at: [-10, 0, 9]}
)yaml"));
  put_ahead(world, ahead, 50);
  world.send("courier", {sim::SetVariable{.name = "go", .value = true}});
  world.send("courier", {sim::ApplyEffect{{.key = "courier"}, "venom"}});
  walk_to(world, "post", {20, 0, 9});
  std::map<std::string, float> seen_at;
  float seconds = 0;
  world.run(16, [&] {
    for (const Event& event : world["east"].events) {
      if (event.kind == EventKind::emitted || event.kind == EventKind::effect_ended) {
        seen_at.try_emplace(event.name, seconds);
      }
    }
    seconds += 0.05F;
  });
  CHECK(seen_at["waited"] == Approx(7).margin(0.3));
  CHECK(seen_at["cooled"] == Approx(6).margin(0.3));
  CHECK(seen_at["changed"] == Approx(8).margin(0.3));
  CHECK(seen_at["burnt"] == Approx(9).margin(0.3));
  CHECK(seen_at["timed_out"] == Approx(11).margin(0.3));
  CHECK(seen_at["venom"] == Approx(12).margin(0.3));
  CHECK(seen_at["arrived"] == Approx(8.5).margin(1));
  CHECK(world["east"].events_of(EventKind::order_done).size() == 1);
  CHECK(distance(world.position_of("post"), {20, 0, 9}) < 1);
}

TEST_CASE("one that walks along the line is not handed to and fro") {
  Federation world(two_zones(R"yaml(
archetypes: {guard: {brain: weave}}
brains: {weave: {tree: {patrol: [[-1.5, 0, -6], [1.5, 0, -2], [-1.5, 0, 2], [1.5, 0, 6]]}}}
spawns: [{archetype: guard, key: guard, at: [-1.5, 0, -6]}]
)yaml"));
  int changes_of_side = 0;
  bool is_east = false;
  world.run(30, [&] {
    const bool was_east = std::exchange(is_east, world.position_of("guard").x > 0);
    changes_of_side += was_east != is_east ? 1 : 0;
  });
  CHECK(changes_of_side > 5);
  CHECK(world.count(EventKind::left_zone) == 0);
}

TEST_CASE("an NPC waits at the border while the next zone is down") {
  Federation world(two_zones(wolves + "spawns: [{archetype: post, key: post, at: [-5, 0, 0]}]"));
  world.announce("east", false);
  world["east"].is_frozen = true;
  walk_to(world, "post", {30, 0, 0});
  world.run(20);
  CHECK(world.zone_of("post") == "west");
  CHECK(world.position_of("post").x == Approx(2.5).margin(1));
  CHECK(world["west"].view().handovers_waiting == 1);

  world["east"].is_frozen = false;
  world.announce("east", true);
  world.run(15);
  CHECK(world.zone_of("post") == "east");
  CHECK(world["east"].events_of(EventKind::order_done).size() == 1);
  CHECK(world.count(EventKind::order_failed) == 0);
}

TEST_CASE("a squad crosses with its leader, and its brain goes on") {
  Federation world(two_zones(R"yaml(
archetypes: {man: {brain: melee}}
squads: {band: {formation: column, spacing: 3, brain: march}}
brains: {march: {tree: [{emit: set_out}, {move_to: [40, 0, 0]}, {emit: there}, stand]}}
spawns:
  - {archetype: man, key: chief, at: [-10, 0, 0], squad: band/1, role: leader}
  - {archetype: man, key: last, at: [-19, 0, 0], squad: band/1}
  - {archetype: man, count: 3, at: [-14, 0, 0], radius: 2, squad: band/1}
)yaml"));
  world.run(30, [&] {
    for (const auto& [zone, member] : world.members) {
      REQUIRE(member.view().npcs % 5 == 0);
    }
  });
  CHECK(world["east"].view().npcs == 5);
  CHECK(world.count(EventKind::left_zone) == 5);
  CHECK(distance(world.position_of("last"), {40, 0, 0}) < 15);
  REQUIRE(world.count(EventKind::emitted) == 2);
  CHECK(world["east"].events_of(EventKind::emitted).at(0).name == "there");
}

TEST_CASE("a pet crosses with its owner") {
  Federation world(two_zones(wolves));
  Vec3 place{-10, 0, 0};
  world.set_actor("hunter", place);
  world["west"].pending.push_back({sim::Spawn{.key = "dog",
                                              .archetype = "wolf",
                                              .position = Vec3{-14, 0, 0},
                                              .owner = sim::EntityRef{.key = "hunter"}}});
  world.run(15, [&] {
    place.x += 0.15F;
    world.set_actor("hunter", place);
    REQUIRE(world.zone_of("dog") == world.zone_of("hunter"));
  });
  CHECK(world.zone_of("dog") == "east");
  CHECK(distance(world.position_of("dog"), place) < 8);
}

TEST_CASE("one that a reload overtakes on its way keeps its id, its health and its threat") {
  Federation world(two_zones(wolves + "spawns: [{archetype: wolf, key: wolf, at: [-5, 0, 0]}]"));
  const EntityId id = world["west"].view().entities.id[world["west"].find("wolf")];
  world.set_actor("tank", {15, 0, 0});
  world.run(0.5F);
  world.send("wolf", {sim::Damage{sim::EntityRef{.key = "tank"}, {.key = "wolf"}, 250.0F}});
  REQUIRE(world.run_until(10, [&] { return world.zone_of("wolf").empty(); }));
  world["east"].pending.push_back(
      edit_of(world["east"].simulation.original(), "hp: 1000", "hp: 2000"));
  world.run(1);

  REQUIRE(world.zone_of("wolf") == "east");
  CHECK(world["east"].view().entities.id[world["east"].find("wolf")] == id);
  CHECK(world["east"].view().entities.hp[world["east"].find("wolf")] == 1500);
  CHECK(threat_list(world, "wolf") == std::map<std::string, float>{{"tank", 250}});
  CHECK(world["east"].events_of(EventKind::entered_zone).at(0).reason == Reason::reset);
}

}  // namespace throng::test

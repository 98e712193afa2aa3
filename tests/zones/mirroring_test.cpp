// What a zone sees of the next, and does to it.

#include "support/catch.hpp"
#include "zones/federation.hpp"

namespace throng::test {
namespace {

const std::string turrets = R"yaml(
factions: {reds: {hostile: [blues, players]}, blues: {}}
effects: {venom: {duration: 30}}
skills: {bolt: {max_range: 15, cooldown: 1, damage: 10, effects: venom}}
archetypes:
  turret: {brain: ranged, faction: reds, speed: 0, senses: {sight: 15, fov: 360}, skills: bolt}
  post: {brain: still, faction: blues, hp: 35}
brains: {still: {tree: stand}}
)yaml";

}  // namespace

TEST_CASE("a mirror follows its entity closely, and goes when that is far off") {
  Federation world(two_zones(turrets + "spawns: [{archetype: post, key: post, at: [-50, 0, 0]}]"));
  Federation::Member& east = world["east"];
  world.run(1);
  CHECK(east.view().mirrors == 0);
  world.send("post", {sim::Order{{.key = "post"}, sim::MoveTo{{-3, 0, 10}}}});
  float worst_m = 0;
  world.run(25, [&] {
    if (const Row mirror = east.find("post", true); mirror != no_row) {
      worst_m = std::max(
          worst_m, distance(east.view().entities.position[mirror], world.position_of("post")));
    }
  });
  CHECK(east.view().mirrors == 1);
  CHECK(east.view().npcs == 0);
  CHECK(worst_m < 0.6F);
  world.send("post", {sim::Order{{.key = "post"}, sim::MoveTo{{-50, 0, 0}}}});
  world.run(25);
  CHECK(east.view().mirrors == 0);
}

TEST_CASE("hits, effects and deaths over a border are the work of the victim's zone, once") {
  Federation world(two_zones(turrets + R"yaml(
spawns:
  - {archetype: turret, key: turret, at: [-4, 0, 0]}
  - {archetype: post, key: post, at: [4, 0, 0]}
)yaml"));
  const EntityId turret = world["west"].view().entities.id[world["west"].find("turret")];
  world.run(15);
  const std::vector<Event> hits = world["east"].events_of(EventKind::hit);
  REQUIRE(hits.size() == 4);
  CHECK(hits[0].source == turret);
  CHECK(hits[0].value == 10);
  CHECK(world["west"].events_of(EventKind::hit).empty());
  CHECK(world["east"].events_of(EventKind::effect_applied).at(0).name == "venom");
  REQUIRE(world.count(EventKind::died) == 1);
  CHECK(world["east"].events_of(EventKind::died).at(0).source == turret);
  CHECK(world["west"].view().mirrors == 0);
}

TEST_CASE("a skill heals, dispels, interrupts, knocks back and pulls over a border") {
  Federation world(two_zones(R"yaml(
effects: {venom: {duration: 30, tags: poison}}
skills:
  mend: {max_range: 15, heal: 7, dispel: poison}
  hush: {max_range: 15, interrupt: 2}
  shove: {max_range: 15, damage: 1, impulse: 400, knockback: true}
  haul: {max_range: 15, damage: 1, impulse: -50}
  chant: {windup: 20, shape: none}
archetypes: {monk: {brain: still, hp: 100, skills: [mend, hush, shove, haul, chant]}}
brains: {still: {tree: stand}}
spawns:
  - {archetype: monk, key: doer, at: [-4, 0, 0], yaw: 90}
  - {archetype: monk, key: other, at: [4, 0, 0]}
)yaml"));
  const sim::EntityRef other{.key = "other"};
  const auto cast = [&](const std::string& skill) {
    world.send("doer", {sim::Cast{{.key = "doer"}, skill, other}});
    world.run(3);
  };
  world.send("other", {sim::SetHealth{other, 50.0F}});
  world.send("other", {sim::ApplyEffect{other, "venom"}});
  world.send("other", {sim::Cast{other, "chant"}});
  world.run(1);
  Federation::Member& east = world["east"];

  cast("mend");
  CHECK(east.view().entities.hp[east.find("other")] == 57);
  CHECK(east.events_of(EventKind::effect_ended).at(0).reason == Reason::dispelled);
  cast("hush");
  CHECK(east.events_of(EventKind::cast_ended).at(0).reason == Reason::interrupted);
  cast("shove");
  CHECK(world.position_of("other").x > 4.2F);
  cast("haul");
  CHECK(east.view().entities.hp[east.find("other")] == 55);
}

TEST_CASE("a player wakes the sleepers over a border") {
  Federation world(two_zones(turrets + R"yaml(
activity: {near: 30, sleep: 60}
spawns: [{archetype: post, at: [5, 0, 0]}]
)yaml"));
  world.run(2);
  REQUIRE(world["east"].view().asleep == 1);
  world.set_actor("player", {-45, 0, 0});
  world.run(2);
  CHECK(world["east"].view().asleep == 0);
  CHECK(world["east"].view().actors == 0);
}

TEST_CASE("a command for another zone's entity is refused with that zone's name") {
  Federation world(two_zones(turrets + R"yaml(
spawns:
  - {archetype: post, key: near, at: [4, 0, 0]}
  - {archetype: post, key: far, at: [80, 0, 0]}
)yaml"));
  world.run(1);
  Federation::Member& west = world["west"];
  west.pending = {{sim::Kill{{.key = "near"}}}, {sim::Kill{{.key = "far"}}}};
  world.run(0.05F);
  CHECK(west.results.at(0).zone == "east");
  CHECK_THAT(west.results.at(0).refusal, contains("in the zone 'east'"));
  CHECK(west.results.at(1).entity_not_found);
  world.run(1);
  CHECK(world.count(EventKind::died) == 0);
}

TEST_CASE("the mirrors of a zone that stays silent stand still, and then go") {
  Federation world(two_zones(turrets + "spawns: [{archetype: post, key: post, at: [15, 0, -25]}]"));
  world.send("post", {sim::Order{{.key = "post"}, sim::MoveTo{{15, 0, 25}}}});
  world.run(2);
  world["east"].is_frozen = true;
  world.run(20);
  const Row mirror = world["west"].find("post", true);
  REQUIRE(mirror != no_row);
  CHECK(distance(world["west"].view().entities.position[mirror], world.position_of("post")) < 6);
  world.run(15);
  CHECK(world["west"].view().mirrors == 0);
}

}  // namespace throng::test

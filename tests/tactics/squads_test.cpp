// Formations, leaders, and the orders that a squad's brain gives.

#include <set>

#include "support/catch.hpp"
#include "support/folders.hpp"
#include "tactics/reading.hpp"

namespace throng::test {
namespace {

/// The worst miss of a slot, as [right, ahead] of a leader who faces +Z, by the nearest member.
float worst_slot_m(const Scenario& world, Vec3 leader, std::initializer_list<Vec2> slots) {
  std::vector<Vec3> places;
  for (const Seen& member : world.everyone()) {
    places.push_back(member.position);
  }
  float worst_m = 0;
  for (const Vec2 slot : slots) {
    worst_m = std::max(worst_m, nearest_pass(places, leader + Vec3{-slot.x, 0, slot.z}));
  }
  return worst_m;
}

Vec3 foremost(const Scenario& world) {
  const std::vector<Seen> all = world.everyone();
  return std::max_element(
             all.begin(), all.end(),
             [](const Seen& one, const Seen& other) { return one.position.z < other.position.z; })
      ->position;
}

/// Five men, a to e, whose squad does this. The first leads.
std::string band(const std::string& brain, const std::string& kind = "") {
  return "factions: {men: {hostile: players}}\nformations: {hook: [[3, 0], [3, 3]]}\n"
         "archetypes: {man: {faction: men, brain: melee, combat: {help_cap: 0}, vars: "
         "{aggro_radius: 3}, senses: {sight: 12, fov: 360}}}\n"
         "squads: {band: {brain: chief" +
         kind + "}}\nbrains: {chief: " + brain + R"yaml(}
spawns:
  - {archetype: man, key: a, at: [0, 0, 0], yaw: 0, squad: band/1, role: leader, respawn: 2}
  - {archetype: man, key: b, at: [-2, 0, -2], squad: band/1, role: wing}
  - {archetype: man, key: c, at: [2, 0, -2], squad: band/1, role: wing}
  - {archetype: man, key: d, at: [-4, 0, -4], squad: band/1}
  - {archetype: man, key: e, at: [4, 0, -4], squad: band/1}
)yaml";
}

std::string in_fights(const std::string& order) {
  return band("{states: {calm: {transitions: [{when: in_combat, to: war}]}, war: {do: " + order +
              "}}}");
}

void provoke(Scenario& world, const std::string& actor, Vec3 place, const std::string& npc,
             float damage = 1) {
  world.set_actor(actor, place);
  world.send({sim::Damage{sim::EntityRef{.key = actor}, {.key = npc}, damage}});
}

int aiming_at(const Scenario& world, const std::string& key) {
  const std::vector<Seen> all = world.everyone();
  return static_cast<int>(std::count_if(
      all.begin(), all.end(), [&](const Seen& each) { return each.target == world[key].id; }));
}

}  // namespace

TEST_CASE("a wedge passes a doorway and re-forms, with its captain or without him") {
  const bool loses_captain = GENERATE(false, true);
  Scenario world(sim::load_world(source_path("navdata/examples/tactics/patrol.yaml"),
                                 {.cache_folder = sim::default_cache_folder()}));
  REQUIRE(world.run_until(20, [&] { return foremost(world).z > -8; }) < 20);
  CHECK(worst_slot_m(world, foremost(world),
                     {{2, -2}, {-2, -2}, {4, -4}, {-4, -4}, {6, -6}, {-6, -6}}) < 1);
  if (loses_captain) {
    world.send({sim::Despawn{{.key = "captain"}}});
  }
  REQUIRE(world.run_until(40, [&] { return foremost(world).z > 26; }) < 40);
  CHECK(worst_slot_m(world, foremost(world), {{2, -2}, {-2, -2}, {4, -4}, {-4, -4}, {6, -6}}) <
        1.5F);
  CHECK(world.count(EventKind::stuck) == 0);
  CHECK(world.everyone().size() == (loses_captain ? 6 : 7));
}

TEST_CASE("on a long march nobody is taken to be stuck, even behind a flyer, who keeps its pace") {
  const std::string body = GENERATE("walker", "flyer");
  std::string text = band("{tree: {move_to: {to: [0, 5, 90], speed: 2}}}");
  text.replace(text.find("archetypes: {"), 13, "archetypes: {head: {body: " + body + "}, ");
  text.replace(text.find("man, key: a, at: [0, 0"), 22, "head, key: a, at: [0, 5");
  Scenario world(text, yard(40, 200));
  world.run(40);
  CHECK(world["a"].position.z == Approx(80).margin(3));
  CHECK(world.count(EventKind::stuck) == 0);
}

TEST_CASE("a straggler's fight does not stop the march, nor does an enemy that is out of reach") {
  nav::Level level = yard(40, 300);
  nav::add_block(level, {{9, 100}, 4, 4}, 0, 6);
  Scenario world(
      band("{tree: {reactive_selector: [{focus_fire: {role: wing}}, {move_to: [0, 0, 140]}]}}"),
      level);
  world.set_actor("sniper", {7.5F, 6, 100});
  world.run(30);
  world.send({sim::Kill{.target = {.key = "a"}}});
  world.run(2.5F);
  provoke(world, "p1", {0, 0, -2}, "a");
  world.run(35);
  CHECK(world["b"].position.z == Approx(140).margin(1));
  CHECK(world.count(EventKind::engaged) == 1);
}

TEST_CASE("a reload gives a squad a route, and members who just leave do not count as wounds") {
  std::string text = band(
      "{states: {idle: {transitions: [{when: has_route and hp_pct == 100, to: go}]}, go: {do: "
      "{move_to: route(0)}}}}");
  Scenario world(text, yard(60, 60));
  world.run(1);
  world.send({sim::Despawn{{.key = "e"}}});
  world.run(1);
  world.send(reload_with(text.replace(text.find("key: d"), 6, "key: d, route: [[0, 0, 20]]")));
  world.run(12);
  CHECK(world["a"].position.z == Approx(20).margin(1));
}

TEST_CASE("members who are too large for a doorway leave it clear for their leader") {
  Scenario world(R"yaml(
squads: {band: {spacing: 3}}
archetypes: {man: {}, ogre: {radius: 1.4}}
spawns:
  - {archetype: man, key: man, at: [0, 0, -15], squad: band, route: [[0, 0, 20], [0, 0, -20]]}
  - {archetype: ogre, count: 4, at: [0, 0, -22], radius: 5, squad: band}
)yaml",
                 yard(60, 60, {{{-15.6F, 0}, 28.8F, 1}, {{15.6F, 0}, 28.8F, 1}}));
  for (const float end : {19.0F, -19.0F, 19.0F, -19.0F}) {
    CHECK(world.run_until(60, [&] { return world["man"].position.z / end > 1; }) < 60);
  }
}

TEST_CASE("each formation has its slots") {
  const auto worst = [](const std::string& formation, std::initializer_list<Vec2> slots) {
    Scenario world(band("{tree: [{form: {formation: " + formation + ", spacing: 3}}, {wait: 99}]}"),
                   yard(60, 60));
    world.run(12);
    return worst_slot_m(world, world["a"].position, slots);
  };
  CHECK(worst("line", {{3, 0}, {-3, 0}, {6, 0}, {-6, 0}}) < 0.6F);
  CHECK(worst("column", {{0, -3}, {0, -6}, {0, -9}, {0, -12}}) < 0.6F);
  CHECK(worst("ring", {{2.1F, 2.1F}, {-2.1F, 2.1F}, {2.1F, -2.1F}, {-2.1F, -2.1F}}) < 0.6F);
  CHECK(worst("hook", {{3, 0}, {3, 3}, {0, -3}, {0, -6}}) < 0.6F);
}

TEST_CASE("a respawned leader pulls nobody out of a fight") {
  Scenario world(band("{tree: {move_to: [0, 0, 25]}}"), yard(60, 60));
  world.run(8);
  provoke(world, "p1", {0, 0, 22}, "d");
  world.send({sim::Kill{.target = {.key = "a"}}});
  world.run(5);
  world.run(10, [&] {
    for (const char* key : {"b", "c", "d", "e"}) {
      REQUIRE(distance(world[key].position, world["p1"].position) < 3);
    }
  });
  CHECK(aiming_at(world, "p1") == 5);
  CHECK(holds_for(world, "a", "leader != self"));
  world.send({sim::Despawn{{.key = "p1"}}});
  world.run(20);
  CHECK(holds_for(world, "a", "leader == self and squad_size == 5"));
}

TEST_CASE("a squad joins its member's fight, unless it is told not to") {
  const bool assists = GENERATE(true, false);
  Scenario world(band("{tree: stand}", assists ? "" : ", assist: false"), yard(60, 60));
  provoke(world, "p1", {0, 0, 20}, "e");
  world.run(2);
  CHECK(aiming_at(world, "p1") == (assists ? 5 : 1));
}

TEST_CASE("what one member sees, the squad and the others know of") {
  Scenario world(band("{states: {calm: {transitions: [{on: sighted, to: wary}]}, wary: {enter: "
                      "{emit: {event: halt, target: enemy}}}}}"),
                 yard(60, 60));
  world.run(3);
  world.set_actor("p1", {14, 0, -4});
  world.run(1.5F);
  CHECK(holds_for(world, "a", "enemy and not enemy.visible and enemy.position.x == 14"));
  REQUIRE(world.count(EventKind::emitted) == 1);
  CHECK(world.events().back().key == "a");
  CHECK(world.events().back().target == world["p1"].id);
}

TEST_CASE("focused fire overrules threat, for the members of a role") {
  Scenario world(in_fights("{focus_fire: {target: weakest, role: wing}}"), yard(60, 60));
  world.send({sim::SetActor{.actor = {.key = "frail"}, .position = Vec3{5, 0, 5}, .hp = 1e4F}});
  world.send({sim::SetActor{.actor = {.key = "tank"}, .position = Vec3{-5, 0, 5}, .hp = 1e5F}});
  for (const char* key : {"a", "b", "c", "d", "e"}) {
    provoke(world, "tank", {-5, 0, 5}, key, 20);
  }
  world.run(2);
  CHECK(world["b"].target == world["frail"].id);
  CHECK(aiming_at(world, "frail") == 2);
  CHECK(aiming_at(world, "tank") == 3);
}

TEST_CASE("flankers come at their target from beyond it, on both sides") {
  Scenario world(in_fights("{flank: {role: wing}}"), yard(60, 60));
  provoke(world, "p1", {0, 0, 15}, "a");
  world.run(12);
  CHECK(world["b"].position.z > 15);
  CHECK(world["c"].position.z > 15);
  CHECK(world["b"].position.x * world["c"].position.x < 0);
  CHECK(world["a"].position.z < 15);
  CHECK(aiming_at(world, "p1") == 5);
}

TEST_CASE("a squad retreats when it has lost half of its health, and keeps its wounds") {
  Scenario world(band("{states: {calm: {transitions: [{when: hp_pct < 50, to: rout}]}, rout: {do: "
                      "{retreat: [0, 0, -70]}}}}"),
                 yard(40, 160));
  provoke(world, "p1", {0, 0, 6}, "d", 60);
  world.run(3);
  CHECK(distance(world["d"].position, {0, 0, 6}) < 5);
  world.send({sim::Kill{.target = {.key = "c"}}});
  world.send({sim::Kill{.target = {.key = "b"}}});
  world.run(25);
  CHECK(distance(world["d"].position, {0, 0, -70}) < 4);
  CHECK(world["d"].hp == 40);
  CHECK(holds_for(world, "d", "not in_combat"));
  CHECK(world.count(EventKind::evade_began) == 0);
}

TEST_CASE("members take turns to attack, and each has one") {
  Scenario world(in_fights("{take_turns: {attackers: 1, seconds: 5}}"), yard(60, 60));
  provoke(world, "p1", {0, 0, 6}, "a");
  std::set<std::string> strikers;
  for (int turn = 0; turn < 5; ++turn) {
    world.run(1);
    const std::size_t first = world.events().size();
    world.run(4);
    std::set<std::string> now;
    for (const Event& event : std::span(world.events()).subspan(first)) {
      if (event.kind == EventKind::cast) {
        now.insert(event.key);
      }
    }
    CHECK(now.size() == 1);
    strikers.merge(now);
  }
  CHECK(strikers.size() == 5);
}

TEST_CASE("a squad reinforces where a signal says, with those to whom it gave a role") {
  Scenario world(
      "signals: help\n" +
          band(
              R"yaml({tree: [{condition: event.help.age < 1}, {assign_role: {role: runner, to: weakest(members)}},
    {reinforce: {to: event.help, role: runner}}, {emit: there}, {wait: 99}]})yaml"),
      yard(60, 60));
  world.send({sim::SetHealth{{.key = "d"}, 10}});
  world.run(1);
  world.send({sim::Signal{.name = "help", .squad = "band/1", .position = Vec3{20, 0, 20}}});
  REQUIRE(world.run_until(15, [&] { return world.count(EventKind::emitted) > 0; }) < 15);
  CHECK(distance(world["d"].position, {20, 0, 20}) < 3);
  CHECK(length(world["a"].position) < 1);
  CHECK(holds_for(world, "d", "role == 'runner'"));
}

TEST_CASE("a squad's brain may be a planner, and goes on through a reload") {
  const std::string text = band(
      R"yaml({vars: {formed: false, there: false}, planner: {goals: {go: {wants: there}}, actions: {
    dress: {gives: formed, do: {form: line}}, go: {needs: formed, gives: there, do: {move_to: [0, 0, 25]}}}}})yaml");
  Scenario world(text, yard(60, 60));
  world.run(4);
  world.send(reload_with("signals: horn\n" + text));
  world.run(15);
  CHECK(worst_slot_m(world, {0, 0, 25}, {{0, 0}, {2, 0}, {-2, 0}, {4, 0}, {-4, 0}}) < 1.5F);
  // Without its kind, it is only a name.
  std::string bare = text;
  bare.replace(bare.find("squads: {band"), 13, "squads: {gang");
  world.send(reload_with(bare));
  world.run(1);
  CHECK(holds_for(world, "b", "not on_duty and squad_size == 5"));
}

TEST_CASE(
    "the game neither sees nor names a squad's own entity, and it goes with the last member") {
  Scenario world(band("{tree: wander}"), yard(60, 60));
  world.run(1);
  CHECK(world.view().npcs == 5);
  CHECK(world.attempt({sim::Despawn{{EntityId{6}}}}) == "entity: no living entity has the id 6");
  for (const char* key : {"a", "b", "c", "d", "e"}) {
    world.send({sim::Despawn{{.key = key}}});
  }
  world.tick();
  CHECK(world.events().size() == 5);
  const std::span<const EntityKind> kinds = world.view().entities.kind.values();
  CHECK(std::count(kinds.begin(), kinds.end(), EntityKind::vacant) == 6);
}

}  // namespace throng::test

#include <algorithm>

#include "sim/busy_world.hpp"
#include "sim/reload.hpp"
#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace throng::test {
namespace {

std::string world_text_of(const Scenario& scene) {
  return scene.simulation().package().files.at("world.yaml");
}

sim::Command reload_text(std::string text) {
  return {sim::Reload{.files = {{"world.yaml", std::move(text)}}}};
}

std::string edited(std::string text, const std::string& from, const std::string& to) {
  const std::size_t at = text.find(from);
  REQUIRE(at != std::string::npos);
  return text.replace(at, from.size(), to);
}

/// Makes a tick that begins with the edit.
void edit_world(Scenario& scene, const std::string& from, const std::string& to) {
  scene.send(reload_text(edited(world_text_of(scene), from, to)));
  scene.tick();
}

std::vector<float> emitted_values(const Scenario& scene) {
  std::vector<float> values;
  for (const Event& event : scene.events()) {
    if (event.kind == EventKind::emitted) {
      values.push_back(event.value);
    }
  }
  return values;
}

}  // namespace

TEST_CASE("reloads that only renumber everything change nothing that a game can see") {
  Scenario plain(busy_world());
  Scenario reloaded(plain.world());
  const std::string text = world_text_of(plain);
  std::string shifted = edited(text, "factions:\n", "factions:\n  ghosts: {}\n");
  shifted = edited(shifted, "archetypes:\n",
                   "archetypes:\n  ghost: {brain: haunt, faction: ghosts, radius: 2.5}\n");
  shifted =
      edited(shifted, "brains:\n", "brains:\n  haunt: {tree: {emit: {event: boo, text: o}}}\n");
  shifted = edited(shifted, "spawns:\n", "spawns:\n  - {archetype: ghost, count: 0}\n");
  shifted = edited(shifted, "stats: {", "stats: {luck: 0, ");
  shifted = edited(shifted, "effects:\n", "effects:\n  curse: {tags: dark}\n");
  shifted = edited(shifted, "skills:\n", "skills:\n  wail: {group: voice}\n");
  shifted = edited(shifted, "pools: {", "pools: {crypt: {cap: 0}, ");
  shifted = edited(shifted, "squads: {", "formations: {knot: []}\nsquads: {coven: {}, ");
  shifted = edited(shifted, "points: [", "points: [{at: [0, 0, 0], tags: tomb}, ");
  shifted = edited(shifted, "signals: [horn]", "signals: [bell, horn]");
  shifted = edited(shifted, "vars: {meals", "vars: {moon: 1, meals");
  shifted = edited(shifted, "squad_vars: {foe", "squad_vars: {mood: 1, foe");
  shifted = edited(shifted, "vars: {rest", "vars: {spare: 1, rest");
  shifted = edited(shifted, "      graze: {", "      nap: {do: stand}\n      graze: {");
  shifted = edited(shifted, "  prey:\n", "  prey:\n    initial: graze\n");
  for (std::uint64_t tick = 1; tick <= 150; ++tick) {
    CAPTURE(tick);
    std::vector<sim::Command> commands = busy_commands(tick);
    plain.attempt_all(commands);
    if (tick % 17 == 1) {
      commands.push_back(reload_text(tick % 2 == 1 ? shifted : text));
    }
    reloaded.attempt_all(commands);
    const std::vector<Seen> expected = plain.everyone();
    const std::vector<Seen> found = reloaded.everyone();
    REQUIRE(found.size() == expected.size());
    if (const auto [one, other] = std::mismatch(found.begin(), found.end(), expected.begin());
        one != found.end()) {
      CAPTURE(raw(one->id), one->state, other->state, distance(one->position, other->position));
      REQUIRE(*one == *other);
    }
  }
  std::vector<Event> events = reloaded.events();
  CHECK(std::erase(events, Event{EventKind::reloaded}) == 9);
  CHECK(events == plain.events());
}

TEST_CASE("a faulty reload is refused with every fault, and changes nothing") {
  const std::string text = "archetypes: {hare: {brain: roamer}}\nspawns: [{archetype: hare}]\n";
  Scenario plain(text, yard(20, 20));
  Scenario scene(plain.world());
  const std::string whole = world_text_of(scene);
  const auto refusal_of = [&](const sim::Command& command) {
    plain.tick();
    std::string refusal = scene.attempt(command);
    CHECK(scene.simulation().report().hash == plain.simulation().report().hash);
    return refusal;
  };
  CHECK_THAT(refusal_of(reload_text(edited(whole, "roamer", "romer, sped: 1"))),
             contains("world.yaml:1:28: ") && contains("'roamer'") && contains("'speed'"));
  CHECK_THAT(refusal_of(reload_text("{")), contains("world.yaml:"));
  CHECK_THAT(refusal_of(reload_text(whole + "tick_rate: 30")), contains("cannot become 30"));
  CHECK_THAT(refusal_of(reload_text(whole + "include: [more.yaml]")), contains("'more.yaml'"));
  CHECK_THAT(refusal_of(reload_text(edited(whole, "level.obj", "other.obj"))),
             contains("'map' has changed"));
  CHECK_THAT(refusal_of({sim::Reload{.files = {{"wrld.yaml", whole}}}}), contains("'world.yaml'"));
  CHECK_THAT(refusal_of({sim::Reload{.path = "a", .files = {{"world.yaml", whole}}}}),
             contains("just one of"));
  CHECK_THAT(refusal_of({sim::Reload{}}), contains("could not be read"));
  CHECK_THAT(refusal_of({sim::Reload{.package = std::make_shared<sim::Package>(sim::Package{
                                         "world.yaml", {{"world.yaml", whole}}, "x"})}}),
             contains("map"));
  CHECK(scene.events().empty());
}

TEST_CASE("an NPC keeps its state, its time in it and what it has counted, and takes new tuning") {
  Scenario scene(R"(
archetypes: {clock: {brain: clock, hp: 100}}
spawns: [{archetype: clock, key: c}]
brains:
  clock:
    vars: {count: 0, stride: 1}
    states:
      wind: {transitions: [{after: 1, to: tock}]}
      tock:
        enter: [{add: {count: stride}}, {emit: {event: chime, value: count}}]
        transitions: [{after: 2, to: wind}]
)",
                 yard(20, 20));
  scene.send({sim::Damage{{}, {.key = "c"}, 25}});
  scene.run(2);
  REQUIRE(scene["c"].state == "tock");
  edit_world(scene, "{count: 0, stride: 1}", "{stride: 10, count: 5}");
  edit_world(scene, "hp: 100", "hp: 200");
  CHECK(scene["c"].hp == 150);
  CHECK(scene.run_until(5, [&] { return scene["c"].state == "wind"; }) == Approx(0.9));
  scene.run(1.5F);
  CHECK(emitted_values(scene) == std::vector<float>{1, 11});
}

TEST_CASE("an NPC whose state is gone goes to that of its parent, or else starts again") {
  Scenario scene(R"(
archetypes: {npc: {brain: b}}
spawns: [{archetype: npc, key: n}]
brains:
  b:
    states:
      first: {transitions: [{after: 0.5, to: inner_b}]}
      outer: {states: {inner_a: {}, inner_b: {}}}
)",
                 yard(20, 20));
  scene.run(1);
  REQUIRE(scene["n"].state == "inner_b");
  edit_world(scene, "inner_b}]}\n      outer: {states: {inner_a: {}, inner_b: {}}}",
             "outer}]}\n      outer: {states: {inner_a: {}}}");
  CHECK(scene["n"].state == "inner_a");
  edit_world(scene, "outer}]}\n      outer: {states: {inner_a: {}}}", "last}]}\n      last: {}");
  CHECK(scene["n"].state == "first");
}

TEST_CASE("a reload gives nobody a second roll") {
  Scenario scene(R"(
archetypes: {npc: {brain: b}}
spawns: [{archetype: npc, count: 300}]
brains: {b: {states: {calm: {transitions: [{when: hp > 0, to: {calm: 50, wild: 50}}]}, wild: {}}}}
)",
                 yard(40, 40));
  scene.run(0.5F);
  const std::map<std::string, int> census = scene.census();
  REQUIRE(census.at("calm") > 100);
  edit_world(scene, "wild: 50", "wild: 5000");
  scene.run(0.5F);
  CHECK(scene.census() == census);
}

TEST_CASE("a running action that is edited starts again, and a dropped question is ended") {
  Scenario scene(R"(
archetypes: {walker: {brain: walk}, asker: {brain: beg}}
spawns: [{archetype: walker, key: w, at: [0, 0, 0]}, {archetype: asker, key: a, at: [0, 0, 9]}]
brains:
  walk: {tree: {sequence: [{move_to: {to: [15, 0, 0]}}, stand]}}
  beg: {tree: {ask: {event: alms, timeout: 100}}}
)",
                 yard(40, 40));
  scene.run(1);
  edit_world(scene, "[15, 0, 0]", "[-5, 0, 0]");
  scene.run(5);
  CHECK(scene["w"].position.x == Approx(-5).margin(0.3));
  CHECK(scene.count(EventKind::asked) == 1);
  edit_world(scene, "{ask: {event: alms, timeout: 100}}", "stand");
  CHECK(scene.events().back().kind == EventKind::ask_ended);
  CHECK(scene.events().back().reason == Reason::interrupted);
}

TEST_CASE("a running wait or timeout takes its new length") {
  Scenario scene(R"(
archetypes: {npc: {brain: b}}
spawns: [{archetype: npc, key: n}]
brains: {b: {tree: [{wait: 100}, {succeed: {timeout: {seconds: 100, do: stand}}}, wander]}}
)",
                 yard(20, 20));
  for (const std::string next : {"stand", "wander"}) {
    scene.run(1);
    edit_world(scene, "100", "3");
    CHECK(scene.run_until(9, [&] { return scene["n"].state == next; }) == Approx(2).margin(0.06));
  }
}

TEST_CASE("NPCs come, go and move house as their spawns and archetypes change") {
  Scenario scene(R"(
archetypes: {hare: {brain: roamer, vars: {roam_radius: 2}}, ox: {}, bat: {}}
spawns:
  - {archetype: ox, count: 4, at: [10, 0, 10], radius: 4, respawn: 1}
  - {archetype: hare, key: h, at: [-10, 0, -10]}
  - {archetype: ox, count: 2, at: [-10, 0, 10], radius: 4}
)",
                 yard(40, 40));
  scene.spawn("b", "bat", {});
  scene.spawn("taken", "ox", {});
  scene.send({sim::Damage{{}, {EntityId{1}}, 1e6F}});
  scene.tick();
  const auto npcs = [&] { return scene.view().npcs; };
  REQUIRE(npcs() == 8);
  edit_world(scene, "count: 4", "count: 2");
  scene.run(2);
  CHECK(npcs() == 7);
  edit_world(scene, "count: 2, at: [-10", "count: 5, at: [-10");
  CHECK(npcs() == 10);
  edit_world(scene, ", bat: {}", "");
  CHECK(scene.events().back().key == "b");
  edit_world(scene, "  - {archetype: ox, count: 2, at: [10, 0, 10], radius: 4, respawn: 1}\n", "");
  CHECK(npcs() == 7);

  const EntityId hare = scene["h"].id;
  edit_world(scene, "[-10, 0, -10]}", "[10, 0, -10]}\n  - {archetype: hare, key: taken}");
  scene.run(20);
  CHECK(scene["h"].id == hare);
  CHECK(distance(scene["h"].position, {10, 0, -10}) < 3);
  CHECK(npcs() == 7);
  const EntityId holder = scene["taken"].id;
  scene.send({sim::Despawn{{holder}}});
  scene.tick();
  CHECK(scene["taken"].id > holder);
}

TEST_CASE("a door stays as the game left it until its own entry changes") {
  Scenario scene(R"(
doors: {gate: {at: [0, 0, 0], size: [1, 3, 30]}}
archetypes: {ox: {}}
spawns: [{archetype: ox, key: ox, at: [-3, 0, 0]}]
)",
                 yard(20, 20));
  const auto can_reach = [&](float x) {
    scene.order("ox", {x, 0, 0});
    scene.track("ox", 20);
    return scene.events().back().kind == EventKind::order_done;
  };
  scene.send({sim::SetDoor{"gate", true}});
  scene.run(1);
  edit_world(scene, "ox: {}", "ox: {speed: 9}");
  CHECK(can_reach(3));
  edit_world(scene, "archetypes",
             "obstacles: {wall: {at: [6, 0, 0], size: [1, 3, 30]}}\narchetypes");
  CHECK_FALSE(can_reach(9));
  edit_world(scene, "obstacles: {wall: {at: [6, 0, 0], size: [1, 3, 30]}}", "");
  CHECK(can_reach(9));
}

TEST_CASE("on a changed map NPCs go to the nearest ground, and orders are carried out there") {
  const std::string text = R"(
archetypes: {ox: {}}
spawns: [{archetype: ox, key: far, at: [0, 0, 0]}, {archetype: ox, key: busy, at: [-8, 0, 5]}]
)";
  Scenario scene(text, yard(60, 60));
  scene.order("far", {25, 0, 0});
  scene.track("far", 20);
  scene.order("busy", {8, 0, 5});
  scene.run(0.5F);
  scene.send({sim::Reload{.package = load_text(text, yard(24, 24, {{{0, 5}, 1, 6}})).package}});
  scene.tick();
  CHECK(scene["far"].position.x == Approx(11.4).margin(0.4));
  CHECK(nearest_pass(scene.track("busy", 20), {0, 0, 5}) > 0.8F);
  CHECK(scene["busy"].position.x == Approx(8).margin(0.3));
  CHECK(scene.view().bounds.high.x < 13);
}

TEST_CASE("the busy world goes on soundly through edits of every kind") {
  const std::vector<std::pair<std::string, std::string>> edits{
      {"{cost: 3,", "{cost: 9,"},
      {"  - {kind: teleport, from: [-90, 0, 0], to: [100, 0, 0]}\n", ""},
      {"{brain: hunter,", "{brain: prey,"},
      {"{brain: cook,", "{brain: scavenger, simulated_player: true,"},
      {"brain: scavenger, senses", "brain: cook, senses"},
      {"navigation: grid", "navigation: navmesh, speed: 0"},
      {"attention: 3", "attention: 1"},
      {"squad: pack", "squad: gang"},
      {"[players, herds]", "[]"},
      {"radius: 0.2", "radius: 2"},
      {"reactive_selector", "selector"},
      {"        beg: {gives: [fed], cost: 1.5, do: {ask: {event: alms, timeout: 1}}}\n", ""},
      {"doors: {gate: {at: [66, 0, 0], size: [1, 4, 10]}}", ""},
      {"count: 300", "count: 30"}};
  Scenario scene(busy_world());
  const std::string text = world_text_of(scene);
  RandomStream random(9, EntityId::none, Tick{}, Purpose::test);
  for (std::uint64_t tick = 1; tick <= 120; ++tick) {
    std::vector<sim::Command> commands = busy_commands(tick);
    if (tick % 15 == 0) {
      std::string next = text;
      for (const auto& [from, to] : edits) {
        next = random.chance(0.3F) ? edited(next, from, to) : next;
      }
      commands.push_back(reload_text(next));
      sim::prepare_reloads(commands, scene.simulation().content(), {});
    }
    scene.attempt_all(commands);
    if (tick % 15 == 0) {
      REQUIRE(scene.simulation().report().results.back().refusal.empty());
      // Restoring checks every index in the state.
      REQUIRE_NOTHROW(
          sim::Simulation(scene.simulation().content(), {}, scene.simulation().capture()));
    }
  }
}

}  // namespace throng::test

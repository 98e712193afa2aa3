#include "sim/load.hpp"

#include "content/files.hpp"
#include "nav/levels/obj.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"
#include "support/scenario.hpp"

namespace throng::test {
namespace {

void load(const std::string& text) {
  load_text(text, yard(20, 20));
}

}  // namespace

TEST_CASE("the manual's example world loads, and its bear turns on a player") {
  const std::string manual = content::read_file(source_path("docs/worlds.md"));
  const std::size_t begin = manual.find("```yaml\n") + 8;
  const ScratchFolder folder;
  folder.write("valley.obj", nav::to_obj(yard(100, 80)));
  folder.write("bestiary.yaml", "archetypes: {fox: {brain: roamer}}");
  const auto world = sim::load_world(
      folder.write("w.yaml", manual.substr(begin, manual.find("```", begin) - begin)), {});
  CHECK(world.summary.spawned == 201);
  CHECK(world.summary.warnings.empty());

  replay::RejoiningSimulation simulation(world.content);
  simulation.step(std::vector<sim::Command>{
      {sim::SetActor{.actor = {.key = "p1"}, .position = Vec3{40, 0, 15}}}});
  for (int tick = 0; tick < 12; ++tick) {
    simulation.step();
  }
  const sim::View& view = *simulation.original().report().worlds[0].view;
  CHECK(key_of(view.entities, view.keys, 200) == "old-tom");
  CHECK(view.entities.target[200] == EntityId{202});
}

TEST_CASE("a package holds all that a world needs, includes of includes too") {
  sim::LoadedWorld world;
  {
    const ScratchFolder folder;
    folder.write("level.obj", nav::to_obj(yard(20, 20)));
    folder.write("lib/a.yaml", "include: b.yaml\nspawns: [{archetype: fox, count: 3}]");
    folder.write("lib/b.yaml", "archetypes: {fox: {brain: roamer}}");
    world = sim::load_world(
        folder.write("w.json", R"({"map": "level.obj", "include": ["lib/a.yaml", "lib/b.yaml"]})"),
        {});
  }
  const sim::LoadedWorld again = sim::load_package(*world.package);
  CHECK(again.summary.spawned == 3);
  CHECK(sim::Simulation(again.content, {}).step().hash ==
        sim::Simulation(world.content, {}).step().hash);
  sim::Package damaged = *world.package;
  damaged.files.erase("lib/b.yaml");
  CHECK_THROWS_WITH(sim::load_package(damaged), contains("lacks the file 'lib/b.yaml'"));
}

TEST_CASE("a fault in an include is reported in the file that has it") {
  const ScratchFolder folder;
  const auto open = [&](const std::string& included) {
    folder.write("more.yaml", included);
    sim::load_world(
        folder.write("w.yaml", "map: none.obj\ninclude: [more.yaml]\narchetypes: {fox: {}}"), {});
  };
  CHECK_THROWS_WITH(open("include: [w.yaml]"),
                    contains("more.yaml:1:11: 'w.yaml' ends up including itself"));
  CHECK_THROWS_WITH(open("include: [gone.yaml]"),
                    contains("more.yaml:1:11: ") && contains("gone.yaml: cannot read"));
  CHECK_THROWS_WITH(open("archetypes: {fox: {}}"),
                    contains("more.yaml:1:14: 'fox' is already defined at "));
  CHECK_THROWS_WITH(open("seed: 3"),
                    contains("more.yaml:1:1: in an included file, there is no key named 'seed'"));
  CHECK_THROWS_WITH(open(""), contains("w.yaml:1:6: ") && contains("none.obj: cannot read"));
}

TEST_CASE("each fault in a world is reported at its line and column") {
  const auto [text, expected] = GENERATE(table<std::string, std::string>({
      {"version: 2", "1:10: this program reads version 1"},
      {"tick_rate: 0", "1:12: tick_rate must be a whole number from 1 to 1000"},
      {"factions: {a: {hostile: [player]}}",
       "1:26: there is no faction named 'player'; did you mean 'players'?"},
      {"archetypes: {a: {speed: .inf}}", "1:25: speed must be a number from 0 to 200"},
      {"archetypes: {a: {brain: romer}}",
       "1:25: there is no brain named 'romer'; did you mean 'roamer'?"},
      {"archetypes: {a: {senses: {sigt: 1}}}", "1:27: in senses, there is no key named 'sigt'"},
      {"archetypes: [a]", "1:13: archetypes must be a map"},
      {"brains: {b: {}}", "1:13: a brain needs exactly one of the keys 'states', 'tree'"},
      {"brains: {b: {initial: t, states: {s: }}}", "1:23: there is no state named 't'"},
      {"brains: {b: {states: {s: {states: {s: }}}}}",
       "1:36: this machine already has a state named 's'"},
      {"brains: {b: {states: {s: {do: wonder}}}}", "1:31: there is no action named 'wonder'"},
      {"brains: {b: {states: {s: {do: {wander: {radius: -1}}}}}}",
       "1:49: radius must be a number from 0"},
      {"brains: {b: {states: {s: {transitions: [{when: 'enemy.far', to: s}]}}}}",
       "1:55: there is no property"},
      {"brains: {b: {states: {s: {transitions: [{when: done}]}}}}",
       "1:41: a transition needs the key 'to'"},
      {"archetypes: {a: {brain: b}, c: {brain: b, vars: {r: 1}}}\nbrains: {b: {states: {s: {do: "
       "{wander: {radius: r}}}}}}",
       "1:17: the brain 'b' needs the variable 'r'"},
      {"scenarios: {a: {}}", "1:12: this file has scenarios"},
      {"spawns: [{archetype: a}]", "1:22: there is no archetype named 'a'"},
      {"archetypes: {a: }\nspawns: [{archetype: a, at: [0, .nan, 0]}]",
       "2:33: a coordinate must be a number"},
      {"archetypes: {a: }\nspawns: [{archetype: a, at: [90, 0, 0]}]",
       "2:29: there is no walkable ground near x 90, z 0; the nearest is at [9."},
      {"archetypes: {a: }\nspawns: [{archetype: a, role: Leader}]",
       "2:31: the role that leads is 'leader'"},
      {"archetypes: {a: }\nspawns: [{archetype: a, key: k, count: 2}]",
       "2:30: a key names one entity"},
      {"archetypes: {a: }\nspawns: [{archetype: a, key: k}, {archetype: a, key: k}]",
       "2:54: another spawn already has"},
  }));
  CHECK_THROWS_WITH(load(text), contains("world.yaml:" + expected));
}

TEST_CASE("an empty world asks for a map") {
  CHECK_THROWS_WITH(load_text(""), contains("world.yaml:1:1: a world needs the key 'map'"));
}

TEST_CASE("a misspelt variable and an overfull island are warnings") {
  const auto world = load_text(
      "archetypes: {a: {brain: roamer, vars: {roam_raduis: 1}}}\nspawns: [{archetype: a, count: "
      "900}]",
      yard(20, 20));
  REQUIRE(world.summary.warnings.size() == 2);
  CHECK_THAT(world.summary.warnings[0],
             contains("1:40: warning: ") && contains("did you mean 'roam_radius'?"));
  CHECK_THAT(world.summary.warnings[1], contains("too small for 900"));
}

TEST_CASE("what a spawn or a projectile would silently pass over is a warning") {
  const auto [text, warning] = GENERATE(table<std::string, std::string>(
      {{"archetypes: {a: {brain: roamer}}\nspawns: [{archetype: a, route: [[0, 0, 5]]}]",
        "the brain 'roamer' follows no route"},
       {"archetypes: {a: {brain: patroller}}\nspawns: [{archetype: a, route: [[0, 0, 99]]}]",
        "on its route, there is no walkable ground near x 0, z 99"},
       {"archetypes: {a: }\nsquads: {watch: }\n"
        "spawns: [{archetype: a, squad: watch}, {archetype: a, squad: Watch}]",
        "did you mean 'watch'?"},
       {"archetypes: {a: {body: projectile, projectile: {max_hits: 3}}}", "'on_hit: pierce'"}}));
  const std::vector<std::string> warnings = load_text(text, yard(20, 20)).summary.warnings;
  REQUIRE(warnings.size() == 1);
  CHECK_THAT(warnings[0], contains(warning));
}

TEST_CASE("a wide spawn whose centre is walled in is a warning") {
  const auto world =
      load_text("archetypes: {a: }\nspawns: [{archetype: a, count: 5, at: [0, 0, 18], radius: 40}]",
                yard(40, 40, {{{0, 14}, 40, 1}}));
  REQUIRE(world.summary.warnings.size() == 1);
  CHECK_THAT(world.summary.warnings[0], contains("a small part of the radius"));
}

TEST_CASE("the demo has 10,000 NPCs and some players, and every kind of state comes up") {
  Scenario demo(sim::load_world(source_path("navdata/demo/world.yaml"),
                                {.cache_folder = sim::default_cache_folder()}));
  CHECK(demo.world().summary.warnings.empty());
  CHECK(demo.view().npcs == 10000);
  CHECK(demo.view().actors == 24);
  demo.run(6);
  const std::vector<Seen> all = demo.everyone();
  for (const std::string state :
       {"roam", "graze", "bolt", "prowl", "hunt", "stroll", "watch", "explore"}) {
    CAPTURE(state);
    CHECK(
        std::any_of(all.begin(), all.end(), [&](const Seen& seen) { return seen.state == state; }));
  }
}

}  // namespace throng::test

// A Scenario's twin never dozes, so each of these fails if dozing changes anything.

#include <fmt/core.h>

#include <array>

#include "core/random.hpp"
#include "senses/occupancy.hpp"
#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace throng::test {

TEST_CASE("a dozing NPC wakes for whatever its conditions read") {
  const std::vector<std::string> conditions{"fuse == 0",
                                            "fuse < 1.3",
                                            "fuse > limit",
                                            "2 > fuse",
                                            "fuse * 2 < 3",
                                            "world.clock < 2",
                                            "time > 2.45",
                                            "age >= limit",
                                            "time == 3",
                                            "mod(time, 2) < 1",
                                            "state_time > 0.7",
                                            "event.bell.age < 1",
                                            "event.bell",
                                            "event.bell.value > 0.5",
                                            "event.bell.source",
                                            "hp < 80",
                                            "hp_pct < 60",
                                            "limit > 2",
                                            "world.level > 0.5",
                                            "squad.level > 0.5",
                                            "enemy.distance < 9",
                                            "enemies_near(12) > 0",
                                            "count(remembered) > 0",
                                            "allies_near(3) > 1",
                                            "nearest(allies(3))",
                                            "home_distance > 2",
                                            "position.x > 0",
                                            "self.speed > 1",
                                            "home.distance > 2",
                                            "influence(folk) > 3",
                                            "chance(0.1)",
                                            "pal.distance < 9",
                                            "last_attacker"};
  const std::array<std::string_view, 4> actions{
      "stand", "{wander: {radius: 4, pause: 1}}",
      "{repeat: [{move_to: 'home + [4, 0, 0]'}, {wait: 1}, move_to]}",
      "{forever: {timeout: {seconds: 'random_between(1, 2)', do: stand}}}"};
  const std::array<std::string_view, 6> shapes{
      "tree: {{reactive_selector: [{{if: '{0}', name: so, stand: {{}}}}, {1}]}}",
      "tree: {{parallel: [{{wait: 3}}, {{while: 'not ({0})', sequence: [{1}]}}]}}",
      "states: {{a: {{do: {1}, transitions: [{{when: '{0}', to: b}}]}}, b: {{transitions: "
      "[{{after: 0.5, to: a}}]}}}}",
      "states: {{a: {{do: {1}, transitions: [{{when: '{0}', every: 0.6, to: {{a: 1, b: 1}}}}]}}, "
      "b: {{transitions: [{{after: 1, to: a}}]}}}}",
      "utility: {{every: 0.35, options: {{a: {{score: 1, do: {1}}}, b: {{when: '{0}', score: "
      "2}}}}}}",
      "planner: {{idle: {1}, retry: 1, goals: {{g: {{wants: [met], when: '{0}'}}}}, actions: {{s: "
      "{{gives: [met], do: {{fail: {{wait: 0.5}}}}}}}}}}"};
  std::string brains;
  std::string archetypes;
  std::string spawns;
  std::uint32_t count = 0;
  for (const std::string& condition : conditions) {
    for (const std::string_view shape : shapes) {
      for (const std::string_view action : actions) {
        brains += fmt::format(
            "  b{}: {{vars: {{fuse: {{timer: 3}}, limit: 1.5, met: false, pal: nobody}}, {}}}\n",
            count, fmt::format(fmt::runtime(shape), condition, action));
        archetypes += fmt::format(
            "  a{0}: {{brain: b{0}, faction: folk, senses: {{sight: 12, memory: 1}}}}\n", count);
        spawns += fmt::format("  - {{archetype: a{}, squad: all}}\n", count++);
      }
    }
  }
  Scenario scene(
      "vars: {level: 0, clock: {timer: 4}}\nsquad_vars: {level: 0}\nsignals: [bell]\n"
      "factions: {folk: {hostile: [players]}}\nbrains:\n" +
          brains + "archetypes:\n" + archetypes + "spawns:\n" + spawns,
      yard(120, 120));
  RandomStream random(2, EntityId::none, Tick{}, Purpose::test);
  const auto anyone = [&] { return sim::EntityRef{EntityId{1 + random.below(count)}}; };
  const sim::EntityRef player{.key = "p"};
  for (int tick = 0; tick < 200; ++tick) {
    scene.set_actor("p", {static_cast<float>(tick) / 2 - 50, 0, 0});
    for (int each = 0; each < 3; ++each) {
      scene.send({sim::Damage{player, anyone(), 15}});
      scene.send({sim::SetVariable{anyone(), {}, "limit", random.between(0, 9)}});
      scene.send({sim::SetVariable{anyone(), {}, "fuse", random.between(0, 4)}});
      scene.send({sim::SetVariable{anyone(), {}, "pal", player}});
      scene.send(
          {sim::Signal{.name = "bell", .npc = anyone(), .source = player, .value = random.unit()}});
    }
    scene.send({sim::Order{anyone(), sim::Stop{}}});
    if (tick % 37 == 36) {
      scene.send({sim::SetVariable{
          {}, tick % 2 == 0 ? std::optional("all") : std::nullopt, "level", random.unit()}});
      scene.send({sim::SetObstacle{"cart", {at_height(random.in_disc(40), 0), Vec3{15, 2, 15}}}});
    }
    REQUIRE_NOTHROW(scene.tick());
  }
  CHECK(scene.census().size() >= 5);
}

TEST_CASE("occupancy never misses one who is near, and seldom reports one who is not") {
  RandomStream random(3, EntityId::none, Tick{}, Purpose::test);
  senses::Occupancy occupancy;
  int false_alarms = 0;
  for (int round = 0; round < 5000; ++round) {
    const Vec2 point = random.in_disc(round % 2 == 0 ? 3000 : 90000);
    const float radius_m = random.between(0, round % 10 == 0 ? 600 : 40);
    occupancy.clear();
    occupancy.add(point);
    REQUIRE(occupancy.may_have_any(point + random.in_disc(radius_m), radius_m + 0.1F));
    false_alarms += occupancy.may_have_any(random.in_disc(3000), 30) ? 1 : 0;
  }
  CHECK(false_alarms < 20);
}

}  // namespace throng::test

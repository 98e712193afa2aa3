

#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace throng::test {
namespace {

/// A world in which `npc`, at the origin, has this brain and is hostile to players.
std::string with_brain(const std::string& brain, const std::string& spawn = "key: npc") {
  return "factions: {wild: {hostile: [players]}}\n"
         "archetypes: {beast: {brain: own, faction: wild, vars: {patience: 2}, senses: {memory: "
         "0}}}\n"
         "spawns: [{archetype: beast, at: [0, 0, 0], " +
         spawn + "}]\nbrains:\n  own:" + brain;
}

}  // namespace

TEST_CASE("a timed transition fires on the tick that its time is up") {
  Scenario scene(with_brain(R"(
    states:
      first: {transitions: [{after: patience, to: second}]}
      second: {transitions: [{when: state_time >= 0.5, to: third}]}
      third: {}
)"),
                 yard(20, 20));
  CHECK(scene["npc"].state == "first");
  CHECK(scene.run_until(9, [&] { return scene["npc"].state == "second"; }) == 2);
  CHECK(scene.run_until(9, [&] { return scene["npc"].state == "third"; }) == 0.5F);
}

TEST_CASE("a cycle of transitions takes one step a tick") {
  Scenario scene(with_brain(R"(
    states:
      ping: {transitions: [{to: pong}]}
      pong: {transitions: [{to: ping}]}
)"),
                 yard(20, 20));
  scene.tick();
  CHECK(scene["npc"].state == "pong");
  scene.tick();
  CHECK(scene["npc"].state == "ping");
}

TEST_CASE("a parent's transitions apply to its children, and its clock runs on through theirs") {
  Scenario scene(with_brain(R"(
    initial: awake
    states:
      asleep: {}
      awake:
        initial: right
        transitions: [{after: 3, to: asleep}]
        states:
          left: {transitions: [{after: 0.35, to: right}]}
          right: {transitions: [{after: 0.35, to: left}]}
)"),
                 yard(20, 20));
  CHECK(scene["npc"].state == "right");
  CHECK(scene.run_until(9, [&] { return scene["npc"].state == "asleep"; }) == 3);
}

TEST_CASE("a parent's transition into its active child does not restart the child") {
  Scenario scene(with_brain(R"(
    states:
      outer:
        transitions: [{when: "true", to: inner}]
        states:
          inner: {transitions: [{after: 1, to: over}]}
      over: {}
)"),
                 yard(20, 20));
  CHECK(scene.run_until(9, [&] { return scene["npc"].state == "over"; }) == 1);
}

TEST_CASE("a weighted transition is rolled once each time its condition becomes true") {
  Scenario scene(with_brain(R"(
    states:
      calm: {transitions: [{when: enemy, to: {calm: 50, fight: 30, run: 10 * patience}}]}
      fight: {}
      run: {}
)",
                            "count: 2000, radius: 28"),
                 yard(64, 64));
  scene.set_actor("player", {0, 0, 0});
  scene.run(3);
  // Three standard deviations are about 65.
  CHECK(scene.census()["fight"] == Approx(600).margin(65));
  CHECK(scene.census()["run"] == Approx(400).margin(65));
  scene.set_actor("player", {500, 0, 0});
  scene.run(0.5F);
  scene.set_actor("player", {0, 0, 0});
  scene.run(0.5F);
  CHECK(scene.census()["calm"] == Approx(500).margin(65));
}

TEST_CASE("a condition reads a faction's influence, which falls off with distance") {
  const auto state_with_players_at = [](float x, int count) {
    Scenario scene(with_brain(R"(
    states:
      none:
        transitions:
          - {when: time > 0.8 and influence(players) > 1.75, to: strong}
          - {when: time > 0.8 and influence(players) > 0, to: weak}
      weak: {}
      strong: {}
)"),
                   yard(20, 20));
    for (int player = 0; player < count; ++player) {
      scene.set_actor(std::to_string(player), {x, 0, 1});
    }
    // A layer is whole only after a full round.
    scene.run(1);
    return scene["npc"].state;
  };
  CHECK(state_with_players_at(1, 0) == "none");
  CHECK(state_with_players_at(1, 1) == "weak");
  CHECK(state_with_players_at(1, 2) == "strong");
  CHECK(state_with_players_at(-7, 2) == "weak");    // 2 * (1 - 8 / 20)
  CHECK(state_with_players_at(-7, 3) == "strong");  // 3 * (1 - 8 / 20)
  CHECK(state_with_players_at(22, 9) == "none");
}

TEST_CASE("a condition reads health, and a division by zero harms nothing") {
  Scenario scene(with_brain(R"(
    states:
      well:
        do: {wander: {radius: 0 / 0, speed: 1 / 0, pause: -patience}}
        transitions:
          - {when: hp_pct < 30 and hp == 25, after: 0 / 0, to: {hurt: 1 / 0, well: 0 / 0}}
      hurt: {}
)"),
                 yard(20, 20));
  scene.run(1);
  CHECK(length(flat(scene["npc"].position)) < 0.01F);
  scene.send({sim::Damage{.target = {.key = "npc"}, .amount = 75.0F}});
  scene.tick();
  CHECK(scene["npc"].state == "hurt");
}

}  // namespace throng::test

// Who sleeps, what wakes it, and what still happens meanwhile.

#include <numeric>
#include "support/catch.hpp"
#include "tactics/reading.hpp"

namespace throng::test {
namespace {

const std::string countryside = R"yaml(
factions: {wolves: {hostile: [players, herds]}, herds: {}}
signals: horn
effects: {burn: {damage: 10, every: 1, duration: 3}}
squads: {pack: {vars: {roam_radius: 10}}, choir: {brain: clock}}
archetypes:
  rabbit: {brain: roamer, faction: herds}
  wolf: {brain: melee, faction: wolves}
  boss: {extends: wolf, always_awake: true}
  clock: {brain: clock}
  ticker: {brain: ticker}
  listener: {brain: listener}
brains:
  clock: {states: {tick: {transitions: [{after: 7, to: tock}]}, tock: {enter: {emit: bell}}}}
  ticker: {tree: {emit: thought}}
  listener: {states: {idle: {transitions: [{on: horn, to: up}]}, up: {}}}
)yaml";

const std::string drowsy = "activity: {near: 10, sleep: 40, linger: 2}\n" + countryside;

Scenario far_off(const std::string& spawns) {
  return Scenario(drowsy + "spawns: [" + spawns + "]", yard(200, 60));
}

float seconds_until(Scenario& world, EventKind kind) {
  const int before = world.count(kind);
  return world.run_until(20, [&] { return world.count(kind) > before; });
}

}  // namespace

TEST_CASE("without an activity section, nobody sleeps") {
  Scenario world(countryside + "spawns: [{archetype: rabbit, key: far, at: [90, 0, 0]}]",
                 yard(200, 60));
  world.run(3);
  CHECK(world.view().asleep == 0);
  CHECK(distance(world["far"].position, {90, 0, 0}) > 0.5F);
}

TEST_CASE(
    "NPCs sleep past the distance, wake as an actor comes, and sleep again when it has gone") {
  Scenario world = far_off("{archetype: rabbit, key: far, at: [80, 0, 0]}");
  world.set_actor("p1", {39, 0, 0});
  world.run(5);
  CHECK(world.view().asleep == 1);
  CHECK(flat(world["far"].position) == Vec2{80, 0});
  world.set_actor("p1", {70, 0, 0});
  world.tick();
  CHECK(world.view().asleep == 0);
  world.run(3);
  CHECK(distance(world["far"].position, {80, 0, 0}) > 0.5F);
  world.set_actor("p1", {-50, 0, 0});
  world.run(0.5F);
  CHECK(world.view().asleep == 1);
  const Seen asleep = world["far"];
  world.run(5);
  CHECK(world["far"] == asleep);
}

TEST_CASE("an NPC thinks less often the farther off it is, and all take turns") {
  const auto thoughts = [](float away_m) {
    Scenario world = far_off("{archetype: ticker, count: 32, at: [0, 0, 0], radius: 4}");
    world.set_actor("p1", {away_m, 0, 0});
    world.run(2);
    std::vector<int> by_tick;
    int last = world.count(EventKind::emitted);
    world.run(4, [&] {
      const int now = world.count(EventKind::emitted);
      by_tick.push_back(now - std::exchange(last, now));
    });
    CHECK(*std::max_element(by_tick.begin(), by_tick.end()) -
              *std::min_element(by_tick.begin(), by_tick.end()) <=
          6);
    return std::accumulate(by_tick.begin(), by_tick.end(), 0) / 32;
  };
  CHECK(thoughts(0) == 80);
  CHECK(thoughts(25) == Approx(10).margin(3));
  CHECK(thoughts(35) == 5);
  CHECK(thoughts(60) == 0);
}

TEST_CASE("damage and orders wake a sleeper at once, and a fight keeps it awake") {
  Scenario world = far_off(
      "{archetype: wolf, key: wolf, at: [80, 0, 0]}, {archetype: rabbit, key: rabbit, at: [-80, 0, "
      "0]}");
  world.set_actor("p1", {30, 0, 0});
  world.run(1);
  CHECK(world.view().asleep == 2);
  world.send({sim::Damage{sim::EntityRef{.key = "p1"}, {.key = "wolf"}, 1}});
  world.order("rabbit", {-80, 0, 25});
  world.tick();
  CHECK(world.view().asleep == 0);
  CHECK(world["wolf"].state == "fight");
  CHECK(seconds_until(world, EventKind::order_done) < 10);
  world.run(3);
  CHECK(world.view().asleep == 1);
}

TEST_CASE("a sleeper's timers, effects and respawn come due at the same tick as a waker's") {
  const auto history = [](const std::string& rules) {
    Scenario world(rules +
                       "spawns: [{archetype: clock, key: clock, at: [80, 0, 0], respawn: 4}, "
                       "{archetype: rabbit, at: [0, 0, 0], squad: choir}]",
                   yard(200, 60));
    std::vector<float> times{seconds_until(world, EventKind::emitted)};
    world.send({sim::ApplyEffect{{.key = "clock"}, "burn"}});
    times.push_back(seconds_until(world, EventKind::effect_ended));
    times.push_back(world["clock"].hp);
    world.send({sim::Kill{.target = {.key = "clock"}}});
    times.push_back(seconds_until(world, EventKind::spawned));
    times.push_back(seconds_until(world, EventKind::emitted));
    times.push_back(static_cast<float>(world.count(EventKind::emitted)));
    CHECK(world.view().asleep == (rules == drowsy ? 2 : 0));
    return times;
  };
  const std::vector<float> awake = history(countryside);
  CHECK(awake.back() == 3);
  CHECK(history(drowsy) == awake);
}

TEST_CASE("a timer that a sleeper sets again comes due again, and a planner acts on one") {
  const std::string brain =
      GENERATE("states: {a: {transitions: [{when: t == 0, do: [{emit: bell}, {set: {t: 4}}]}]}}",
               "planner: {facts: {due: t == 0}, goals: {g: {wants: not due}}, actions: {ring: "
               "{gives: not due, do: [{emit: bell}, {set: {t: 4}}]}}}");
  Scenario world(
      "activity: {}\narchetypes: {a: {brain: b}}\nspawns: [{archetype: a}]\nbrains: {b: {vars: {t: "
      "{timer: 4}}, " +
          brain + "}}",
      yard(20, 20));
  world.run(18);
  CHECK(world.view().asleep == 1);
  CHECK(world.count(EventKind::emitted) == 4);
}

TEST_CASE("an archetype can opt out, and what it attacks wakes") {
  Scenario world = far_off(
      "{archetype: boss, at: [80, 0, 0], yaw: 0}, {archetype: rabbit, key: prey, at: [80, 0, 8]}");
  CHECK(world.view().asleep == 1);
  CHECK(seconds_until(world, EventKind::hit) < 5);
  CHECK(world.view().asleep == 0);
}

TEST_CASE("a signal reaches a sleeper, which a reload wakes only if it may sleep no longer") {
  const std::string spawns = "{archetype: listener, key: ear, at: [80, 0, 0]}";
  Scenario world = far_off(spawns);
  world.run(1);
  world.send({sim::Signal{.name = "horn"}});
  world.tick();
  CHECK(world["ear"].state == "up");
  world.send(reload_with("seed: 2\n" + drowsy + "spawns: [" + spawns + "]"));
  world.run(1);
  CHECK(world.view().asleep == 1);
  world.send(reload_with(countryside + "spawns: [" + spawns + "]"));
  world.run(1);
  CHECK(world.view().asleep == 0);
}

TEST_CASE("a reload that shortens a sleeper's timer has it come due at the new time") {
  const std::string spawns = "{archetype: clock, at: [80, 0, 0]}";
  Scenario world = far_off(spawns);
  world.run(1);
  std::string text = drowsy + "spawns: [" + spawns + "]";
  world.send(reload_with(text.replace(text.find("after: 7"), 8, "after: 3")));
  CHECK(seconds_until(world, EventKind::emitted) == Approx(2).margin(0.06));
  CHECK(world.view().asleep == 1);
}

TEST_CASE("a squad wakes and sleeps as one") {
  Scenario world = far_off(
      "{archetype: wolf, at: [10, 0, 0], squad: pack}, {archetype: wolf, key: far, at: [90, 0, 0], "
      "squad: pack}");
  world.run(1);
  CHECK(world.view().asleep == 2);
  world.set_actor("p1", {-20, 0, 0});
  world.run(5, [&] { REQUIRE(world.view().asleep == 0); });
  CHECK(world["far"].position.x < 85);
  world.send({sim::Despawn{{.key = "p1"}}});
  world.run(2);
  CHECK(world.view().asleep == 2);
}

TEST_CASE("an obstacle moves a sleeper that it covers") {
  Scenario world = far_off("{archetype: wolf, key: wolf, at: [80, 0, 0]}");
  world.send({sim::SetObstacle{"cart", {.position = Vec3{80, 0, 0}, .radius = 2}}});
  world.run(3);
  CHECK(distance(world["wolf"].position, {80, 0, 0}) > 2);
  CHECK(world.view().asleep == 1);
}

}  // namespace throng::test

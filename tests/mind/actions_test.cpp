#include <fmt/core.h>

#include "support/catch.hpp"

#include "core/trig.hpp"
#include "support/scenario.hpp"

namespace throng::test {
namespace {

/// `npc` stands at the origin, facing +Z, and does `action`.
std::string doing(const std::string& action, const std::string& archetype = "") {
  return fmt::format(R"(
factions: {{wild: {{hostile: [players]}}}}
archetypes: {{beast: {{brain: own, faction: wild, {}}}}}
spawns: [{{archetype: beast, key: npc, at: [0, 0, 0], yaw: 0}}]
brains: {{own: {{states: {{busy: {{do: {}}}}}}}}}
)",
                     archetype, action);
}

float gap_m(const Scenario& scene) {
  return distance(flat(scene["npc"].position), flat(scene["player"].position));
}

}  // namespace

TEST_CASE("a chaser goes round a low wall to the nearest enemy, and stops short of it") {
  nav::Level level = yard(60, 60);
  nav::add_block(level, {{0, 5}, 16, 1}, 0, 1);
  Scenario scene(doing("chase"), level);
  scene.set_actor("far", {0, 0, -28});
  scene.set_actor("player", {0, 0, 10});
  scene.run(8);
  CHECK(scene["npc"].target == scene["player"].id);
  CHECK(gap_m(scene) == Approx(0.4 + 0.4 + 0.5).margin(0.25));
  CHECK(scene["npc"].velocity == Vec2{});
}

TEST_CASE("a chaser keeps up with a target that runs in a circle") {
  Scenario scene(doing("chase", "speed: 5"), yard(60, 60));
  float yaw = 0;
  float widest_m = 0;
  scene.run(20, [&] {
    widest_m = yaw > 100 ? std::max(widest_m, gap_m(scene)) : 0;
    scene.set_actor("player", at_height(direction_of(yaw += 0.7F) * 12, 0));  // 2.9 m/s
  });
  CHECK(widest_m > 0.8F);
  CHECK(widest_m < 3);
}

TEST_CASE("a chaser closes on a slower runner, however often the game reports it") {
  const float speed = GENERATE(3.0F, 7.0F);
  const int report_every = GENERATE(1, 2);
  CAPTURE(speed, report_every);
  Scenario scene(doing("chase, transitions: [{when: done, to: caught}]}, caught: {do: chase",
                       fmt::format("speed: {}", 1.4F * speed)),
                 yard(10, 200));
  int ticks = 0;
  scene.set_actor("player", {0, 0, 5});
  scene.run(10, [&] {
    if (++ticks % report_every == 0) {
      scene.set_actor("player", {0, 0, 5 + speed * static_cast<float>(ticks) / 20});
    }
  });
  CHECK(scene["npc"].state == "caught");
  CHECK(length(scene["player"].velocity) == Approx(speed).margin(0.001));
  scene.run(4);
  CHECK(scene["player"].velocity == Vec2{});
  CHECK(scene["npc"].velocity == Vec2{});
  CHECK(gap_m(scene) < 1.8F);
}

TEST_CASE("one who flees keeps ahead of a pursuer at an even pace") {
  Scenario scene(doing("flee", "speed: 5"), yard(10, 200));
  float z = -8;
  float slowest = HUGE_VALF;
  scene.run(15, [&] {
    scene.set_actor("player", {0, 0, z += 0.15F});
    slowest = z > 10 ? std::min(slowest, length(scene["npc"].velocity)) : slowest;
  });
  CHECK(slowest > 2);
  CHECK(gap_m(scene) == Approx(10).margin(1.5));
}

TEST_CASE("an NPC looks round in its first tick") {
  Scenario scene(doing("chase"), yard(20, 20));
  scene.set_actor("player", {0, 0, 9});
  scene.tick();
  CHECK(scene["npc"].target == scene["player"].id);
}

TEST_CASE("a chaser does not count as near through a fence") {
  nav::Level level = yard(40, 40);
  nav::add_block(level, {{0, 0.9F}, 16, 0.2F}, 0, 1);
  Scenario scene(doing("{chase: {distance: 1}}"), level);
  scene.set_actor("player", {0, 0, 1.7F});
  scene.run(10);
  CHECK(scene["npc"].position.z > 1);
  CHECK(gap_m(scene) < 2.2F);
}

TEST_CASE("past its leash a chaser lets go and walks home, even if failing would end its state") {
  Scenario scene(doing("chase, transitions: [{when: failed, to: busy}]", "leash: 10"),
                 yard(60, 60));
  scene.set_actor("player", {0, 0, 25});
  CHECK(scene.run_until(9, [&] { return scene["npc"].position.z > 10; }) < 4);
  scene.run(0.1F);
  CHECK(scene["npc"].target == EntityId::none);
  CHECK(scene.run_until(9, [&] { return scene["npc"].position.z < 0.3F; }) < 5);
}

TEST_CASE("an enemy is noticed within sight and the field of view, or within hearing") {
  const auto notices = [](Vec3 at) {
    Scenario scene(doing("chase", "senses: {sight: 20, fov: 90, hearing: 5}"), yard(60, 60));
    scene.set_actor("player", at);
    scene.run(0.2F);
    return scene["npc"].target != EntityId::none;
  };
  CHECK(notices({0, 0, 19}));
  CHECK_FALSE(notices({0, 0, 21}));
  CHECK(notices({9, 0, 10}));
  CHECK_FALSE(notices({11, 0, 10}));
  CHECK(notices({0, 0, -4}));
  CHECK_FALSE(notices({0, 0, -6}));
}

TEST_CASE("an NPC reacts to a new enemy only after its reaction time, and to no friend") {
  Scenario scene(doing("chase", "senses: {reaction: 1}"), yard(60, 60));
  scene.send({sim::SetActor{{.key = "friend"}, "wild", Vec3{0, 0, 3}}});
  scene.set_actor("player", {0, 0, 15});
  const float seconds = scene.run_until(3, [&] { return scene["npc"].target != EntityId::none; });
  CHECK(seconds > 1);
  CHECK(seconds <= 1.25F);
  CHECK(scene["npc"].target == scene["player"].id);
}

TEST_CASE("one who flees stops at its distance, and runs along a wall that is behind it") {
  Scenario scene(doing("{flee: {distance: 12}}"), yard(60, 60, {{{0, -3}, 60, 1}}));
  scene.set_actor("player", {0, 0, 2});
  scene.run(8);
  CHECK(gap_m(scene) >= 12);
  CHECK(gap_m(scene) < 13.5F);
  CHECK(scene["npc"].velocity == Vec2{});
}

TEST_CASE("move_to is done at its place, and fails where it cannot get") {
  Scenario scene(R"(
archetypes: {man: {brain: errand}}
spawns: [{archetype: man, key: npc, at: [0, 0, 0]}]
brains:
  errand:
    states:
      out:
        do: {move_to: {to: [10, 0, 0], speed: 2}}
        transitions: [{when: done and home_distance > 9.7, to: beyond}]
      beyond:
        do: {move_to: {to: [25, 0, 0]}}
        transitions: [{when: failed, to: back}]
      back:
        do: {move_to: {to: home, distance: 3}}
)",
                 yard(60, 20, {{{15, 0}, 1, 20}}));
  CHECK(scene.run_until(20, [&] { return scene["npc"].state == "beyond"; }) ==
        Approx(5.2).margin(0.2));
  CHECK(scene.run_until(20, [&] { return scene["npc"].state == "back"; }) < 3);
  scene.run(6);
  CHECK(scene["npc"].position.x == Approx(3).margin(0.2));
}

TEST_CASE("an order suspends the brain, and its end becomes the home unless told otherwise") {
  const bool keep_home = GENERATE(false, true);
  Scenario scene(doing("{wander: {radius: 3, pause: 0}}"), yard(60, 20));
  scene.run(2);
  scene.send({sim::Order{{.key = "npc"}, sim::MoveTo{{20, 0, 0}}, keep_home}});
  CHECK(scene.run_until(20, [&] { return scene.count(EventKind::order_done) == 1; }) < 8);
  CHECK(scene["npc"].position.x == Approx(20).margin(0.2));
  scene.run(15);
  CHECK(scene["npc"].position.x == Approx(keep_home ? 0 : 20).margin(3.2));
}

TEST_CASE("every order ends with exactly one event") {
  Scenario scene(doing("stand"), yard(60, 20));
  scene.set_actor("player", {10, 0, 0});
  scene.tick();
  const sim::Command follow{sim::Order{{.key = "npc"}, sim::Follow{{.key = "player"}}}};
  scene.order("npc", {-20, 0, 0});
  scene.send(follow);
  scene.run(5);
  CHECK(gap_m(scene) == Approx(1.8).margin(0.25));
  scene.send({sim::Order{{.key = "npc"}, sim::Stop{}}});
  scene.send(follow);
  scene.send({sim::Despawn{{.key = "player"}}});
  scene.tick();
  scene.order("npc", {-20, 0, 0});
  scene.send({sim::Despawn{{.key = "npc"}}});
  scene.tick();

  std::vector<std::pair<EventKind, Reason>> endings;
  for (const Event& event : scene.events()) {
    if (event.key == "npc") {
      endings.emplace_back(event.kind, event.reason);
    }
  }
  CHECK(endings == decltype(endings){{EventKind::order_replaced, Reason::none},
                                     {EventKind::order_replaced, Reason::none},
                                     {EventKind::order_done, Reason::none},
                                     {EventKind::order_failed, Reason::target_lost},
                                     {EventKind::order_failed, Reason::npc_gone},
                                     {EventKind::despawned, Reason::none}});
}

}  // namespace throng::test

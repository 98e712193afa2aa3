#include <fmt/core.h>

#include "core/trig.hpp"
#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace throng::test {

TEST_CASE("a walker keeps to its speed and acceleration, and stops at its goal without shaking") {
  const float speed = GENERATE(0.5F, 3.5F, 30.0F);
  const float acceleration = GENERATE(2.0F, 8.0F, 1000.0F);
  const int tick_rate = GENERATE(5, 20, 60);
  CAPTURE(speed, acceleration, tick_rate);
  Scenario scene(
      fmt::format("tick_rate: {}\narchetypes: {{runner: {{speed: {}, acceleration: {}}}}}",
                  tick_rate, speed, acceleration),
      yard(60, 10));
  scene.spawn("runner", "runner", {-20, 0, 0});
  scene.order("runner", {0, 0, 0});

  const auto rate = static_cast<float>(tick_rate);
  float x = -20;
  float last_speed = 0;
  float fastest = 0;
  float slowest = 0;
  float hardest = 0;
  // The time at full speed, with both ramps and a second to spare.
  scene.run(
      20 / speed + std::min(1.2F * speed / acceleration, 2.2F * std::sqrt(20 / acceleration)) + 1,
      [&] {
        const float now = (scene["runner"].position.x - x) * rate;
        x = scene["runner"].position.x;
        fastest = std::max(fastest, now);
        slowest = std::min(slowest, now);
        hardest = std::max(hardest, std::abs(now - last_speed) * rate);
        last_speed = now;
      });
  CHECK(fastest <= speed * 1.001F);
  CHECK(hardest <= acceleration * 1.02F);
  CHECK(slowest == 0);
  CHECK(last_speed == 0);
  CHECK(x <= 0.02F);
  CHECK(x >= -0.2F);
  CHECK(scene["runner"].yaw == Approx(90).margin(0.1));
  CHECK(scene.count(EventKind::order_done) == 1);
}

TEST_CASE("a fast walker brakes for a goal just round a corner") {
  Scenario scene("archetypes: {hound: {speed: 20}}", yard(120, 40, {{{-20, 10}, 80, 18}}));
  scene.spawn("hound", "hound", {-55, 0, -1});
  scene.order("hound", {21, 0, 5});
  float farthest_x = 0;
  const float seconds = scene.run_until(20, [&] {
    farthest_x = std::max(farthest_x, scene["hound"].position.x);
    return scene.count(EventKind::order_done) == 1;
  });
  CHECK(seconds < 10);
  CHECK(farthest_x < 23);
}

TEST_CASE("200 sent to one point come to rest round it") {
  const std::string from = GENERATE("at: [-30, 0, 0], radius: 10", "at: [0, 0, 0], radius: 38");
  CAPTURE(from);
  Scenario scene(
      fmt::format("archetypes: {{man: {{}}}}\nspawns: [{{archetype: man, count: 200, {}}}]", from),
      yard(90, 80));
  for (const Seen& npc : scene.everyone()) {
    scene.order(npc.id, {0, 0, 0});
  }
  CHECK(scene.run_until(60, [&] { return scene.count(EventKind::order_done) == 200; }) < 40);
  scene.run(20);
  const std::vector<Seen> before = scene.everyone();
  scene.run(1);
  Vec2 sum;
  float farthest_m = 0;
  float moved_m = 0;
  for (const Seen& npc : scene.everyone()) {
    sum = sum + flat(npc.position);
    farthest_m = std::max(farthest_m, length(flat(npc.position)));
    moved_m = std::max(moved_m, distance(npc.position, before[raw(npc.id) - 1].position));
  }
  // Packed as tightly as discs can be, they would reach 5.9 m.
  CHECK(farthest_m < 10);
  CHECK(length(sum) / 200 < 3.5F);
  CHECK(moved_m == 0);
  CHECK(closest_approach(before) > 0.9F);
}

TEST_CASE("a few who converge on a point from all sides do not circle it") {
  const int count = GENERATE(2, 3, 4, 5, 6, 8, 12, 20);
  CAPTURE(count);
  Scenario scene("archetypes: {man: {}}", yard(30, 30));
  for (int place = 0; place < count; ++place) {
    const float yaw = 360 * static_cast<float>(place) / static_cast<float>(count);
    scene.spawn(std::to_string(place), "man", at_height(direction_of(yaw) * 10, 0));
    scene.order(std::to_string(place), {});
  }
  CHECK(scene.run_until(60, [&] { return scene.count(EventKind::order_done) == count; }) < 8);
}

TEST_CASE("a free goal behind a big body is reached, and one under it is come up to") {
  const float goal_x = GENERATE(5.6F, 0.0F);
  Scenario scene("archetypes: {man: {}, giant: {radius: 5, speed: 0}}", yard(40, 40));
  scene.spawn("giant", "giant", {});
  scene.spawn("man", "man", {-15, 0, 0});
  scene.order("man", {goal_x, 0, 0});
  CHECK(scene.run_until(60, [&] { return scene.count(EventKind::order_done) == 1; }) < 15);
  CHECK(distance(scene["man"].position, {goal_x, 0, 0}) < (goal_x > 0 ? 0.7F : 6.1F));
}

TEST_CASE("a crowd sent to the end of a passage queues up and counts as arrived") {
  Scenario scene(
      "archetypes: {man: {}}\nspawns: [{archetype: man, count: 60, at: [-15, 0, 0], radius: 14}]",
      yard(60, 3));
  for (const Seen& npc : scene.everyone()) {
    scene.order(npc.id, {29, 0, 0});
  }
  CHECK(scene.run_until(90, [&] { return scene.count(EventKind::order_done) == 60; }) < 40);
}

TEST_CASE("a wanderer never passes its radius, even round walls and in a crush") {
  Scenario scene(R"(
archetypes: {rabbit: {brain: roamer, speed: 7, vars: {roam_radius: 5}}}
spawns: [{archetype: rabbit, count: 120, at: [0, 0, 0], radius: 7}]
)",
                 yard(40, 40, {{{3, 0}, 0.5F, 14}}));
  const std::vector<Seen> homes = scene.everyone();
  std::vector<float> farthest_m(homes.size());
  scene.run(60, [&] {
    for (const Seen& npc : scene.everyone()) {
      const std::size_t index = raw(npc.id) - 1;
      farthest_m[index] =
          std::max(farthest_m[index], distance(flat(npc.position), flat(homes[index].position)));
    }
  });
  CHECK(*std::max_element(farthest_m.begin(), farthest_m.end()) <= 5);
  CHECK(*std::min_element(farthest_m.begin(), farthest_m.end()) > 2.5F);
}

}  // namespace throng::test

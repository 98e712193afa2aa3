#include <fmt/core.h>

#include "core/random.hpp"
#include "core/trig.hpp"
#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace throng::test {
namespace {

const std::string bodies = R"(
archetypes:
  man: {}
  rat: {radius: 0.15}
  ogre: {radius: 2, speed: 2.5}
  statue: {speed: 0}
)";

/// 1.5 m wide between its walls, along X.
nav::Level passage() {
  return yard(30, 4, {{{0, 1.4F}, 30, 1.2F}, {{0, -1.4F}, 30, 1.2F}});
}

/// A wall along Z, with a gap at the origin.
nav::Level doorway(float door_m) {
  const float wall_m = 15 - door_m / 2;
  return yard(60, 30, {{{0, 15 - wall_m / 2}, 0.5F, wall_m}, {{0, wall_m / 2 - 15}, 0.5F, wall_m}});
}

/// Runs until `orders` are done, and returns the seconds and the closest approach.
std::pair<float, float> finish(Scenario& scene, int orders, float limit_s) {
  float closest = HUGE_VALF;
  const float seconds = scene.run_until(limit_s, [&] {
    closest = std::min(closest, closest_approach(scene.everyone()));
    return scene.count(EventKind::order_done) == orders;
  });
  return {seconds, closest};
}

void send_across(Scenario& scene, const std::string& archetype, Vec3 from, Vec3 to) {
  const std::string key = fmt::format("{} {}", from.x, from.z);
  scene.spawn(key, archetype, from);
  scene.order(key, to);
}

}  // namespace

TEST_CASE("two that meet head-on pass without touching, whatever their sizes") {
  const std::string other = GENERATE("man", "rat", "ogre");
  const int tick_rate = GENERATE(10, 20, 60);
  CAPTURE(other, tick_rate);
  Scenario scene(fmt::format("{}tick_rate: {}", bodies, tick_rate), yard(40, 30));
  send_across(scene, "man", {-10, 0, 0}, {10, 0, 0});
  send_across(scene, other, {10, 0, 0}, {-10, 0, 0});
  const auto [seconds, closest] = finish(scene, 2, 20);
  CHECK(seconds < (other == "ogre" ? 10 : 7));  // alone, 20 m takes 8.4 s and 6.2 s
  CHECK(closest > 0.95F);
}

TEST_CASE("two that meet in a passage one body wide squeeze past") {
  Scenario scene(bodies, passage());
  send_across(scene, "man", {-10, 0, 0}, {10, 0, 0});
  send_across(scene, "man", {10, 0, 0}, {-10, 0, 0});
  CHECK(finish(scene, 2, 30).first < 12);
}

TEST_CASE("a mover gets round one who stands, and does not shove it") {
  Scenario scene(bodies, yard(30, 30));
  scene.spawn("bystander", GENERATE("man", "ogre", "statue"), {0, 0, 0});
  send_across(scene, "man", {-10, 0, 0}, {10, 0, 0});
  const auto [seconds, closest] = finish(scene, 1, 20);
  CHECK(seconds < 8);
  CHECK(closest > 0.95F);
  CHECK(length(flat(scene["bystander"].position)) < 0.05F);
}

TEST_CASE("a mover gets round a row of standers who are shoulder to shoulder") {
  const std::string kind = GENERATE("man", "statue");
  CAPTURE(kind);
  Scenario scene(bodies, yard(30, 30));
  for (int place = -5; place <= 5; ++place) {
    scene.spawn(std::to_string(place), kind, {0, 0, 0.8F * static_cast<float>(place)});
  }
  send_across(scene, "man", {-10, 0, 0.3F}, {10, 0, 0.3F});
  const auto [seconds, closest] = finish(scene, 1, 30);
  CHECK(seconds < 12);
  CHECK(closest > 0.8F);
}

TEST_CASE("NPCs that are spawned on one spot separate and come to rest") {
  const int count = GENERATE(2, 30, 300);
  const float x = GENERATE(0.0F, 20000.0F);
  CAPTURE(count, x);
  nav::Level level;
  nav::add_floor(level, {{x, 0}, 40, 40}, 0);
  Scenario scene(
      fmt::format("{}spawns: [{{archetype: man, count: {}, at: [{}, 0, 0]}}]", bodies, count, x),
      level);
  scene.run(count > 100 ? 30 : 3);
  CHECK(closest_approach(scene.everyone()) > 0.9F);
  const std::vector<Seen> before = scene.everyone();
  scene.run(1);
  float moved_m = 0;
  for (int index = 0; index < count; ++index) {
    moved_m = std::max(moved_m, distance(before[index].position, scene.everyone()[index].position));
  }
  CHECK(moved_m < 0.05F);
}

TEST_CASE("two streams get through a doorway") {
  const float door_m = GENERATE(1.5F, 2.0F, 3.0F);
  CAPTURE(door_m);
  Scenario scene(bodies, doorway(door_m));
  for (int row = 0; row < 10; ++row) {
    for (int column = 0; column < 5; ++column) {
      const Vec3 offset{1.5F * static_cast<float>(column), 0, 1.5F * static_cast<float>(row) - 7};
      send_across(scene, "man", offset + Vec3{-14, 0, 0}, offset + Vec3{18, 0, 0});
      send_across(scene, "man", offset + Vec3{8, 0, 0}, offset + Vec3{-24, 0, 0});
    }
  }
  // A door passes about 1.5 people a second for each metre of its width.
  CHECK(finish(scene, 100, 120).first < 2 * (10 + 100 / (1.5F * door_m)));
  CHECK(scene.count(EventKind::stuck) == 0);
}

TEST_CASE("a ring of walkers swaps sides") {
  Scenario scene(bodies, yard(64, 64));
  for (int place = 0; place < 120; ++place) {
    const Vec3 from = at_height(direction_of(3.0F * static_cast<float>(place)) * 25, 0);
    send_across(scene, "man", from, from * -1);
  }
  CHECK(finish(scene, 120, 90).first < 25);  // alone, 50 m takes 14.7 s
}

TEST_CASE("NPCs on different floors ignore each other") {
  nav::Level level = yard(30, 10);
  nav::add_floor(level, {{}, 30, 10}, 2.2F);
  Scenario scene(bodies, level);
  send_across(scene, "man", {-10, 0, 0}, {10, 0, 0});
  send_across(scene, "man", {10, 2.2F, 0}, {-10, 2.2F, 0});
  float widest_m = 0;
  scene.run(7, [&] {
    for (const Seen& npc : scene.everyone()) {
      widest_m = std::max(widest_m, std::abs(npc.position.z));
    }
  });
  CHECK(widest_m == 0);
  CHECK(scene.count(EventKind::order_done) == 2);
  CHECK(scene["10 0"].position.y == Approx(2.2).margin(0.1));
}

TEST_CASE("one who is blocked for good reports that it is stuck, and its order fails") {
  Scenario scene(bodies, passage());
  scene.set_actor("player", {0, 0, 0});
  send_across(scene, "man", {-10, 0, 0}, {10, 0, 0});
  const float seconds =
      scene.run_until(40, [&] { return scene.count(EventKind::order_failed) == 1; });
  CHECK(seconds > 5);
  CHECK(seconds < 16);
  CHECK(scene.count(EventKind::stuck) == 1);
  CHECK(scene.events().back().reason == Reason::stuck);
  CHECK(scene["-10 0"].position.x < 0);
  CHECK(scene["player"].position == Vec3{});
}

TEST_CASE(
    "one who is blocked in a doorway, with room to pace about, still reports that it is stuck") {
  RandomStream random(1, EntityId::none, Tick{}, Purpose::test);
  for (int round = 0; round < 25; ++round) {
    Scenario scene(bodies, doorway(2));
    const Vec3 guard{0, 0, random.between(-0.3F, 0.3F)};
    scene.send({sim::SetActor{
        .actor = {.key = "guard"}, .position = guard, .radius = random.between(0.8F, 1.2F)}});
    send_across(scene, "man", {-10, 0, 0}, {random.between(2, 6), 0, random.between(-2, 2)});
    CAPTURE(round);
    CHECK(scene.run_until(60, [&] { return scene.count(EventKind::stuck) == 1; }) < 30);
  }
}

TEST_CASE("a mover shoulders its way into the middle of a standing crowd") {
  Scenario scene(bodies + "spawns: [{archetype: man, count: 600, at: [0, 0, 0], radius: 15}]",
                 yard(60, 40));
  send_across(scene, "man", {-25, 0, 0}, {0, 0, 0});
  CHECK(scene.run_until(60, [&] { return scene.count(EventKind::order_done) == 1; }) < 30);
  CHECK(length(scene["-25 0"].position) < 2);
}

TEST_CASE("a crowd sent to a point just beyond a doorway goes through it") {
  Scenario scene(bodies + "spawns: [{archetype: man, count: 100, at: [-15, 0, 0], radius: 10}]",
                 doorway(2));
  for (const Seen& npc : scene.everyone()) {
    scene.order(npc.id, {5, 0, 0});
  }
  CHECK(scene.run_until(120, [&] { return scene.count(EventKind::order_done) == 100; }) < 60);
  const std::vector<Seen> all = scene.everyone();
  CHECK(std::count_if(all.begin(), all.end(), [](const Seen& npc) { return npc.position.x > 0; }) >=
        75);
}

TEST_CASE("an actor with no radius is walked through") {
  Scenario scene(bodies, passage());
  scene.send({sim::SetActor{.actor = {.key = "ghost"}, .position = Vec3{}, .radius = 0.0F}});
  send_across(scene, "man", {-10, 0, 0}, {10, 0, 0});
  CHECK(finish(scene, 1, 20).first < 6.5F);
}

}  // namespace throng::test

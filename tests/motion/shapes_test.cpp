#include <cmath>

#include "core/trig.hpp"
#include "motion/duel.hpp"
#include "support/catch.hpp"

namespace throng::test {

TEST_CASE("an orbit's radius is within 1% after 10 minutes round a centre that moves") {
  const std::string body = GENERATE("speed: 6", "speed: 6, body: flyer");
  Scenario scene = start_duel({"{orbit: {radius: 5}}", {0, 0, 3}, body});
  float tick = 0;
  float worst_m = 0;
  play_duel(scene, 600, [&] {
    const float error_m =
        std::abs(distance(flat(scene["n"].position), flat(scene["p"].position)) - 5);
    worst_m = ++tick > 60 ? std::max(worst_m, error_m) : 0;
    scene.set_actor("p", {20 * sin_degrees(tick / 5), 0, 3 + tick / 500});
  });
  CHECK(scene["p"].position.z > 26);
  CHECK(worst_m < 0.05F);
}

TEST_CASE("a turned ellipse keeps the sum of its distances to its foci") {
  Scenario scene = start_duel(
      {"{orbit: {around: [0, 0, 0], radius: 10, cross_radius: 6, yaw: 30, phase: 90, turn: right}}",
       {0, 0, 40}});
  scene.run(4);
  const Vec2 focus = direction_of(30) * 8;
  for (const Seen& seen : play_duel(scene, 20)) {
    REQUIRE(distance(flat(seen.position), focus) + distance(flat(seen.position), focus * -1) ==
            Approx(20).margin(0.02));
    REQUIRE(cross(flat(seen.position), seen.velocity) < 0);
  }
}

TEST_CASE("orbiters spread evenly, also when one joins or dies") {
  Scenario scene(R"(
archetypes: {moon: {brain: moon, speed: 6}}
brains: {moon: {tree: {orbit: {around: [0, 0, 0], radius: 6}}}}
spawns: [{archetype: moon, count: 5, at: [6, 0, 0], radius: 2}]
)",
                 yard(40, 40));
  const auto check_spacing = [&](std::size_t count) {
    scene.run(15);
    std::vector<float> bearings;
    for (const Seen& seen : scene.everyone()) {
      bearings.push_back(yaw_of(flat(seen.position)));
    }
    std::sort(bearings.begin(), bearings.end());
    REQUIRE(bearings.size() == count);
    for (std::size_t place = 1; place < count; ++place) {
      CHECK(bearings[place] - bearings[place - 1] ==
            Approx(360.0 / static_cast<double>(count)).margin(0.5));
    }
  };
  check_spacing(5);
  scene.spawn("late", "moon", {-12, 0, 0});
  check_spacing(6);
  for (const std::uint64_t id : {1, 2, 3}) {
    scene.send({sim::Damage{{}, {EntityId{id}}, 1000}});
  }
  check_spacing(3);
}

TEST_CASE("a curve of t is followed as it is written") {
  Scenario scene = start_duel(
      {"{follow_curve: {offset: ['6 * sin(30 * t)', 0, '4 * sin(45 * t)'], seconds: 12}}",
       {0, 0, 40}});
  const std::vector<Seen> track = play_duel(scene, 20);
  REQUIRE(track.size() == 241);
  for (std::size_t tick = 1; tick <= 240; ++tick) {
    const double radians = static_cast<double>(tick) / 20 * M_PI / 180;
    REQUIRE(track[tick - 1].position.x == Approx(6 * std::sin(30 * radians)).margin(0.01));
    REQUIRE(track[tick - 1].position.z == Approx(4 * std::sin(45 * radians)).margin(0.01));
  }
}

TEST_CASE("a curve with a period goes round again") {
  Scenario scene =
      start_duel({"{follow_curve: {offset: ['min(t, 3 - t)', 0, 0], period: 3}}", {0, 0, 40}});
  const std::vector<Seen> track = play_duel(scene, 10);
  for (std::size_t tick = 1; tick <= 200; ++tick) {
    const double t = static_cast<double>(tick % 60) / 20;
    REQUIRE(track.at(tick - 1).position.x == Approx(std::min(t, 3 - t)).margin(0.01));
  }
}

TEST_CASE("a glide eases along its line, weaves across it, and ends on time") {
  Scenario scene = start_duel(
      {"{glide: {to: [0, 0, 16], seconds: 4, ease: in, weave: 2, waves: 1}}", {0, 0, 40}});
  const std::vector<Seen> track = play_duel(scene, 9);
  CHECK(track.size() == 81);
  CHECK(distance(flat(track[39].position), {2, 4}) < 0.01F);
  CHECK(bounds_of(track).low.x == Approx(-2).margin(0.02));
  CHECK(distance(flat(track.back().position), {0, 16}) < 0.01F);
}

TEST_CASE("root motion moves and turns a body from the way that it faced") {
  Scenario scene =
      start_duel({"[{face: [9, 0, 0]}, {root_motion: {keys: [[0, 0, 0, 0], [0.5, 0, 0, 3, 0], [1, "
                  "1, 0, 3, 45]], scale: 2}}]",
                  {0, 0, 40}});
  play_duel(scene, 5);
  CHECK(distance(flat(scene["n"].position), {6, -2}) < 0.01F);
  CHECK(scene["n"].yaw == Approx(135));
}

TEST_CASE("a patrol takes its stops once, round and round, or there and back") {
  const auto [mode, order] = GENERATE(table<std::string, std::string>(
      {{"once", "abc"}, {"loop", "abcabc"}, {"back_and_forth", "abcbab"}}));
  Scenario scene = start_duel({fmt::format("{{patrol: {{mode: {}, pause: 1, stops: [{{at: [4, 0, "
                                           "0], do: {{emit: a}}}}, {{at: [4, 0, 4], do: "
                                           "{{emit: b}}}}, {{at: [0, 0, 4], do: {{emit: c}}}}]}}}}",
                                           mode),
                               {0, 0, 40}});
  std::string visited;
  scene.run(20);
  for (const Event& event : scene.events()) {
    visited += event.name;
  }
  CHECK(visited.substr(0, 6) == order);
  CHECK(scene["n"].state == (mode == "once" ? "won" : "busy"));
}

TEST_CASE("every way of wandering keeps within its bounds, and gets about") {
  const std::string action = GENERATE("wander", "drift", "amble");
  const std::string body = GENERATE("speed: 4", "speed: 4, body: flyer");
  CAPTURE(action, body);
  Scenario scene = start_duel({.task = fmt::format("{{{}: {{radius: 9}}}}", action),
                               .player = {0, 0, 40},
                               .keys = body,
                               .level = yard(90, 90, {{{3, 3}, 4, 1}})});
  const std::vector<Seen> track = play_duel(scene, 200);
  int in_the_middle = 0;
  for (const Seen& seen : track) {
    REQUIRE(length(flat(seen.position)) <= 9);
    in_the_middle += length(flat(seen.position)) < 5.5F ? 1 : 0;
  }
  CHECK(std::min(bounds_of(track).size().x, bounds_of(track).size().z) > 12);
  CHECK(in_the_middle > static_cast<int>(track.size()) / 5);
}

TEST_CASE("a blend moves by the weighted mean, and a priority by what speed is left") {
  const auto velocity_of = [](const std::string& task) {
    Scenario scene = start_duel({task, {0, 0, 40}});
    scene.tick();
    return scene["n"].velocity;
  };
  CHECK(distance(velocity_of(
                     "{blend: [{weight: 2, seek: {to: [40, 0, 0]}}, {seek: {to: [0, 0, -40]}}]}"),
                 {4, -2}) < 0.01F);
  CHECK(
      distance(velocity_of(
                   "{prioritise: [{seek: {to: [40, 0, 0], speed: 5}}, {seek: {to: [0, 0, -40]}}]}"),
               {5, -1}) < 0.01F);
  CHECK_THROWS_WITH(velocity_of("{blend: [seek, chase]}"),
                    contains("'chase' needs the whole body"));
}

TEST_CASE("a stick drives an NPC along a wall, facing apart from its heading, for its time") {
  Scenario scene = start_duel({.task = "[{look_at: enemy}, stand]",
                               .player = {0, 0, -9},
                               .level = yard(90, 90, {{{0, 3}, 80, 1}})});
  scene.tick();
  scene.send({sim::Order{{.key = "n"}, sim::SteerBy{{0.5F, 0, 0}, 180, 5}}});
  scene.run(2);
  CHECK(scene["n"].velocity == Vec2{3, 0});
  CHECK(std::abs(scene["n"].yaw) == 180);
  CHECK(scene["n"].gait == GaitKind::walk);
  CHECK(scene["n"].look_at == scene["p"].id);
  scene.send({sim::Order{{.key = "n"}, sim::SteerBy{{9, 0, 1}, {}, 4}}});
  scene.run(1);
  CHECK(scene["n"].gait == GaitKind::run);
  CHECK(scene.run_until(9, [&] { return scene.count(EventKind::order_done) == 1; }) ==
        Approx(3.05));
  CHECK(scene["n"].position.z < 2.2F);
  CHECK(scene["n"].position.x > 25);
}

TEST_CASE("a flyer obeys an order over a wall, and attacks, with no mesh") {
  Scenario scene = start_duel({.task = "attack",
                               .player = {25, 0, 0},
                               .keys = "body: flyer, speed: 5",
                               .level = yard(60, 60, {{{5, 0}, 1, 60}})});
  scene.order("n", {12, 2, 0});
  const std::vector<Vec3> track = scene.track("n", 20);
  CHECK(scene.count(EventKind::order_done) == 1);
  CHECK(distance(track.back(), {12, 2, 0}) < 0.3F);
  for (const Vec3 point : track) {
    REQUIRE((std::abs(point.x - 5) > 0.5F || point.y >= 3.39F));
  }
  scene.run(6);
  CHECK(scene["p"].hp < 1000);
}

}  // namespace throng::test

#include <cmath>

#include "core/trig.hpp"
#include "motion/duel.hpp"
#include "support/catch.hpp"

namespace throng::test {

TEST_CASE("tightening homing hits a target that fixed blending circles") {
  const std::string body = GENERATE("speed: 6", "speed: 6, body: flyer");
  Scenario fixed = start_duel({"{seek: {by: blend, lag: 0.8}}", {5, 0, 0}, body});
  const std::vector<Seen> circling = play_duel(fixed, 30);
  CHECK(fixed["n"].state == "busy");
  CHECK(bounds_of(circling).high.x > 8);
  Scenario tight = start_duel({"{seek: {by: blend, lag: 0.8, near_lag: 0.02}}", {5, 0, 0}, body});
  play_duel(tight, 4);
  CHECK(tight["n"].state == "won");
}

TEST_CASE("a limited turn goes the short way round, on a circle of speed over rate") {
  // The target lies behind and to the right, across the seam at 180 degrees from where it heads.
  Scenario scene = start_duel({"{seek: {by: turn, turn_rate: 90}}", {-3, 0, -30}});
  const Bounds bounds = bounds_of(play_duel(scene, 20));
  const float radius_m = 6 / (90 * radians_per_degree);
  CHECK(bounds.high.z == Approx(radius_m).margin(0.1));
  CHECK(bounds.low.x == Approx(-2 * radius_m).margin(0.1));
  CHECK(scene["n"].state == "won");
}

TEST_CASE("an exponential approach halves the gap in each half-life") {
  Scenario scene = start_duel({"{seek: {to: [8, 0, 0], by: ease, half_life: 1}}", {0, 0, 40}});
  for (const float gap_m : {4.0F, 2.0F, 1.0F}) {
    scene.run(1);
    CHECK(8 - scene["n"].position.x == Approx(gap_m).epsilon(0.01));
  }
}

TEST_CASE("acceleration by axes overshoots by what its speed takes to brake") {
  Scenario scene =
      start_duel({"{forever: {seek: {to: [20, 0, 0], by: axes, acceleration: 4}}}", {0, 0, 40}});
  CHECK(bounds_of(play_duel(scene, 8)).high.x == Approx(20 + 6.0 * 6 / (2 * 4)).margin(0.4));
}

TEST_CASE("leading a runner meets it when the triangle says, and sooner than chasing") {
  const auto seconds_to_meet = [](const std::string& task) {
    Scenario scene = start_duel({task, {20, 0, 0}});
    float z = 0;
    return static_cast<float>(play_duel(scene, 20,
                                        [&] {
                                          scene.set_actor("p", {20, 0, z += 0.2F});
                                        })
                                  .size()) /
           20;
  };
  const float led_s = seconds_to_meet("{seek: {lead: 10}}");
  CHECK(led_s == Approx(20 / std::sqrt(6.0 * 6 - 4 * 4)).margin(0.3));
  CHECK(seconds_to_meet("seek") > led_s + 0.7F);
}

TEST_CASE("tracking keeps to its cap, strays by its noise, and holds its course beyond its lock") {
  Scenario scene = start_duel({"{seek: {noise: 8, speed: 3, lock_on: 25}}", {0, 0, 20}});
  float swerve_degrees = 0;
  for (const Seen& seen : play_duel(scene, 3)) {
    CHECK(length(seen.velocity) == Approx(3).margin(0.01));
    swerve_degrees = std::max(swerve_degrees, std::abs(yaw_of(seen.velocity)));
  }
  CHECK(swerve_degrees > 8);
  scene.set_actor("p", {-40, 0, 0});
  scene.tick();
  const Vec2 course = scene["n"].velocity;
  scene.run(2);
  CHECK(distance(scene["n"].velocity, course) < 1e-3F);
}

TEST_CASE("slowing and swerving give a player room") {
  Scenario slow = start_duel({"{seek: {slow_within: 8}}", {0, 0, 20}});
  slow.run_until(9, [&] { return slow["n"].position.z > 16; });
  CHECK(length(slow["n"].velocity) == Approx(3).margin(0.15));
  Scenario swerving = start_duel({"{seek: {swerve_within: 8}}", {0, 0, 20}});
  play_duel(swerving, 10);
  CHECK(distance(swerving["n"].position, {0, 0, 20}) == Approx(4).margin(0.4));
}

TEST_CASE("each motion takes the same way at any tick rate") {
  const std::string task =
      GENERATE("{seek: {by: blend}}", "{seek: {by: turn, turn_rate: 70}}",
               "{seek: {by: ease, half_life: 2}}", "{seek: {by: axes}}",
               "{orbit: {around: [0, 0, 5]}}", "{glide: {to: [9, 0, 0], seconds: 4, weave: 1}}",
               "{follow_curve: {offset: ['3 * sin(60 * t)', 0, t]}}",
               "{dash: {windup: 1, speed: 8, length: 30}}",
               "{root_motion: {keys: [[0, 0, 0, 0], [1, 1, 0, 2], [4, 0, 0, 6]]}}",
               "{leap: {height: 9}}", "{footwork: {move: figure_eight}}");
  CAPTURE(task);
  const auto end_at = [&](int rate) {
    Scenario scene = start_duel({task, {11, 0, 0}, "speed: 4", fmt::format("tick_rate: {}", rate)});
    scene.run(2);
    return scene["n"].position;
  };
  const Vec3 fine = end_at(100);
  CHECK(length(fine) > 0.9F);
  for (const int rate : {10, 30}) {
    // The side that a figure begins on is drawn by the tick.
    const Vec3 end = end_at(rate);
    CHECK(std::min(distance(end, fine), distance({end.x, end.y, -end.z}, fine)) < 0.3F);
  }
}

TEST_CASE("a sidestep after the launch escapes a dash, and standing still does not") {
  const bool dodges = GENERATE(false, true);
  Scenario scene = start_duel(
      {"{dash: {windup: 1, turn_rate: 120, length: 12, damage: 30, impulse: 100}}", {8, 0, 0}});
  const std::vector<Seen> track = play_duel(scene, 5, [&] {
    if (dodges && scene["n"].gait == GaitKind::dash) {
      scene.set_actor("p", {8, 0, std::min(scene["p"].position.z + 0.2F, 2.0F)});
    }
  });
  CHECK(track[4].gait == GaitKind::wind_up);
  CHECK(track[4].yaw == Approx(30));
  CHECK(scene["p"].hp == (dodges ? 1000 : 970));
  CHECK(scene["n"].state == (dodges ? "lost" : "won"));
  CHECK(scene.count(EventKind::pushed) == (dodges ? 0 : 1));
  CHECK(distance(flat(scene["n"].position), {dodges ? 12 : 7.2F, 0}) < 0.05F);
  // It stands for all of its recovery.
  CHECK(track[track.size() - 16].position == track.back().position);
}

TEST_CASE("a wall stops a dash, at any speed and angle") {
  const int speed = GENERATE(5, 200);
  const float slant = GENERATE(0.0F, 10.0F);
  Scenario scene = start_duel(
      {.task = fmt::format("{{dash: {{to: [{}, 0, 10], speed: {}, length: 40}}}}", slant, speed),
       .player = {0, 0, -30},
       .level = yard(90, 90, {{{0, 5.1F}, 80, 0.2F}})});
  play_duel(scene, 9);
  CHECK(scene["n"].position.z == Approx(4.4).margin(0.25));
  CHECK(scene["n"].position.x == Approx(0.44F * slant).margin(1));
}

TEST_CASE("a leap peaks at its height, takes the time of the fall, and lands on its place") {
  nav::Level level = yard(60, 60);
  nav::add_block(level, {{10, 0}, 6, 6}, 0, 2);
  Scenario scene = start_duel({"{leap: {to: [10, 2, 0], height: 3}}",
                               {0, 0, 20},
                               "speed: 6",
                               "tick_rate: 200\nphysics: {gravity: 20}",
                               level});
  const std::vector<Seen> track = play_duel(scene, 5);
  CHECK(bounds_of(track).high.y == Approx(scene["n"].position.y + 3).margin(0.002));
  CHECK(distance(flat(scene["n"].position), {10, 0}) < 1e-3F);
  CHECK(scene["n"].position.y == Approx(2).margin(0.11));
  const auto in_air = std::count_if(track.begin(), track.end(),
                                    [](const Seen& seen) { return seen.gait == GaitKind::leap; });
  CHECK(static_cast<double>(in_air) / 200 ==
        Approx(std::sqrt(2 * 5.0 / 20) + std::sqrt(2 * 3.0 / 20)).margin(0.015));
}

TEST_CASE("a leap at an angle peaks at a quarter of its length times the tangent") {
  const std::string body = GENERATE("speed: 6", "body: flyer");
  Scenario scene = start_duel(
      {"{leap: {to: 'position + [12, 0, 0]', angle: 45}}", {0, 0, 20}, body, "tick_rate: 100"});
  const float start_y = scene["n"].position.y;
  CHECK(bounds_of(play_duel(scene, 5)).high.y - start_y == Approx(3).margin(0.01));
  CHECK(scene["n"].position.x == Approx(12).margin(0.01));
}

TEST_CASE("a leap fails through a wall or to no ground, and lands even if it is interrupted") {
  const nav::Level level = yard(60, 60, {{{5, 0}, 1, 20}});
  for (const char* task : {"{leap: {to: [10, 0, 0], height: 1}}", "{leap: {to: [0, 0, 50]}}"}) {
    Scenario scene = start_duel({.task = task, .player = {0, 0, -20}, .level = level});
    CHECK(play_duel(scene, 1).back().state == "lost");
  }
  Scenario scene =
      start_duel({.task = "{timeout: {seconds: 0.3, do: {leap: {to: [10, 0, 0], height: 5}}}}",
                  .player = {0, 0, -20},
                  .level = level});
  scene.run(3);
  CHECK(scene["n"].position.x == 10);
  CHECK(scene["n"].gait == GaitKind::still);
}

TEST_CASE("one who flees passes up a dead end for open ground") {
  // A pocket 9 m deep lies straight away from the player.
  Scenario scene =
      start_duel({.task = "{flee: {distance: 25}}",
                  .player = {0, 0, -4},
                  .level = yard(90, 90, {{{0, 11}, 9, 1}, {{-4, 7}, 1, 8}, {{4, 7}, 1, 8}})});
  for (const Seen& seen : play_duel(scene, 9)) {
    REQUIRE_FALSE((std::abs(seen.position.x) < 4 && seen.position.z > 4 && seen.position.z < 11));
  }
  CHECK(scene["n"].state == "won");
}

TEST_CASE("one who evades leaves a runner's line, where one who flees stays near it") {
  const auto clearance_m = [](const std::string& task) {
    Scenario scene = start_duel({task, {0.5F, 0, -15}, "speed: 3"});
    float z = -15;
    play_duel(scene, 1.5F, [&] { scene.set_actor("p", {0.5F, 0, z += 0.4F}); });
    return std::abs(scene["n"].position.x - 0.5F);
  };
  CHECK(clearance_m("{elude: {distance: 30, lead: 5}}") >
        clearance_m("{flee: {distance: 30}}") + 1);
}

}  // namespace throng::test

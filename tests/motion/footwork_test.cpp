// The fighter starts 6 m from its target and faces +Z, so +X is its left. Its steps are 1, 2 and 4
// m.

#include "core/trig.hpp"
#include "motion/duel.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

constexpr Vec2 opponent{0, 6};

std::vector<Vec2> footsteps(const std::string& move) {
  Scenario scene =
      start_duel({"{footwork: {move: " + move + "}}", at_height(opponent, 0), "speed: 4"});
  std::vector<Vec2> points{{}};
  for (const Seen& seen : play_duel(scene, 20)) {
    points.push_back(flat(seen.position));
    REQUIRE(std::abs(wrap_degrees(seen.yaw - yaw_of(opponent - points.back()))) < 2);
  }
  REQUIRE(scene["n"].state == "won");
  return points;
}

/// By the shoelace formula, so a figure that crosses itself counts one loop against the other.
float enclosed_m2(std::span<const Vec2> points) {
  float twice = 0;
  for (std::size_t place = 1; place < points.size(); ++place) {
    twice += cross(points[place - 1], points[place]);
  }
  return twice / 2;
}

}  // namespace

TEST_CASE("each straight move of footwork goes its way, its distance and its speed") {
  const auto [move, end, speed_mps] =
      GENERATE(table<std::string, Vec2, float>({{"back_short", {0, -1}, 2},
                                                {"back_medium", {0, -2}, 2},
                                                {"back_far", {0, -4}, 4},
                                                {"in_short", {0, 1}, 2},
                                                {"in_medium", {0, 2}, 2},
                                                {"in_far", {0, 4}, 4},
                                                {"walk_left", {2, 0}, 2},
                                                {"walk_right", {-2, 0}, 2},
                                                {"run_left", {4, 0}, 4},
                                                {"run_right", {-4, 0}, 4},
                                                {"dodge_left", {1.414F, 1.414F}, 6},
                                                {"dodge_right", {-1.414F, 1.414F}, 6}}));
  CAPTURE(move);
  const std::vector<Vec2> points = footsteps(move);
  CHECK(distance(points.back(), end) < 0.03F);
  CHECK(distance(points[1], points[2]) * 20 == Approx(speed_mps).epsilon(0.01));
  for (const Vec2 point : points) {
    REQUIRE(distance(point, nearest_on_segment(point, {}, end)) < 0.03F);
  }
}

TEST_CASE("each circling move of footwork goes a third of the way round, on its own ring") {
  const auto [move, ring_m] = GENERATE(
      table<std::string, float>({{"circle_small", 3}, {"circle_medium", 5}, {"circle_wide", 8}}));
  const std::vector<Vec2> points = footsteps(move);
  CHECK(std::abs(yaw_of(points.back() - opponent)) == Approx(60).margin(0.5));
  for (const Vec2 point : points) {
    if (std::abs(yaw_of(point - opponent)) < 138) {
      REQUIRE(distance(point, opponent) == Approx(ring_m).epsilon(0.01));
    }
  }
}

TEST_CASE("the circle of footwork is one, and returns to its start") {
  const std::vector<Vec2> points = footsteps("circle");
  for (const Vec2 point : points) {
    REQUIRE(distance(point, {0, -1}) == Approx(1).margin(0.02));
  }
  CHECK(std::abs(enclosed_m2(points)) == Approx(3.14).margin(0.07));
}

TEST_CASE("the trapezoid of footwork has its four corners and its area") {
  const std::vector<Vec2> points = footsteps("trapezoid");
  for (const Vec2 corner : {Vec2{1, 0}, {2, -2}, {-2, -2}, {-1, 0}}) {
    CHECK(std::any_of(points.begin(), points.end(),
                      [&](Vec2 point) { return distance(point, corner) < 0.06F; }));
  }
  CHECK(std::abs(enclosed_m2(points)) == Approx((2 + 4) / 2.0 * 2).margin(0.05));
}

TEST_CASE("the figure of eight of footwork is two equal loops, turned opposite ways") {
  const std::vector<Vec2> points = footsteps("figure_eight");
  // Gerono's lemniscate of half-width 2 has lobes of 8/3 each.
  CHECK(std::abs(enclosed_m2(std::span(points).first(points.size() / 2))) ==
        Approx(8.0 / 3).margin(0.15));
  CHECK(enclosed_m2(points) == Approx(0).margin(0.05));
  CHECK(length(points.back()) < 0.03F);
}

TEST_CASE("the serpentine of footwork swings twice to each side as it advances") {
  const std::vector<Vec2> points = footsteps("serpentine");
  for (const Vec2 point : points) {
    REQUIRE(std::abs(point.x) == Approx(std::abs(sin_degrees(180 * point.z))).margin(0.05));
  }
  CHECK(distance(points.back(), {0, 4}) < 0.03F);
}

TEST_CASE(
    "an archetype chains its moves in order with its own rhythm, and skips one that is blocked") {
  Scenario scene = start_duel({.task = "footwork",
                               .player = at_height(opponent, 0),
                               .keys = "speed: 4, footwork: {moves: [walk_left, back_far, "
                                       "in_short], steps: [1.5, 3, 5], pause: 1}",
                               .level = yard(90, 90, {{{2, 0}, 1, 3}})});
  scene.run(1.6F);
  CHECK(distance(flat(scene["n"].position), {0, -5}) < 0.03F);
  scene.run(0.6F);
  CHECK(distance(flat(scene["n"].position), {0, -5}) < 0.03F);
  scene.run(1);
  CHECK(distance(flat(scene["n"].position), {0, -3.5F}) < 0.03F);
}

TEST_CASE("weighted footwork takes its moves in proportion, and keeps its distances") {
  Scenario scene = start_duel({"footwork", at_height(opponent, 0),
                               "speed: 8, footwork: {moves: {walk_left: 3, walk_right: 1, in_far: "
                               "1}, pause: 0, nearest: 3, farthest: 7}"});
  std::array<float, 2> sideways_m{};
  for (const Seen& seen : play_duel(scene, 200)) {
    const Vec2 facing = opponent - flat(seen.position);
    const float left_m = cross(facing, seen.velocity) / length(facing) / 20;
    sideways_m.at(left_m > 0 ? 0 : 1) += std::abs(left_m);
    REQUIRE(length(facing) > 2.95F);
    REQUIRE(length(facing) < 7.5F);
  }
  CHECK(sideways_m[0] / sideways_m[1] == Approx(3).margin(0.9));
}

}  // namespace throng::test

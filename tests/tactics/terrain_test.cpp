// The analysis of a level, and the queries that pick places on it.

#include <set>

#include "support/catch.hpp"
#include "tactics/reading.hpp"

namespace throng::test {
namespace {

/// A wall along z = 0 with a doorway at x = 1, a parapet at (-20, -21) and a mound at (21, -21).
nav::Level training_ground() {
  nav::Level level = yard(80, 80, {{{-20.25F, 0}, 39.5F, 1}, {{21.25F, 0}, 37.5F, 1}});
  nav::add_block(level, {{-20, -21.8F}, 8, 0.4F}, 0, 1.1F);
  nav::add_block(level, {{21, -21}, 6, 6}, 0, 3);
  nav::add_ramp(level, {{21, -28}, 4, 8}, 0, 3);
  return level;
}

std::string seekers(const std::string& query, int count, const std::string& more = "") {
  return more +
         "\narchetypes: {man: {brain: seeker}}\nbrains: {seeker: {states: {seek: {do: "
         "{take_position: " +
         query +
         "}, transitions: [{when: done, to: there}, {when: failed, to: none}]}, there: {}, none: "
         "{}}}}\n"
         "spawns: [{archetype: man, at: [0, 0, -15], radius: 3, count: " +
         std::to_string(count) + "}]";
}

}  // namespace

TEST_CASE("expressions read height, cover, exposure and chokepoints") {
  Scenario world("archetypes: {man: {}}\nspawns: [{archetype: man, key: man, at: [0, 0, 20]}]",
                 training_ground());
  for (const char* claim :
       {"height_advantage(position) == 0", "abs(height_advantage(point(21, 3, -21)) - 3) < 0.3",
        "cover(point(-21, 0, -21), point(-21, 0, -35)) == 1",
        "cover(point(-21, 0, -21), point(-21, 0, -5)) == 0", "cover(position, point(0, 0, 0)) == 0",
        "exposure(point(-15, 0, 31)) == 1", "abs(exposure(point(-21, 0, 1.5)) - 0.55) < 0.1",
        "abs(chokepoint(point(1, 0, 0.5)) - (1 - 3 / 8)) < 0.15",
        "chokepoint(position) == 0 and chokepoint(point(-21, 0, 1.5)) == 0",
        "in_sight(point(1, 0, 9), point(1, 0, -9))",
        "not in_sight(point(9, 0, 9), point(9, 0, -9))", "exposure(nowhere) == 0"}) {
    CAPTURE(claim);
    CHECK(holds_for(world, "man", claim));
  }
}

TEST_CASE("the analysis finds points for each of its tags") {
  const auto taken = [](const std::string& query) {
    Scenario world(seekers(query, 1), training_ground());
    world.run(20);
    CHECK(world.everyone()[0].state == "there");
    return world.everyone()[0].position;
  };
  CHECK(distance(taken("{tag: sniper, radius: 50}"), {21, 3, -22}) < 5);
  CHECK(distance(taken("{tag: chokepoint, radius: 50}"), {1, 0, 0}) < 2.5F);
  CHECK(
      distance(
          taken(
              R"y({tag: cover, radius: 50, where: "cover(spot, point(-20, 0, -39)) > 0 and in_sight(spot, point(-20, 0, -39))"})y"),
          {-20, 0, -21}) < 5);
  CHECK(distance(taken("{tag: rally}"), {0, 0, -15}) < 15);
}

TEST_CASE("no two NPCs take one point, and one that is left can be taken again") {
  Scenario world(seekers("{tag: post, radius: 40}", 4,
                         "points: [{at: [-9, 0, -9], tags: post}, {at: [9, 0, -9], tags: post}, "
                         "{at: [9, 0, 9], tags: post}, {at: [-9, 0, 9], tags: other}]"),
                 training_ground());
  world.run(15);
  CHECK(world.census() == std::map<std::string, int>{{"none", 1}, {"there", 3}});
  CHECK(closest_approach(world.everyone()) > 3);
  world.spawn("late", "man", {0, 0, -15});
  world.run(1);
  CHECK(world["late"].state == "none");
  const Seen first = world.everyone()[0];
  world.order(first.id, {-30, 0, -30});
  world.run(5);
  world.spawn("later", "man", {0, 0, -15});
  world.run(15);
  CHECK(distance(world["later"].position, first.position) < 1);
}

TEST_CASE("one who is ordered away on its way to a point gives that up") {
  Scenario world(seekers("{tag: post, radius: 40}", 1, "points: [{at: [30, 0, -9], tags: post}]"),
                 training_ground());
  world.run(1);
  world.order(world.everyone()[0].id, {-35, 0, 35});
  world.spawn("other", "man", {0, 0, -15});
  world.run(12);
  CHECK(distance(world["other"].position, {30, 0, -9}) < 1);
}

TEST_CASE("a ring's candidates are filtered, scored and kept apart") {
  Scenario world(
      seekers(
          R"({from: ring, around: [0, 0, -15], radius: 8, spacing: 3, where: "spot.x > 0", score: spot.z})",
          3),
      training_ground());
  world.run(10);
  for (const Seen& man : world.everyone()) {
    CHECK(distance(man.position, {0, 0, -15}) == Approx(8).margin(0.5));
    CHECK(man.position.x > 0);
    CHECK(man.position.z > -13);
  }
  CHECK(closest_approach(world.everyone()) > 2);
}

TEST_CASE("queries wait their turn within the budget, and all are answered") {
  Scenario world(
      seekers("{from: ground, radius: 20, score: -spot.z}", 20, "tactics: {work_per_second: 4000}"),
      training_ground());
  world.run(1);
  const std::vector<Seen> early = world.everyone();
  CHECK(std::count_if(early.begin(), early.end(), [](const Seen& man) {
          return length(man.velocity) > 1;
        }) == Approx(4).margin(3));
  world.run(25);
  CHECK(world.census()["there"] == 20);
}

}  // namespace throng::test

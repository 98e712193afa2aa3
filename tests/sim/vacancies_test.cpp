#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace throng::test {
namespace {

/// Between the NPCs of rows that follow one another.
float mean_gap_m(const Scenario& world) {
  const std::vector<Seen> all = world.everyone();
  float sum_m = 0;
  for (std::size_t place = 1; place < all.size(); ++place) {
    sum_m += distance(all[place - 1].position, all[place].position);
  }
  return sum_m / static_cast<float>(all.size() - 1);
}

}  // namespace

TEST_CASE("in a large world, neighbours still have neighbouring rows after all have respawned") {
  constexpr float side_m = 300;
  Scenario world(
      "archetypes: {hare: {hp: 1}}\nspawns: [{archetype: hare, count: 3000, respawn: 0.5}]",
      yard(side_m, side_m));
  const std::vector<Seen> first = world.everyone();
  constexpr std::size_t waves = 10;
  for (std::size_t wave = 0; wave < waves; ++wave) {
    for (std::size_t place = wave; place < first.size(); place += waves) {
      world.send({sim::Damage{.target = {first[place].id}, .amount = 1}});
    }
    world.run(0.6F);
  }
  REQUIRE(world.count(EventKind::spawned) == 3000);
  // Two random points of a square are 0.52 of its side apart.
  CHECK(mean_gap_m(world) < 0.2F * side_m);
}

}  // namespace throng::test

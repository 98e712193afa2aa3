#include "support/realm.hpp"

#include "replay/rejoin.hpp"
#include "support/catch.hpp"

namespace throng::test {

// Its twin neither dozes nor uses the kernels for plain walkers, so this holds those to the bit.
TEST_CASE("the benchmark's zone is as busy as it claims, takes every command, and rejoins") {
  // It has squads for two jobs, and so many rows that they are given out by place.
  const Realm realm(3500);
  replay::RejoiningSimulation simulation(realm.content());
  const auto view = [&] { return simulation.original().report().worlds[0].view; };
  int refused = 0;
  for (int tick = 0; tick < 300; ++tick) {
    const std::vector<sim::Command> commands = realm.commands(*view());
    for (const sim::CommandResult& result : simulation.step(commands).results) {
      refused += result.refusal.empty() ? 0 : 1;
    }
  }
  CHECK(refused == 0);
  const Census census = realm.census(*view());
  CHECK(census.awake == 1);
  CHECK(census.machines == Approx(0.6).margin(0.02));
  CHECK(census.trees == Approx(0.3).margin(0.02));
  CHECK(census.planners == Approx(0.05).margin(0.01));
  CHECK(census.in_squads == Approx(0.05).margin(0.01));
  CHECK(census.moving >= 0.5);
  CHECK(census.fighting >= 0.08);
}

}  // namespace throng::test

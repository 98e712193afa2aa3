#include <fmt/core.h>

#include <set>

#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace throng::test {

TEST_CASE("a mob from one side surrounds its victim, waits in rings, and comes to rest unstacked") {
  const int count = GENERATE(8, 25, 150);
  CAPTURE(count);
  Scenario scene(fmt::format(R"(
factions: {{wild: {{hostile: players}}}}
archetypes: {{rat: {{faction: wild, brain: melee, vars: {{aggro_radius: 50}}}}}}
spawns: [{{archetype: rat, count: {}, at: [0, 0, -20], radius: 9}}]
)",
                             count),
                 yard(80, 80));
  scene.set_actor("p", {});
  scene.run(28);
  const std::size_t before = scene.events().size();
  scene.run(2);
  std::set<EntityId> strikers;
  for (const Event& event : std::span(scene.events()).subspan(before)) {
    if (event.kind == EventKind::hit) {
      strikers.insert(event.source);
    }
  }
  // Eight of 1 m fit round a ring of 1.4 m, if they are packed.
  CHECK(strikers.size() >= 7);
  const std::vector<Seen> all = scene.everyone();
  CHECK(closest_approach(all) > 0.9F);
  CHECK(std::count_if(all.begin(), all.end(),
                      [](const Seen& seen) { return length(seen.velocity) > 0.3F; }) <= count / 20);
  CHECK(std::count_if(all.begin(), all.end(),
                      [](const Seen& seen) { return seen.position.z > 0.5F; }) >= 2);
}

TEST_CASE("a chaser lands its blows on one who runs a little slower") {
  Scenario scene(R"(
factions: {wild: {hostile: players}}
archetypes: {wolf: {faction: wild, brain: melee, speed: 5, leash: 200}}
spawns: [{archetype: wolf, count: 3, at: [0, 0, -48], radius: 1}]
)",
                 yard(20, 110));
  float z = -44;
  scene.run(20, [&] { scene.set_actor("p", {0, 0, z += 4.0F / 20}); });
  CHECK(scene.count(EventKind::hit) >= 20);
}

}  // namespace throng::test

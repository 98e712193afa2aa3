#include <set>

#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace throng::test {

TEST_CASE("a death says who struck first and who did how much, and leaves a corpse for its time") {
  Scenario scene(R"(
archetypes: {ox: {corpse: 9}, dog: {}}
spawns: [{archetype: ox, key: ox, at: [0, 0, 0], corpse: 2, respawn: 1}]
)",
                 yard(20, 20));
  const sim::EntityRef ox{.key = "ox"};
  const sim::EntityRef hunter{.key = "hunter"};
  const sim::EntityRef dog{.key = "dog"};
  const EntityId first_ox = scene["ox"].id;
  scene.set_actor("hunter", {-4, 0, 0});
  scene.send(
      {sim::Spawn{.key = "dog", .archetype = "dog", .position = Vec3{0, 0, 3}, .owner = hunter}});
  for (const sim::Damage& blow :
       {sim::Damage{dog, ox, 5}, {hunter, ox, 30}, {{}, ox, 10}, {dog, ox, 5}, {hunter, ox, 500}}) {
    scene.send({blow});
  }
  scene.tick();
  const Event death = scene.events().back();
  REQUIRE(death.kind == EventKind::died);
  CHECK(death.shares == std::vector<Share>{{scene["dog"].id, scene["hunter"].id, 10},
                                           {scene["hunter"].id, EntityId::none, 80}});
  CHECK(distance(death.direction, {1, 0, 0}) < 0.01F);
  CHECK(death.impulse.x == Approx(1000).margin(1));

  const auto corpses = [&] {
    const auto kinds = scene.view().entities.kind.values();
    return std::count(kinds.begin(), kinds.end(), EntityKind::corpse);
  };
  scene.run(1.5F);
  CHECK(corpses() == 1);
  CHECK(scene.view().npcs == 2);
  CHECK_THAT(scene.attempt({sim::Damage{hunter, {first_ox}, 5}}), contains("no living entity"));
  CHECK(scene["ox"].hp == 100);
  scene.run(0.5F);
  CHECK(corpses() == 0);
  CHECK(scene.events().back().entity == first_ox);

  const EntityId second_ox = scene["ox"].id;
  CHECK(scene.attempt({sim::Kill{ox}}).empty());
  CHECK(scene.attempt({sim::Despawn{{second_ox}}}).empty());
  CHECK(corpses() == 0);
}

TEST_CASE("a pool keeps to its cap and its spawns' counts, and draws by weight") {
  Scenario scene(R"(
archetypes: {wolf: {hp: 1}, alpha: {hp: 2}, ghost: {hp: 3}}
pools: {den: {cap: 4}}
spawns:
  - {archetype: wolf, pool: den, count: 4, weight: 3, respawn: 0}
  - {archetype: alpha, pool: den, count: 4, weight: 1, respawn: 0}
  - {archetype: ghost, pool: den, key: ghost, weight: 1000, respawn: 0}
)",
                 yard(20, 20));
  std::map<float, int> born;
  for (int round = 0; round < 400; ++round) {
    const std::vector<Seen> all = scene.everyone();
    REQUIRE(all.size() == 4);
    for (const Seen& seen : all) {
      ++born[seen.hp];
      scene.send({sim::Kill{{seen.id}}});
    }
    scene.tick();
  }
  CHECK(born[3] == 400);
  CHECK(born[1] == Approx(900).margin(50));
}

TEST_CASE("respawns spread over their range") {
  Scenario scene("archetypes: {rat: {}}\nspawns: [{archetype: rat, count: 200, respawn: [2, 4]}]",
                 yard(60, 60));
  for (const Seen& seen : scene.everyone()) {
    scene.send({sim::Kill{{seen.id}}});
  }
  scene.run(2);
  CHECK(scene.view().npcs == 0);
  scene.run(1);
  CHECK(scene.view().npcs == Approx(100).margin(25));
  scene.run(1.1F);
  CHECK(scene.view().npcs == 200);
}

TEST_CASE("a patroller walks its spawn's route, round and round") {
  Scenario scene(R"(
archetypes: {guard: {brain: patroller}}
spawns: [{archetype: guard, key: g, at: [0, 0, 0], route: [[8, 0, 0], [8, 0, 8], [-3, 0, 8]]}]
)",
                 yard(30, 30));
  for (const Vec3 stop : {Vec3{8, 0, 0}, {8, 0, 8}, {-3, 0, 8}, {8, 0, 0}}) {
    CHECK(scene.run_until(10, [&] { return distance(scene["g"].position, stop) < 0.3F; }) < 10);
  }
}

}  // namespace throng::test

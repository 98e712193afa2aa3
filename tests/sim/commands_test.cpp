#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace throng::test {
namespace {

using namespace sim;

const std::string small_world = R"(
archetypes: {man: {hp: 50}}
spawns: [{archetype: man, key: tom, at: [3, 0, 0], respawn: 2}]
)";

const EntityRef tom{.key = "tom"};
const EntityRef player{.key = "player"};

}  // namespace

TEST_CASE("setActor patches only the fields that it has") {
  Scenario scene(small_world, yard(20, 20));
  scene.send({SetActor{.actor = player, .position = Vec3{1, 2, 3}, .yaw = 450.0F, .hp = 30.0F}});
  scene.tick();
  scene.send({SetActor{.actor = {scene["player"].id}, .radius = 1.0F}});
  scene.tick();
  CHECK(scene["player"].position == Vec3{1, 2, 3});
  CHECK(scene["player"].yaw == 90);
  CHECK(scene["player"].hp == 30);
  CHECK(scene["player"].radius == 1);
}

TEST_CASE("a spawn with a count spreads over its radius, with consecutive ids") {
  Scenario scene(small_world, yard(40, 40));
  scene.send(
      {Spawn{.archetype = "man", .position = Vec3{-8, 50, 0}, .count = 40U, .radius = 6.0F}});
  scene.tick();
  const std::vector<Seen> all = scene.everyone();
  REQUIRE(all.size() == 41);
  CHECK(all.back().id == EntityId{41});
  const auto within = [&](float radius_m) {
    return std::count_if(all.begin(), all.end(), [&](const Seen& seen) {
      return distance(seen.position, {-8, 0, 0}) < radius_m;
    });
  };
  CHECK(within(6.2F) == 40);
  CHECK(within(3) < 20);
}

TEST_CASE("a respawn keeps its key and gets a new id, so a late hit by id misses it") {
  Scenario scene(small_world, yard(20, 20));
  const EntityId first = scene["tom"].id;
  scene.set_actor("player", {});
  scene.send({Damage{player, tom, 30.0F}});
  scene.send({Damage{tom, player, 1e9F}});
  scene.tick();
  CHECK(scene["tom"].hp == 20);
  scene.send({Damage{player, tom, 30.0F}});
  scene.send({Damage{std::nullopt, tom, 30.0F}});
  scene.tick();
  CHECK(scene.count(EventKind::died) == 1);
  CHECK(scene.events().back().source == scene["player"].id);
  CHECK(scene.run_until(5, [&] { return scene.view().npcs == 1; }) == 2);
  CHECK(scene["tom"].id > first);
  CHECK(scene["tom"].hp == 50);
  CHECK_THAT(scene.attempt({Damage{player, {first}, 1.0F}}),
             contains("no living entity has the id 1"));
}

TEST_CASE("a respawn waits while another has its key") {
  Scenario scene(small_world, yard(20, 20));
  scene.attempt({Damage{std::nullopt, tom, 99.0F}});
  scene.set_actor("tom", {});
  scene.run(4);
  CHECK(scene.view().npcs == 0);
  scene.attempt({Despawn{tom}});
  CHECK(scene.view().npcs == 1);
}

TEST_CASE("among hundreds of names, a refusal offers a near one without trying them all") {
  std::string world = "archetypes:\n  wolf: {}\n  golfer: {}\n";
  for (int number = 0; number < 300; ++number) {
    world += "  rat" + std::to_string(number) + ": {}\n";
  }
  Scenario scene(world, yard(20, 20));
  const auto refusal_of = [&](const char* archetype) {
    return scene.attempt({Spawn{{}, archetype, Vec3{1, 0, 1}}});
  };
  CHECK_THAT(refusal_of("wolv"), contains("did you mean 'wolf'?"));
  CHECK_THAT(refusal_of("golfers"), contains("did you mean 'golfer'?"));
  CHECK_THAT(refusal_of("zolfer"), !contains("golfer"));
}

TEST_CASE("a bad command is refused with its reason, and changes nothing") {
  const Vec3 here{1, 0, 1};
  const std::vector<std::pair<Command, std::string>> cases{
      {{}, "empty"},
      {{Despawn{tom}, "cave"}, "no instance named 'cave'"},
      {{Despawn{}}, "needs an id or a key"},
      {{Despawn{{EntityId{1}, "player"}}}, "is not that of the key"},
      {{SetActor{{.key = "new"}}}, "needs a position"},
      {{SetActor{{.key = ""}, {}, here}}, "1 to 128 bytes"},
      {{SetActor{{.key = std::string(129, 'k')}, {}, here}}, "1 to 128 bytes"},
      {{SetActor{{.key = "new"}, "orcs", here}}, "no faction named 'orcs'"},
      {{SetActor{player, {}, Vec3{NAN, 0, 0}}}, "position is (nan, 0, 0)"},
      {{SetActor{player, {}, here, HUGE_VALF}}, "yaw is inf"},
      {{SetActor{tom, {}, here}}, "no actor to set"},
      {{Spawn{{}, "men", here}}, "did you mean 'man'?"},
      {{Spawn{{}, "man"}}, "needs a position"},
      {{Spawn{{}, "man", Vec3{40, 0, 0}}}, "no walkable ground near x 40, z 0; the nearest is at"},
      {{Spawn{{}, "man", Vec3{80, 0, 0}}}, "no walkable ground near x 80, z 0; none is within 32"},
      {{Spawn{"tom", "man", here}}, "already has the key 'tom'"},
      {{Spawn{"new", "man", here, 2U}}, "cannot go with a count"},
      {{Spawn{{}, "man", here, 0xFFFFFFFFU}}, "limit of 4000000"},
      {{Order{tom}}, "needs one of"},
      {{Order{tom, MoveTo{{0, -HUGE_VALF, 0}}}}, "moveTo is (0, -inf, 0)"},
      {{Order{tom, Follow{tom}}}, "cannot follow itself"},
      {{Order{player, Stop{}}}, "takes no orders"},
      {{Damage{player, tom}}, "needs an amount"},
      {{Damage{player, tom, -1.0F}}, "amount is -1"},
  };
  Scenario scene(small_world, yard(20, 20));
  Scenario undisturbed(small_world, yard(20, 20));
  for (Scenario* each : {&scene, &undisturbed}) {
    each->set_actor("player", {});
    each->order("tom", {-8, 0, 8});
    each->tick();
  }
  for (const auto& [command, reason] : cases) {
    CHECK_THAT(scene.attempt(command), contains(reason));
    undisturbed.tick();
    CHECK(scene.simulation().report().hash == undisturbed.simulation().report().hash);
  }
  CHECK(scene.events() == undisturbed.events());
}

TEST_CASE("a view that is held does not change") {
  Scenario scene(small_world, yard(20, 20));
  scene.order("tom", {-8, 0, 0});
  const std::shared_ptr<const View> held = scene.simulation().report().worlds[0].view;
  scene.run(2);
  CHECK(held->tick == Tick{0});
  CHECK(held->entities.position[0].x == 3);
  CHECK(scene["tom"].position.x < 0);
}

}  // namespace throng::test

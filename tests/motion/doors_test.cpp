// A world that changes: doors and obstacles, and what they do to paths and to sight.

#include <fmt/core.h>

#include "core/random.hpp"
#include "nav/baking/map_file.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"
#include "support/scenario.hpp"

namespace throng::test {
namespace {

/// A wall along x = 0, with doorways 3 m wide at z = 0 and z = 15.
nav::Level two_rooms() {
  return yard(60, 40, {{{0, -10.75F}, 1, 18.5F}, {{0, 7.5F}, 1, 12}, {{0, 18.25F}, 1, 3.5F}});
}

const std::string doors = R"(
doors:
  near: {at: [0, 0, 0], size: [0.2, 3, 3], open: true}
  far: {at: [0, 0, 15], size: [0.2, 3, 3], open: true}
waypoints:
  west: {at: [-15, 0, 0], to: [east, west-far]}
  east: {at: [15, 0, 0], to: [east-far]}
  west-far: {at: [-5, 0, 15], to: [east-far]}
  east-far: {at: [5, 0, 15]}
factions: {wild: {hostile: [players]}}
brains:
  watch:
    states:
      calm: {transitions: [{when: enemy and enemy.visible, to: alert}]}
      alert: {transitions: [{when: not enemy.visible, to: calm}]}
)";

Scenario make_scene(const std::string& navigation = "navmesh") {
  return Scenario(
      doors + fmt::format(
                  "archetypes: {{man: {{navigation: {}}}, guard: {{brain: watch, faction: wild}}}}",
                  navigation),
      two_rooms());
}

sim::Command set_door(const std::string& key, bool open) {
  return {sim::SetDoor{key, open}};
}

sim::Command set_box(const std::string& key, Vec3 position, Vec3 size, float yaw = 0) {
  return {sim::SetObstacle{key, {position, size, yaw}}};
}

}  // namespace

TEST_CASE("a door that is shut mid-route causes a detour, on every representation") {
  Scenario scene = make_scene(GENERATE("navmesh", "grid", "visibility", "waypoints"));
  scene.spawn("man", "man", {-20, 0, 0});
  scene.order("man", {20, 0, 0});
  scene.run(2);
  CHECK(std::abs(scene["man"].position.z) < 0.6F);
  scene.send(set_door("near", false));
  const std::vector<Vec3> track = scene.track("man", 40);
  CHECK(scene.count(EventKind::order_done) == 1);
  CHECK(nearest_pass(track, {0, 0, 15}) < 1.5F);
  CHECK(nearest_pass(track, {0, 0, 0}) > 4);
}

TEST_CASE("with every door shut mid-route, an order fails as unreachable") {
  Scenario scene = make_scene(GENERATE("navmesh", "grid", "visibility", "waypoints"));
  scene.spawn("man", "man", {-20, 0, 0});
  scene.order("man", {20, 0, 0});
  scene.run(2);
  scene.send(set_door("near", false));
  scene.send(set_door("far", false));
  scene.run(0.25F);
  CHECK(scene.events().back().reason == Reason::no_path);
}

TEST_CASE("a door that opens is used by one who was going round, and by one who had no way") {
  Scenario scene = make_scene();
  scene.send(set_door("near", false));
  scene.send(set_door("far", GENERATE(true, false)));
  scene.run(0.5F);
  scene.spawn("man", "man", {-20, 0, 0});
  scene.order("man", {10, 0, 0});
  scene.run(1);
  scene.send(set_door("near", true));
  CHECK(nearest_pass(scene.track("man", 40), {0, 0, 0}) < 1.5F);
  CHECK(scene.count(EventKind::order_done) == 1);
}

TEST_CASE("nobody is left inside an obstacle, or put through the wall behind it") {
  Scenario scene(doors +
                     "archetypes: {man: {}, statue: {speed: 0}}\nspawns: [{archetype: man, count: "
                     "30, at: [-3, 0, -10], radius: 2},"
                     " {archetype: statue, at: [-1.2, 0, -10]}]",
                 two_rooms());
  scene.send(set_box("cart", {-4.5F, 0, -10}, {8, 2, 12}));
  scene.run(0.15F);
  for (const Seen& npc : scene.everyone()) {
    CHECK(npc.position.x < 0);
    CHECK((npc.position.x < -8.8F || std::abs(npc.position.z + 10) > 6.3F));
  }
}

TEST_CASE("a goal that an obstacle covers is reached from beside it, unless that is far") {
  Scenario scene = make_scene();
  const float side_m = GENERATE(1.0F, 12.0F);
  scene.spawn("man", "man", {-28, 0, -10});
  scene.order("man", {-12, 0, -10});
  scene.run(1);
  scene.send(set_box("cart", {-12, 0, -10}, {side_m, 2, side_m}));
  scene.track("man", 20);
  CHECK(scene.events().back().kind ==
        (side_m < 2 ? EventKind::order_done : EventKind::order_failed));
}

TEST_CASE("a cart that rolls over a goal does not take it along") {
  Scenario scene = make_scene();
  scene.spawn("man", "man", {-28, 0, 0});
  scene.order("man", {10, 0, 0});
  float cart_x = 6;
  scene.run(5, [&] { scene.send(set_box("cart", {cart_x += 0.2F, 0, 0}, {5, 2, 5})); });
  CHECK(distance(scene.track("man", 20).back(), {10, 0, 0}) < 0.3F);
  CHECK(scene.count(EventKind::order_done) == 1);
}

TEST_CASE("an order may come in one batch with the opening of the door that it needs") {
  Scenario scene = make_scene();
  scene.send(set_door("near", false));
  scene.send(set_door("far", false));
  scene.set_actor("leader", {20, 0, 0});
  scene.run(0.5F);
  scene.spawn("man", "man", {-0.7F, 0, 0});
  scene.send(set_door("near", true));
  scene.send(GENERATE(sim::Command{sim::Order{{.key = "man"}, sim::MoveTo{{19, 0, 0}}}},
                      sim::Command{sim::Order{{.key = "man"}, sim::Follow{{.key = "leader"}}}}));
  scene.run(8);
  CHECK(scene.count(EventKind::order_failed) == 0);
  CHECK(scene["man"].position.x > 17);
}

TEST_CASE("one who is barricaded as a door shuts stays on its side, even in a cramped cell") {
  Scenario scene = make_scene();
  scene.spawn("man", "man", {-1, 0, 0});
  scene.send(set_door("near", false));
  scene.send(set_box("barricade", {-2, 0, 0}, {4, 2, 6}));
  scene.run(0.3F);
  CHECK(scene["man"].position.x < 0);

  Scenario cell(
      "archetypes: {man: {}}",
      yard(20, 20, {{{0, 2.5F}, 6, 1}, {{0, -2.5F}, 6, 1}, {{2.5F, 0}, 1, 6}, {{-2.5F, 0}, 1, 6}}));
  cell.spawn("man", "man", {0.5F, 0, 0});
  cell.send(set_box("crate", {0.75F, 0, 0}, {2.5F, 1, 4}));
  cell.run(0.3F);
  // The crate's side, less the two voxels by which this mesh keeps from walls.
  CHECK(cell["man"].position.x == Approx(-0.5 - 0.5).margin(0.05));
}

TEST_CASE("a goal in an obstacle upstairs is not reached from the floor below") {
  nav::Level level = yard(40, 20);
  nav::add_floor(level, {{10, 0}, 20, 20}, 4);
  nav::add_ramp(level, {{-6, 7}, 6, 12, 90}, 0, 4);
  Scenario scene("archetypes: {man: {}}\nobstacles: {bed: {at: [10, 4, 0], size: [3, 1, 3]}}",
                 level);
  scene.spawn("man", "man", {10, 0, -5});
  scene.spawn("sleeper", "man", {10, 4, 0});
  scene.order("man", {10, 4, 0});
  CHECK(scene.track("man", 30).back().y == Approx(4).margin(0.15));
  CHECK(scene["sleeper"].position.y == Approx(4).margin(0.15));
}

TEST_CASE("a shut door stops a jump through it, and an obstacle does not") {
  Scenario scene(doors + "archetypes: {man: {}}\nlinks: [{from: [-2, 0, 0], to: [2, 0, 0]}]",
                 two_rooms());
  const bool is_door = GENERATE(true, false);
  scene.send(set_door("far", false));
  scene.send(is_door ? set_door("near", false) : set_box("log", {}, {0.5F, 1.5F, 4}));
  scene.run(0.3F);
  scene.spawn("man", "man", {-8, 0, 0});
  scene.order("man", {8, 0, 0});
  CHECK((scene.track("man", 20).back().x > 0) == !is_door);
}

TEST_CASE("an NPC for whom no ground is left is despawned, and a respawn waits for ground") {
  Scenario scene(
      "archetypes: {man: {}}\nspawns: [{archetype: man, key: a, respawn: 1}, {archetype: man}]",
      yard(20, 20));
  scene.send({sim::Damage{{}, {.key = "a"}, 1000}});
  scene.send(set_box("lid", {}, {30, 2, 30}));
  scene.run(2);
  CHECK(scene.count(EventKind::despawned) == 1);
  CHECK(scene.everyone().empty());
  scene.send({sim::RemoveObstacle{"lid"}});
  scene.run(0.5F);
  CHECK(scene.everyone().size() == 1);
}

TEST_CASE("walls and shut doors hide a player, and obstacles do not") {
  Scenario scene = make_scene();
  scene.spawn("guard", "guard", {-10, 0, 0});
  const auto state_after = [&](const sim::Command& command) {
    scene.send(command);
    scene.run(0.5F);
    return scene["guard"].state;
  };
  const auto stand_at = [](Vec3 point) {
    return sim::Command{sim::SetActor{.actor = {.key = "p"}, .position = point}};
  };
  CHECK(state_after(stand_at({10, 0, 8})) == "calm");
  CHECK(state_after(stand_at({10, 0, 0})) == "alert");
  CHECK(state_after(set_box("cart", {5, 0, 0}, {2, 3, 2})) == "alert");
  CHECK(state_after(set_door("near", false)) == "calm");
  CHECK(state_after(stand_at({10, 6, 0})) == "alert");
}

TEST_CASE(
    "with a navmesh and no level, sight goes by the mesh, floors included, and says so once") {
  nav::Level level = two_rooms();
  nav::add_floor(level, {{-20, -10}, 10, 10}, 3);
  const ScratchFolder folder;
  const std::string tiles = folder.write(
      "tiles.bin", nav::encode_tile_set(nav::decode_map("m", load_text("", level).package->map)));
  Scenario scene(doors + "archetypes: {guard: {brain: watch, faction: wild}}\nmap: " + tiles);
  REQUIRE(scene.world().summary.warnings.size() == 1);
  CHECK_THAT(scene.world().summary.warnings[0], contains("sight is judged on the mesh"));
  scene.spawn("guard", "guard", {-10, 0, 0});
  const auto state_with_player_at = [&](Vec3 point) {
    scene.set_actor("p", point);
    scene.run(0.5F);
    return scene["guard"].state;
  };
  CHECK(state_with_player_at({10, 0, 8}) == "calm");
  CHECK(state_with_player_at({-20, 0, -10}) == "alert");
  CHECK(state_with_player_at({-20, 3, -10}) == "calm");
  CHECK(state_with_player_at({10, 0, 0}) == "alert");
  scene.send(set_door("near", false));
  CHECK(state_with_player_at({10, 0, 0}) == "calm");
}

TEST_CASE("a bad command for a door or an obstacle is refused with its reason") {
  Scenario scene = make_scene();
  CHECK_THAT(scene.attempt(set_door("naer", true)), contains("did you mean 'near'"));
  CHECK_THAT(scene.attempt(set_door("", true)), contains("a key must be"));
  CHECK_THAT(scene.attempt(set_box("near", {}, {1, 1, 1})), contains("use setDoor"));
  CHECK_THAT(scene.attempt(set_box("a", {NAN, 0, 0}, {1, 1, 1})), contains("position is"));
  CHECK_THAT(scene.attempt(set_box("a", {}, {1, 0, 1})), contains("size.y is 0"));
  CHECK_THAT(scene.attempt(
                 {sim::SetObstacle{"a", {.position = Vec3{}, .size = Vec3{1, 1, 1}, .radius = 1}}}),
             contains("one or the other"));
  CHECK_THAT(scene.attempt({sim::RemoveObstacle{"a"}}), contains("no door or obstacle named 'a'"));
}

TEST_CASE("on open ground, a twin rejoins after 200 changes, and nobody stands in an obstacle") {
  Scenario scene(R"(
map: {file: level.obj, cell: 0.5, tile: 8}
areas: {mud: {cost: 3, volumes: [{at: [30, 0, 30], radius: 25}]}}
links: [{kind: teleport, from: [-50, 0, -50], to: [50, 0, 50]}, {from: [0, 0, 0], to: [9, 0, 0]}]
archetypes:
  man: {brain: roamer, speed: 8, vars: {roam_radius: 90}}
  ogre: {radius: 1.5, speed: 6, navigation: grid}
  scout: {speed: 9, navigation: visibility, costs: {mud: banned}}
spawns: [{archetype: man, count: 150}, {archetype: ogre, count: 15}, {archetype: scout, count: 25}]
)",
                 yard(160, 160));
  std::array<std::optional<Vec3>, 24> posts;
  std::array<int, 24> changed_at{};
  int ticks = 0;
  int inside = 0;
  scene.run(20, [&] {
    RandomStream random(1, EntityId::none, Tick{static_cast<std::uint64_t>(++ticks)},
                        Purpose::test);
    for (std::size_t post = 0; post < posts.size(); ++post) {
      for (const Seen& npc :
           posts[post] && ticks > changed_at[post] + 5 ? scene.everyone() : std::vector<Seen>()) {
        inside += npc.link == LinkKind::none &&
                          distance(npc.position, *posts[post]) < 3 + 0.9F * npc.radius
                      ? 1
                      : 0;
      }
    }
    scene.order(EntityId{1 + random.below(190)}, at_height(random.in_disc(75), 0));
    if (ticks % 2 == 0) {
      return;
    }
    const std::uint32_t post = random.below(posts.size());
    changed_at[post] = ticks;
    if (posts[post] && random.chance(0.3F)) {
      posts[post].reset();
      scene.send({sim::RemoveObstacle{std::to_string(post)}});
    } else {
      posts[post] = at_height(random.in_disc(75), 0);
      scene.send({sim::SetObstacle{std::to_string(post), {.position = posts[post], .radius = 3}}});
    }
  });
  CHECK(inside == 0);
  CHECK(scene.count(EventKind::order_done) > 50);
  CHECK(scene.count(EventKind::stuck) == 0);
}

}  // namespace throng::test

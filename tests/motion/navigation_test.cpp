// What an archetype makes of a map: its size, its costs, its links and its representation.

#include <fmt/core.h>

#include "content/files.hpp"
#include "core/trig.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"
#include "support/scenario.hpp"

namespace throng::test {
namespace {

std::vector<Vec3> send(Scenario& scene, const std::string& archetype, Vec3 from, Vec3 to) {
  scene.spawn(archetype, archetype, from);
  scene.order(archetype, to);
  return scene.track(archetype, 90);
}

bool arrived(const Scenario& scene) {
  return scene.events().back().kind == EventKind::order_done;
}

/// Two floors with no stairs: the upper is 4 m up, over x from 0 to 20.
nav::Level cliff() {
  nav::Level level = yard(40, 20);
  nav::add_block(level, {{10, 0}, 20, 20}, 0, 4);
  return level;
}

}  // namespace

TEST_CASE("an ogre goes round by the gate, and a rat takes the gap") {
  // A wall along x = 0, with a gap of 1.2 m at z = 0 and a gate of 6 m at z = 17.
  Scenario scene(fmt::format("archetypes: {{rat: {{radius: 0.15, navigation: {0}}}, ogre: "
                             "{{radius: 1.4, navigation: {0}}}}}\npaths: {{grid_cell: 0.5}}",
                             GENERATE("navmesh", "grid", "visibility")),
                 yard(40, 48, {{{0, -12.3F}, 1, 23.4F}, {{0, 7.3F}, 1, 13.4F}, {{0, 22}, 1, 4}}));
  CHECK(length_of(send(scene, "rat", {-10, 0, 0}, {15, 0, 0})) < 25.5F);
  CHECK(arrived(scene));
  const std::vector<Vec3> track = send(scene, "ogre", {-10, 0, 0}, {10, 0, 0});
  CHECK(arrived(scene));
  CHECK(nearest_pass(track, {0, 0, 17}) < 2);
  CHECK(nearest_pass(track, {0, 0, 14}) > 1.3F);
}

TEST_CASE("a body for which no mesh has room takes the largest, with a warning") {
  const auto warnings =
      load_text("archetypes: {man: {}, titan: {radius: 12}}", yard(20, 20)).summary.warnings;
  REQUIRE(warnings.size() == 1);
  CHECK_THAT(warnings[0], contains("world.yaml:1:23: warning: titan has a radius of 12 m"));
}

TEST_CASE("each archetype pays its own costs, whether an area is a volume or a material") {
  nav::Level level;
  nav::add_floor(level, {{0, 19}, 80, 22}, 0);
  nav::add_floor(level, {{-25, -11}, 30, 38}, 0);
  nav::add_floor(level, {{25, -11}, 30, 38}, 0);
  nav::add_floor(level, {{0, -11}, 20, 38}, 0);
  level.paint(level.triangles.size() - 2, "Water.001");
  const std::string water = GENERATE(
      "materials: [water*]", "volumes: [{at: [0, -1, -11], size: [20, 2, 38]}]",
      "volumes: [{outline: [[-10, 0, -31], [10, 0, -31], [10, 0, 8], [0, 0, 7], [-10, 0, 8]]}]");
  Scenario scene(fmt::format(R"(
areas: {{water: {{cost: 4, {}}}}}
archetypes:
  man: {{}}
  duck: {{costs: {{water: 1}}}}
  cat: {{costs: {{water: banned}}}}
  gridman: {{navigation: grid}}
)",
                             water),
                 level);
  CHECK(scene.world().summary.warnings.empty());
  CHECK(length_of(send(scene, "duck", {-20, 0, -5}, {30, 0, -5})) < 50.5F);
  for (const std::string dry : {"man", "cat", "gridman"}) {
    CAPTURE(dry);
    CHECK(nearest_pass(send(scene, dry, {-20, 0, -5}, {20, 0, -5}), {0, 0, 8}) < 1.5F);
    CHECK(arrived(scene));
    scene.send({sim::Despawn{{.key = dry}}});
  }
  send(scene, "man", {-20, 0, -15}, {0, 0, -15});
  CHECK(arrived(scene));
  send(scene, "cat", {-20, 0, -25}, {-3, 0, -25});
  CHECK(scene.events().back().reason == Reason::no_path);
  CHECK(scene["cat"].position.x < -9.5F);
}

TEST_CASE("a walker goes out of its way to take a road") {
  Scenario scene(R"(
areas: {road: {cost: 0.3, volumes: [{at: [0, 0, 10], size: [200, 2, 4]}]}}
archetypes: {man: {speed: 8}}
)",
                 yard(200, 60));
  const std::vector<Vec3> track = send(scene, "man", {-90, 0, 0}, {90, 0, 0});
  const auto on_road =
      std::count_if(track.begin(), track.end(), [](Vec3 at) { return std::abs(at.z - 10) < 2.3F; });
  CHECK(arrived(scene));
  CHECK(on_road > std::ssize(track) * 6 / 10);
}

TEST_CASE("a walker crosses a dear river at right angles, and goes no further out of its way") {
  const float yaw = GENERATE(30.0F, 45.0F, 65.0F);
  Scenario scene(
      fmt::format("areas: {{river: {{cost: 10, volumes: [{{at: [0, 0, 0], size: [10, 2, 400], yaw: "
                  "{}}}]}}}}\narchetypes: {{man: {{speed: 6, acceleration: 30}}}}",
                  yaw),
      yard(200, 200));
  const std::vector<Vec3> track = send(scene, "man", {-80, 0, 0}, {80, 0, 0});
  double cost = 0;
  for (std::size_t index = 1; index < track.size(); ++index) {
    cost += distance(track[index - 1], track[index]) *
            (std::abs(cross(direction_of(yaw), flat(track[index]))) < 5 ? 10 : 1);
  }
  // Take the river out, and the rest is one straight line. The best way is a little cheaper still.
  const float square_on = distance(Vec2{}, Vec2{160, 0} - left_of(direction_of(yaw)) * 10) + 100;
  CHECK(arrived(scene));
  CHECK(cost == Approx(square_on).epsilon(0.05));
}

TEST_CASE("a volume on a slope ends at the contour of its top") {
  nav::Level beach;
  nav::add_ramp(beach, {{}, 40, 60, 90}, -6, 6);
  Scenario scene(
      "areas: {sea: {cost: banned, volumes: [{at: [0, -20, 0], size: [99, 17.3, "
      "99]}]}}\narchetypes: {man: {}}",
      beach);
  CHECK(send(scene, "man", {20, 4, 0}, {-28, -5.6F, 0}).back().x == Approx(-15).margin(1));
}

TEST_CASE("an ogre does not reach a goal through a wall, or from under a catwalk") {
  nav::Level level = yard(40, 40, {{{0, 0}, 0.3F, 40}, {{1.8F, 0}, 0.3F, 40}});
  nav::add_floor(level, {{-10, 0}, 1.5F, 20}, 8);
  Scenario scene("archetypes: {ogre: {radius: 1.5}}", level);
  send(scene, "ogre", {-15, 0, 0}, GENERATE(Vec3{0.8F, 0, 0}, Vec3{-10, 8, 0}));
  CHECK(scene.events().back().reason == Reason::no_path);
}

TEST_CASE("a follower on waypoints keeps to its edge through another waypoint's domain") {
  Scenario scene(R"(
waypoints: {a: {at: [-30, 0, 0], to: [b, spur]}, b: {at: [30, 0, 0]}, spur: {at: [0, 0, 8]}}
archetypes: {man: {navigation: waypoints}}
)",
                 yard(100, 40));
  scene.spawn("man", "man", {-30, 0, 0});
  scene.set_actor("leader", {30, 0, 4});
  scene.send({sim::Order{{.key = "man"}, sim::Follow{{.key = "leader"}}}});
  float yaw = 0;
  scene.run(25, [&] {
    scene.set_actor("leader", at_height(Vec2{30, 0} + direction_of(yaw += 2) * 4, 0));
  });
  CHECK(distance(scene["man"].position, scene["leader"].position) < 4);
}

TEST_CASE("one whom its grid or a closed edge fails goes by the navmesh") {
  // The doorway holds no cell's centre, and the crate stands on the only edge.
  Scenario scene(fmt::format(R"(
obstacles: {{crate: {{at: [-5, 0, 0], size: [0.3, 1, 0.3]}}}}
waypoints: {{a: {{at: [-10, 0, 0], to: b}}, b: {{at: [10, 0, 0]}}}}
archetypes: {{man: {{navigation: {}}}}}
)",
                             GENERATE("grid", "waypoints")),
                 yard(40, 20, {{{0, -5.4F}, 1, 9.2F}, {{0, 5.4F}, 1, 9.2F}}));
  send(scene, "man", {-12, 0, 0}, {12, 0, 0});
  CHECK(arrived(scene));
}

TEST_CASE("a link takes its time, is shown meanwhile, and has its own shape") {
  const auto [name, kind] = GENERATE(table<std::string, LinkKind>(
      {{"jump", LinkKind::jump}, {"ladder", LinkKind::ladder}, {"teleport", LinkKind::teleport}}));
  Scenario scene(fmt::format("links: [{{kind: {}, from: [-1, 0, 5], to: [1, 4, 5], duration: "
                             "2}}]\narchetypes: {{man: {{}}}}",
                             name),
                 cliff());
  scene.spawn("man", "man", {-10, 0, 0});
  scene.order("man", {10, 4, 0});
  std::vector<Vec3> aloft;
  scene.run(12, [&, kind = kind] {
    if (scene["man"].link == kind) {
      aloft.push_back(scene["man"].position);
    }
  });
  CHECK(arrived(scene));
  CHECK(distance(scene["man"].position, {10, 4, 0}) < 0.3F);
  REQUIRE(aloft.size() == 40);
  const float peak_y =
      std::max_element(aloft.begin(), aloft.end(), [](Vec3 a, Vec3 b) { return a.y < b.y; })->y;
  CHECK(peak_y == Approx(kind == LinkKind::jump     ? 4.7
                         : kind == LinkKind::ladder ? 4
                                                    : 0)
                      .margin(0.15));
  CHECK((flat(aloft[15]) == flat(aloft[0])) == (kind != LinkKind::jump));
}

TEST_CASE("a one-way link leads only one way, and a banned kind no way") {
  Scenario scene(R"(
links: [{from: [1, 4, 5], to: [-2, 0, 5], one_way: true}]
archetypes: {man: {}, horse: {costs: {jump: banned}}}
)",
                 cliff());
  send(scene, "man", {10, 4, 0}, {-10, 0, 0});
  CHECK(arrived(scene));
  scene.order("man", {10, 4, 0});
  scene.track("man", 20);
  CHECK(scene.events().back().reason == Reason::no_path);
  send(scene, "horse", {10, 4, 0}, {-10, 0, 0});
  CHECK(scene.events().back().reason == Reason::no_path);
}

TEST_CASE("one who is given a new order in mid-air lands first") {
  Scenario scene("links: [{from: [-1, 0, 5], to: [1, 4, 5], duration: 1}]\narchetypes: {man: {}}",
                 cliff());
  scene.spawn("man", "man", {-5, 0, 5});
  scene.order("man", {10, 4, 0});
  scene.run_until(5, [&] { return scene["man"].position.y > 1; });
  scene.order("man", {-10, 0, 0});
  CHECK(nearest_pass(scene.track("man", 20), {1, 4, 5}) < 0.1F);
  CHECK(distance(scene["man"].position, {-10, 0, 0}) < 0.3F);
}

TEST_CASE("a crowd gets up one ladder, though somebody stands at its foot") {
  Scenario scene(R"(
links: [{kind: ladder, from: [-1, 0, 0], to: [1, 4, 0]}]
archetypes: {man: {}, statue: {speed: 0}}
spawns: [{archetype: man, count: 40, at: [-12, 0, 0], radius: 6}, {archetype: statue, at: [-1, 0, 0]}]
)",
                 cliff());
  for (std::uint64_t id = 1; id <= 40; ++id) {
    scene.order(EntityId{id}, {12, 4, 0});
  }
  scene.run(40);
  CHECK(scene.count(EventKind::order_done) == 40);
}

TEST_CASE("on a grid a walker keeps to the eight directions, and on the others it goes straight") {
  const std::string navigation = GENERATE("grid", "visibility", "navmesh");
  Scenario scene(fmt::format("archetypes: {{man: {{navigation: {}}}}}", navigation), yard(80, 80));
  const float expected_m = navigation == "grid" ? 35 + 25 * std::sqrt(2.0F) : 65;
  CHECK(length_of(send(scene, "man", {-29.5F, 0, 0.5F}, {30.5F, 0, 25.5F})) ==
        Approx(expected_m).margin(0.4));
  CHECK(arrived(scene));
}

TEST_CASE("on a Moving AI map a walker threads corridors one cell wide") {
  const ScratchFolder folder;
  const std::string map = folder.write(
      "maze.map",
      "type octile\nheight 5\nwidth 7\nmap\n.@.....\n.@.@@@.\n.@.@...\n.@.@.@@\n...@...\n");
  Scenario scene(fmt::format("map: {}\narchetypes: {{man: {{navigation: {}}}}}", map,
                             GENERATE("grid", "visibility", "navmesh")));
  const std::vector<Vec3> track = send(scene, "man", {0.5F, 0, 0.5F}, {6.5F, 0, 4.5F});
  CHECK(arrived(scene));
  CHECK(length_of(track) == Approx(21).margin(2));
}

TEST_CASE("on waypoints a walker keeps to the designer's edges, and to their directions") {
  Scenario scene(R"(
waypoints:
  a: {at: [-20, 0, 0], one_way_to: [north]}
  north: {at: [0, 0, -20], one_way_to: [b]}
  b: {at: [20, 0, 0], one_way_to: [south]}
  south: {at: [0, 0, 20], one_way_to: [a]}
archetypes: {man: {navigation: waypoints}}
)",
                 yard(80, 80));
  CHECK(nearest_pass(send(scene, "man", {-25, 0, 0}, {25, 0, 0}), {0, 0, -20}) < 0.6F);
  scene.order("man", {-25, 0, 0});
  CHECK(nearest_pass(scene.track("man", 40), {0, 0, 20}) < 0.6F);
  CHECK(scene.count(EventKind::order_done) == 2);
}

TEST_CASE("a crowd crosses a town on each representation") {
  Scenario scene(fmt::format(R"(
map: {{generate: {{kind: town, size: 200}}}}
archetypes: {{man: {{speed: 6, acceleration: 16, navigation: {}}}}}
spawns: [{{archetype: man, count: 120, at: [-72, 0, -72], radius: 20}}]
)",
                             GENERATE("grid", "visibility")));
  for (const Seen& npc : scene.everyone()) {
    scene.order(npc.id, {72, 0, 60});
  }
  scene.run_until(90, [&] { return scene.count(EventKind::order_done) == 120; });
  CHECK(scene.count(EventKind::order_done) == 120);
}

TEST_CASE("the manual's example loads with no warning") {
  nav::Level level = yard(80, 80);
  level.paint(0, "Cobbles.002");
  nav::add_block(level, {{10, 30}, 20, 20}, 0, 4);
  const std::string manual = content::read_file(source_path("docs/navigation.md"));
  const std::size_t begin = manual.find("areas:\n");
  const auto world = load_text(manual.substr(begin, manual.find("```", begin) - begin), level);
  CAPTURE(world.summary.warnings);
  CHECK(world.summary.warnings.empty());
  CHECK(world.summary.archetypes == 3);
}

TEST_CASE("a fault in a world's navigation is reported at its place") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"archetypes: {a: {navigation: grids}}",
       "1:30: there is no kind of navigation named 'grids'"},
      {"archetypes: {a: {navigation: waypoints}}", "1:30: the world has no waypoints"},
      {"archetypes: {a: {costs: {lava: 2}}}",
       "1:26: there is no area or kind of link named 'lava'"},
      {"archetypes: {a: {costs: {jump: never}}}", "1:32: a cost is a number"},
      {"areas: {ladder: {}}", "1:9: 'ladder' already has a meaning"},
      {"areas: {a: {volumes: [{at: [0, 0, 0]}]}}", "1:23: a shape needs either 'size'"},
      {"areas: {a: {volumes: [{outline: [[0, 0, 0], [1, 0, 0], [2, 0, 0]]}]}}",
       "1:33: this outline encloses no ground"},
      {"links: [{from: [0, 0, 0]}]", "'to'"},
      {"doors: {a: {at: [0, 0, 0], size: [1, 0, 1]}}", "1:34: a size is [width, height, depth]"},
      {"doors: {a: {at: [0, 0, 0], radius: 1}}\nobstacles: {a: {at: [0, 0, 0], radius: 1}}",
       "2:13: a door already has this name"},
  }));
  CHECK_THROWS_WITH(load_text(text, yard(20, 20)), contains(message));
}

TEST_CASE("what misses the ground, or names no material, gets a warning") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"doors: {a: {at: [0, 9, 0], radius: 1}}", "1:9: warning: this touches no walkable ground"},
      {"areas: {a: {volumes: [{at: [0, 9, 0], radius: 1}]}}",
       "1:9: warning: no volume of this area touches"},
      {"areas: {lava: {}}", "1:9: warning: there is no material named 'lava'"},
      {"links: [{from: [0, 0, 0], to: [0, 9, 0]}]",
       "1:9: warning: there is no walkable ground near this link's 'to'"},
      {"waypoints: {a: {at: [99, 0, 0]}}",
       "warning: there is no walkable ground near this waypoint"},
      {"waypoints: {a: {at: [-8, 0, 5], to: b}, b: {at: [8, 0, 5]}}",
       "warning: this edge is not a straight walk"},
  }));
  const auto warnings = load_text(text, yard(20, 20, {{{0, 5}, 1, 4}})).summary.warnings;
  REQUIRE(warnings.size() == 1);
  CHECK_THAT(warnings[0], contains(message));
}

}  // namespace throng::test

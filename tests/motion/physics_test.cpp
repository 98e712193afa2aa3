#include <fmt/core.h>

#include <cmath>

#include "core/trig.hpp"
#include "nav/baking/map_file.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"
#include "support/scenario.hpp"

namespace throng::test {
namespace {

constexpr float earth_mps2 = 9.81F;

void shove(Scenario& scene, const std::string& key, Vec3 impulse) {
  scene.send({sim::Push{{.key = key}, impulse}});
}

void launch(Scenario& scene, const std::string& key, const std::string& archetype, Vec3 from,
            Vec3 velocity) {
  scene.send(
      {sim::Spawn{.key = key, .archetype = archetype, .position = from, .velocity = velocity}});
}

std::vector<Event> impacts_in(const Scenario& scene) {
  std::vector<Event> impacts = scene.events();
  std::erase_if(impacts, [](const Event& event) { return event.kind != EventKind::impact; });
  return impacts;
}

/// A wall with no thickness through (0, 0, 10), whose normal has this yaw.
nav::Level with_pane(nav::Level level, float yaw) {
  const Vec2 along = left_of(direction_of(yaw)) * 30;
  const Vec2 middle{0, 10};
  nav::add_quad(level, at_height(middle - along, 0), at_height(middle + along, 0),
                at_height(middle + along, 9), at_height(middle - along, 9));
  return level;
}

}  // namespace

TEST_CASE(
    "sliding starts where the slope's tangent passes the friction, and gathers speed by the law") {
  const float degrees = GENERATE(26.0F, 27.2F, 40.0F);
  const std::string body = GENERATE("prop", "walker");
  CAPTURE(degrees, body);
  const Vec2 slope = direction_of(degrees);
  nav::Level level;
  nav::add_ramp(level, {{}, 20, 80}, -40 * slope.x / slope.z, 40 * slope.x / slope.z);
  Scenario scene(
      fmt::format(
          "archetypes: {{sled: {{body: {}, physics: {{friction: 0.5, sliding_friction: 0.4}}}}}}\n"
          "spawns: [{{archetype: sled, key: s, at: [0, 0, 0]}}]",
          body),
      level);
  if (body == "walker") {
    // Up the slope, so that it comes to a stand before the slope has its say.
    shove(scene, "s", {0, 0, 70});
  }
  scene.run(1);
  const Seen before = scene["s"];
  scene.run(1);
  const float gained_mps = (before.velocity.z - scene["s"].velocity.z) / slope.z;
  if (slope.x / slope.z < 0.5F) {
    CHECK(scene["s"].position == before.position);
    CHECK(scene["s"].gait == GaitKind::still);
  } else {
    CHECK(gained_mps == Approx(earth_mps2 * (slope.x - 0.4F * slope.z)).epsilon(0.01));
  }
}

TEST_CASE(
    "in a collision momentum is conserved, and the parting speed is the restitution times the "
    "closing") {
  const float restitution = GENERATE(0.0F, 0.6F, 1.0F);
  const float aside_m = GENERATE(0.0F, 0.5F);
  const std::string body = GENERATE("prop", "walker");
  CAPTURE(restitution, aside_m, body);
  Scenario scene(fmt::format(R"(
archetypes:
  light: {{body: {0}, radius: 0.5, physics: {{mass: 20, friction: 0, restitution: {1}}}}}
  heavy: {{extends: light, physics: {{mass: 50}}}}
spawns: [{{archetype: light, key: a, at: [-6, 0, 0]}}, {{archetype: heavy, key: b, at: [3, 0, {2}]}}]
)",
                             body, restitution, aside_m),
                 yard(90, 90));
  scene.run(0.5F);
  shove(scene, "a", {20 * 9, 0, 0});
  shove(scene, "b", {50 * -2, 0, 0});
  scene.run(1.5F);
  const Vec2 light = scene["a"].velocity;
  const Vec2 heavy = scene["b"].velocity;
  CHECK(distance(light * 20 + heavy * 50, {20 * 9 - 50 * 2, 0}) < 0.05F);
  const Vec2 normal{std::sqrt(1 - square(aside_m)), aside_m};
  CHECK(dot(heavy - light, normal) == Approx(restitution * 11 * normal.x).margin(0.02));
  CHECK(cross(heavy - light, normal) == Approx(cross({-11, 0}, normal)).margin(0.02));
}

TEST_CASE("off a wall at any angle, the angle out is the angle in") {
  const float yaw = GENERATE(0.0F, 17.0F, 45.0F, -62.0F, 80.0F);
  Scenario scene("archetypes: {ball: {body: projectile, projectile: {on_wall: bounce}}}",
                 with_pane(yard(90, 90), yaw));
  launch(scene, "b", "ball", {0, 2, 0}, {0, 0, 30});
  scene.run(0.6F);
  CHECK(impacts_in(scene).size() == 1);
  CHECK(distance(scene["b"].velocity, direction_of(180 + 2 * yaw) * 30) < 0.01F);
}

TEST_CASE("a 200 m/s bolt hits a 0.3 m target and a thin wall, wherever in a tick it gets there") {
  Scenario scene("archetypes: {bolt: {body: projectile, radius: 0.01, speed: 200}}",
                 with_pane(yard(90, 90), 0));
  scene.send(
      {sim::SetActor{.actor = {.key = "p"}, .position = Vec3{}, .radius = 0.15F, .hp = 1000}});
  for (int shot = 0; shot < 20; ++shot) {
    const float z = -20 - 0.53F * static_cast<float>(shot);
    launch(scene, "hit", "bolt", {0.15F, 1, z}, {0, 0, 200});
    launch(scene, "miss", "bolt", {0.17F, 1, z}, {0, 0, 200});
    scene.run(0.3F);
  }
  CHECK(scene["p"].hp == 800);
  REQUIRE(impacts_in(scene).size() == 40);
  for (const Event& impact : impacts_in(scene)) {
    CHECK(impact.position.z == Approx(impact.key == "hit" ? -0.056 : 9.99).margin(0.005));
  }
  CHECK(scene.view().projectiles == 0);
}

TEST_CASE("a projectile stops, pierces or bounces, hits only its prey, and ends in time") {
  const auto [keys, victims, ends_z] =
      GENERATE(table<std::string, int, float>({{"on_hit: stop", 1, 4.5F},
                                               {"on_hit: pierce", 3, 20},
                                               {"on_hit: pierce, max_hits: 2", 2, 5},
                                               {"on_hit: bounce", 1, -11},
                                               {"hits: all", 0, 1.5F},
                                               {"hits: enemies", 1, 7.5F}}));
  CAPTURE(keys);
  Scenario scene(fmt::format(R"(
factions: {{red: {{hostile: [blue]}}, blue: {{}}, grey: {{}}}}
archetypes:
  gunner: {{faction: red, brain: gunner}}
  friend: {{faction: red, speed: 0}}
  bystander: {{faction: grey, speed: 0}}
  foe: {{faction: blue, speed: 0}}
  dart: {{body: projectile, speed: 10, projectile: {{lifetime: 2, {}}}}}
brains: {{gunner: {{states: {{fire: {{enter: {{shoot: {{projectile: dart, target: nobody}}}}}}}}}}}}
spawns:
  - {{archetype: gunner, key: g, at: [0, 0, 0], yaw: 0}}
  - {{archetype: friend, key: f, at: [0, 0, 2]}}
  - {{archetype: bystander, at: [0, 0, 5]}}
  - {{archetype: bystander, at: [0, 0, 5.5]}}
  - {{archetype: foe, at: [0, 0, 8]}}
)",
                             keys),
                 yard(60, 60));
  scene.run(3);
  const std::vector<Seen> all = scene.everyone();
  CHECK(std::count_if(all.begin() + 2, all.end(), [](const Seen& seen) { return seen.hp == 90; }) ==
        victims);
  CHECK(scene["f"].hp == (victims == 0 ? 90 : 100));
  CHECK(impacts_in(scene).front().source == scene["g"].id);
  CHECK(scene.events().back().kind == EventKind::despawned);
  CHECK(scene.events().back().position.z == Approx(ends_z).margin(0.1));
}

TEST_CASE("a shot through a tight crowd pierces each of them once") {
  Scenario scene(R"(
archetypes:
  post: {speed: 0, radius: 0.1}
  wave: {body: projectile, radius: 1.4, projectile: {on_hit: pierce, hits: all}}
spawns: [{archetype: post, count: 60, at: [0, 0, 0], radius: 1.2}]
)",
                 yard(60, 60));
  launch(scene, "w", "wave", {0, 1.5F, -5}, {0, 0, 4});
  scene.run(6);
  for (const Seen& post : scene.everyone()) {
    CHECK(post.hp == 90);
  }
}

TEST_CASE("a homing shot that bounces or pierces does not stay on its quarry, at any tick rate") {
  const int tick_rate = GENERATE(20, 100);
  const std::string on_hit = GENERATE("bounce", "pierce");
  Scenario scene(fmt::format(R"(
tick_rate: {}
archetypes:
  post: {{speed: 0}}
  imp: {{body: projectile, speed: 10, brain: imp, projectile: {{on_hit: {}, lifetime: 2.9}}}}
brains: {{imp: {{tree: {{seek: {{target: quarry}}}}}}}}
spawns: [{{archetype: post, key: p, at: [0, 0, 0]}}]
)",
                             tick_rate, on_hit),
                 yard(90, 90));
  scene.send({sim::Spawn{.key = "i",
                         .archetype = "imp",
                         .position = Vec3{0, 0.9F, -5},
                         .target = sim::EntityRef{.key = "p"}}});
  scene.run(3.5F);
  // Out for half a second and back in as long.
  CHECK(scene["p"].hp == (on_hit == "bounce" ? 70 : 90));
  CHECK((on_hit == "bounce" || scene.events().back().position.z > 20));
}

TEST_CASE("what a projectile shoots is its shooter's") {
  Scenario scene(R"(
archetypes:
  gunner: {brain: gunner}
  shell: {body: projectile, speed: 5, brain: shell, projectile: {lifetime: 0.6}}
  shard: {body: projectile, speed: 5}
  post: {speed: 0}
brains:
  gunner: {states: {fire: {enter: {shoot: {projectile: shell}}}}}
  shell: {tree: [{wait: 0.4}, {shoot: {projectile: shard}}, stand]}
spawns: [{archetype: gunner, key: g, at: [0, 0, 0], yaw: 0}, {archetype: post, at: [0, 0, 9]}]
)",
                 yard(60, 60));
  scene.run(3);
  REQUIRE(impacts_in(scene).size() == 1);
  CHECK(impacts_in(scene)[0].source == scene["g"].id);
}

TEST_CASE(
    "a bounce gains no height, and drag stops a body at its speed over the rate, at any tick "
    "rate") {
  const int tick_rate = GENERATE(5, 20, 60);
  CAPTURE(tick_rate);
  Scenario scene(fmt::format(R"(
tick_rate: {}
archetypes:
  ball: {{body: prop, physics: {{restitution: 1}}}}
  kite: {{body: prop, physics: {{gravity: 0, drag: 2}}}}
)",
                             tick_rate),
                 yard(60, 60));
  launch(scene, "b", "ball", {9, 2, 9}, {});
  launch(scene, "k", "kite", {0, 2, 0}, {10, 0, 0});
  scene.run(50);
  float peak_m = 0;
  scene.run(10, [&] { peak_m = std::max(peak_m, scene["b"].position.y); });
  CHECK(peak_m == Approx(2).margin(0.05));
  CHECK(scene["k"].position.x == Approx(5).margin(0.01));
}

TEST_CASE("a push carries a flyer off its course, as far as it takes to brake") {
  Scenario scene(R"(
archetypes: {bat: {body: flyer, acceleration: 10, speed: 0.1, brain: bat}}
brains: {bat: {tree: {seek: {to: [0, 0, 20]}}}}
spawns: [{archetype: bat, key: b, at: [0, 3, 0]}]
)",
                 yard(60, 60));
  scene.run(1);
  shove(scene, "b", {700, 0, 0});
  scene.run(1.2F);
  CHECK(scene["b"].position.x == Approx(5).margin(0.3));
  CHECK(scene["b"].velocity.z > 0.09F);
}

TEST_CASE(
    "no leap, knock or dash passes an obstacle, a door that shuts, or a body that cannot make "
    "way") {
  const std::string wall = "{w: {at: [0, 0, 5], size: [60, 10, 1]}}";
  const auto [things, action] = GENERATE_COPY(table<std::string, std::string>(
      {{"obstacles: " + wall, "{leap: {to: [0, 0, 10]}}"},
       {"obstacles: " + wall, "{push: {target: self, impulse: 900, angle: 30}}"},
       {"doors: {d: {at: [0, 0, 5], size: [60, 10, 1], open: true}}",
        "{leap: {to: [0, 0, 10], height: 4}}"},
       {"", "{dash: {to: [0, 0, 10], windup: 0}}"}}));
  CAPTURE(things, action);
  Scenario scene(fmt::format(R"(
{}
archetypes: {{ram: {{brain: ram}}, post: {{speed: 0, radius: 1}}}}
brains: {{ram: {{states: {{go: {{do: [{}, {{emit: done}}, stand]}}}}}}}}
spawns: [{{archetype: ram, key: r, at: [0, 0, 0], yaw: 0}}, {{archetype: post, at: [{}, 0, 5]}}]
)",
                             things, action, things.empty() ? 0 : 20),
                 yard(60, 60));
  scene.run(0.1F);
  if (things.starts_with("doors")) {
    scene.send({sim::SetDoor{.key = "d", .open = false}});
  }
  scene.run(5, [&] { REQUIRE(scene["r"].position.z < 4.5F); });
}

TEST_CASE("a body of several circles is hit where they are, and not between them") {
  Scenario scene(R"(
archetypes:
  wagon: {speed: 0, physics: {circles: [[0, 4, 1], [0, -4, 1]]}}
  dart: {body: projectile}
spawns: [{archetype: wagon, key: w, at: [0, 0, 0], yaw: 90}]
)",
                 yard(60, 60));
  for (const auto& [x, hp] :
       {std::pair{0.0F, 100.0F}, {4.0F, 90.0F}, {-4.5F, 80.0F}, {5.5F, 80.0F}}) {
    launch(scene, fmt::format("{}", x), "dart", {x, 0.9F, -9}, {0, 0, 100});
    scene.run(0.5F);
    CHECK(scene["w"].hp == hp);
  }
}

TEST_CASE("a knocked-back NPC slides as far as friction lets it, and then carries on") {
  Scenario scene("archetypes: {ox: {physics: {mass: 100, friction: 0.5, sliding_friction: 0.5}}}",
                 yard(60, 60));
  scene.spawn("ox", "ox", {});
  scene.tick();
  shove(scene, "ox", {40, 0, 0});
  scene.run(1);
  CHECK(scene["ox"].position.x == 0);
  shove(scene, "ox", {1000, 0, 0});
  scene.order("ox", {0, 0, 5});
  CHECK(scene.run_until(9, [&] { return scene["ox"].gait != GaitKind::slide; }) ==
        Approx(10 / (0.5 * earth_mps2)).margin(0.11));
  CHECK(scene["ox"].position.x == Approx(100 / (2 * 0.5 * earth_mps2)).margin(0.01));
  CHECK(distance(flat(scene.track("ox", 9).back()), {0, 5}) < 0.3F);
}

TEST_CASE(
    "one who is thrown up, or off a ledge, falls by the world's gravity and lands on the mesh") {
  nav::Level level = yard(60, 60);
  nav::add_block(level, {{}, 6, 6}, 0, 4);
  Scenario scene("physics: {gravity: 5}\ntick_rate: 100\narchetypes: {ox: {}}", level);
  scene.spawn("ox", "ox", {0, 4, 0});
  scene.tick();
  const float start_y = scene["ox"].position.y;
  float top_y = 0;
  shove(scene, "ox", {0, 70 * 6, 0});
  scene.run(3, [&] { top_y = std::max(top_y, scene["ox"].position.y); });
  CHECK(top_y - start_y == Approx(6.0 * 6 / (2 * 5)).margin(0.002));
  CHECK(scene["ox"].position == Vec3{0, start_y, 0});
  shove(scene, "ox", {70 * 7, 0, 0});
  CHECK(scene.run_until(9, [&] { return scene["ox"].gait == GaitKind::fall; }) < 1);
  CHECK(scene.run_until(9, [&] { return scene["ox"].gait == GaitKind::still; }) < 5);
  CHECK(scene["ox"].position.y < 0.2F);
  scene.order("ox", {20, 0, 20});
  scene.track("ox", 20);
  CHECK(scene.count(EventKind::order_done) == 1);
}

TEST_CASE("no push takes a walker through a wall, or loses it off the world") {
  Scenario scene("archetypes: {ox: {physics: {restitution: 0.5}}}", with_pane(yard(50, 50), 0));
  scene.spawn("ox", "ox", {});
  scene.tick();
  RandomStream random(5, EntityId::none, Tick{}, Purpose::test);
  for (int round = 0; round < 30; ++round) {
    CAPTURE(round);
    shove(scene, "ox",
          at_height(random.in_disc(200), round % 2 == 0 ? 0 : random.between(0, 5)) * 70);
    REQUIRE(scene.run_until(11, [&] { return scene["ox"].gait == GaitKind::still; }) < 11);
    REQUIRE(scene["ox"].position.z < 10);
    REQUIRE(std::abs(scene["ox"].position.y) < 0.2F);
  }
}

TEST_CASE("a force moves a body by force over mass, less friction, and a weak one does not") {
  const std::string body = GENERATE("prop", "walker");
  Scenario scene("archetypes: {ox: {body: " + body +
                     ", physics: {mass: 10, friction: 0.5, sliding_friction: 0.2}}}",
                 yard(60, 60));
  scene.spawn("ox", "ox", {});
  scene.run(0.5F);
  scene.send({sim::Push{{.key = "ox"}, {}, Vec3{48, 0, 0}, 1}});
  scene.run(1);
  CHECK(scene["ox"].position.x == 0);
  scene.send({sim::Push{{.key = "ox"}, {}, Vec3{50, 0, 0}, 2}});
  scene.run(2);
  CHECK(scene["ox"].velocity.x == Approx(2 * (5 - 0.2 * earth_mps2)).epsilon(0.01));
}

TEST_CASE("a shot allows for gravity and for a runner") {
  Scenario scene(R"(
factions: {red: {hostile: [players]}}
archetypes:
  archer: {faction: red, brain: archer, senses: {sight: 60}}
  arrow: {body: projectile, speed: 25, physics: {gravity: 1}}
brains: {archer: {tree: [{wait: 1}, {shoot: {projectile: arrow, lead: 5}}, stand]}}
spawns: [{archetype: archer, at: [0, 0, 0]}]
)",
                 yard(90, 90));
  float x = -10;
  scene.send({sim::SetActor{.actor = {.key = "p"}, .position = Vec3{x, 0, 35}, .hp = 100}});
  scene.run(4, [&] { scene.set_actor("p", {x += 0.25F, 0, 35}); });
  CHECK(scene["p"].hp == 90);
}

TEST_CASE("on a navmesh with no level, its floors and edges stop what flies") {
  const ScratchFolder folder;
  const std::string tiles = folder.write(
      "tiles.bin",
      nav::encode_tile_set(nav::decode_map("m", load_text("", yard(40, 40)).package->map)));
  Scenario scene(fmt::format("map: '{}'\narchetypes: {{dart: {{body: projectile}}}}", tiles));
  launch(scene, "down", "dart", {0, 5, 0}, {0, -50, 0});
  launch(scene, "out", "dart", {0, 1, 0}, {50, 0, 0});
  scene.run(1);
  REQUIRE(impacts_in(scene).size() == 2);
  CHECK(impacts_in(scene)[0].position.y == Approx(0.15).margin(0.1));
  CHECK(impacts_in(scene)[1].position.x == Approx(19.7).margin(0.4));
}

TEST_CASE("a push or a launch that makes no sense is refused with its cause") {
  Scenario scene("archetypes: {ox: {}, bat: {body: flyer}}\nspawns: [{archetype: ox, key: ox}]",
                 yard(20, 20));
  scene.set_actor("p", {});
  scene.tick();
  const sim::EntityRef ox{.key = "ox"};
  CHECK_THAT(scene.attempt({sim::Push{{.key = "p"}, Vec3{}}}), contains("only the game moves"));
  CHECK_THAT(scene.attempt({sim::Push{ox}}), contains("an impulse or a force"));
  CHECK_THAT(scene.attempt({sim::Push{ox, Vec3{0, NAN, 0}}}), contains("impulse.y"));
  CHECK_THAT(scene.attempt({sim::Push{ox, Vec3{}, {}, 1}}), contains("how long a force lasts"));
  CHECK_THAT(scene.attempt({sim::Order{ox, sim::SteerBy{{HUGE_VALF, 0, 0}}}}), contains("stick.x"));
  CHECK_THAT(scene.attempt({sim::Spawn{.archetype = "ox", .position = Vec3{}, .velocity = Vec3{}}}),
             contains("push a walker"));
  CHECK_THAT(scene.attempt({sim::Spawn{.archetype = "bat", .position = Vec3{}, .source = ox}}),
             contains("body: projectile"));
}

}  // namespace throng::test

// What feeds a layer, how it ages, and how brains read it.

#include "support/catch.hpp"
#include "tactics/reading.hpp"

namespace throng::test {
namespace {

const std::string battlefield = R"yaml(
factions: {red: {}, blue: {}}
layers:
  reds: {sources: {faction: red, strength: hp_pct / 50}}
  slow: {momentum: 0.5, sources: {faction: red}}
  control: reds - blue
  graves: {half_life: 2, sources: {from: deaths, faction: red, strength: 8}}
  din: {half_life: 1e9, sources: {from: noise}}
  guns: {sources: {from: fire, faction: red, arc: 90, falloff: constant}}
archetypes:
  red: {faction: red}
  blue: {faction: blue}
  coward: {brain: coward}
brains:
  coward: {tree: [{wait: 1}, {follow_gradient: {layer: reds, way: down}}, {stamp: {layer: din, strength: 7}}, stand]}
spawns:
  - {archetype: red, key: red, at: [1, 0, 1], yaw: 0}
  - {archetype: blue, key: blue, at: [11, 0, 1]}
)yaml";

Row pages_in_use(const Scenario& world) {
  Row count = 0;
  const sim::Keyframe keyframe = world.simulation().capture();
  for (const TableImage& table : keyframe.worlds[0].tables) {
    count += table.name == "influence"        ? table.rows
             : table.name == "free_influence" ? -table.rows
                                              : 0;
  }
  return count;
}

}  // namespace

TEST_CASE("a source is weighted by its formula, and a derived layer is its expression") {
  Scenario world(battlefield, yard(80, 80));
  world.run(1);
  CHECK(layer_at(world, "reds", {1, 0, 1}) == 2);
  CHECK(layer_at(world, "reds", {11, 0, 1}) == 1);
  CHECK(layer_at(world, "control", {1, 0, 1}) == 2 - 0.5F);
  CHECK(holds_for(world, "blue",
                  "influence(reds) == 1 and influence_at(control, point(1, 0, 1)) == 1.5"));
  CHECK(holds_for(world, "blue", "gradient(reds).x < -0.05 and gradient(reds).z == 0"));
  CHECK(holds_for(world, "blue",
                  "distance(peak(reds, 30), point(1, 0, 1)) < 0.5 and influence_at(reds, "
                  "trough(reds, 30)) == 0"));
  CHECK(holds_for(world, "blue", "distance(peak(reds, 4), point(7, 0, 1)) < 0.5"));
  world.send({sim::SetHealth{{.key = "red"}, 25}});
  world.run(1);
  CHECK(layer_at(world, "reds", {1, 0, 1}) == 0.5F);
}

TEST_CASE("a field of fire keeps to its arc") {
  Scenario world(battlefield, yard(80, 80));
  world.run(1);
  CHECK(layer_at(world, "guns", {7, 0, 11}) == 1);
  CHECK(layer_at(world, "guns", {11, 0, 7}) == 0);
  CHECK(layer_at(world, "guns", {1, 0, 23}) == 0);
}

TEST_CASE("a death halves with the layer's half-life, and presence lingers with its momentum") {
  Scenario world(battlefield, yard(80, 80));
  world.run(12);
  world.send({sim::Kill{.target = {.key = "red"}}});
  world.run(0.8F);
  const float grave = layer_at(world, "graves", {1, 0, 1});
  const float presence = layer_at(world, "slow", {1, 0, 1});
  CHECK(grave == Approx(8 * std::pow(0.5, 0.4)).epsilon(0.15));
  CHECK(presence > 0.5F);
  CHECK(layer_at(world, "reds", {1, 0, 1}) == 0);
  world.run(4);
  CHECK(layer_at(world, "graves", {1, 0, 1}) == Approx(grave / 4).epsilon(0.01));
  CHECK(layer_at(world, "slow", {1, 0, 1}) == Approx(presence / 16).epsilon(0.05));
}

TEST_CASE("a layer holds pages only where it is not 0") {
  Scenario world("layers: {mark: {reach: 6, half_life: 0.1}}", yard(200, 200));
  world.send({sim::Stamp{"mark", Vec3{16, 0, 16}}});
  world.tick();
  CHECK(pages_in_use(world) == 1);
  world.run(3);
  CHECK(pages_in_use(world) == 0);
}

TEST_CASE("an NPC walks down a layer until it is out of it, and stamps another") {
  Scenario world(battlefield, yard(80, 80));
  world.spawn("coward", "coward", {-3, 0, 1});
  world.run(12);
  CHECK(distance(world["coward"].position, {1, 0, 1}) == Approx(21).margin(4));
  CHECK(holds_for(world, "coward", "influence(reds) == 0 and influence(din) > 5"));
}

TEST_CASE("a noise leaves a trace, which a reload keeps under the layer's name") {
  Scenario world(battlefield, yard(80, 80));
  world.send({sim::Noise{.position = Vec3{-9, 0, -9}, .loudness = 3}});
  world.tick();
  CHECK(layer_at(world, "din", {-9, 0, -9}) == 3);
  world.send(reload_with("layers: {first: {}, din: {half_life: 1e9}}"));
  world.tick();
  CHECK(layer_at(world, "din", {-9, 0, -9}) == 3);
  CHECK(world.simulation().look_at_layer("", "first").points.empty());
}

TEST_CASE("a way bends round a layer when the archetype's weight makes that cheaper") {
  const auto nearest = [](const std::string& weight) {
    Scenario world(
        "layers: {mines: {reach: 12, half_life: 1e9}}\narchetypes: {man: {avoid: {mines: " +
            weight + "}}}",
        yard(80, 80));
    world.send({sim::Stamp{"mines", Vec3{1, 0, 1}}});
    world.spawn("man", "man", {-30, 0, 1});
    world.order("man", {30, 0, 1});
    const std::vector<Vec3> track = world.track("man", 40);
    CHECK(world.count(EventKind::order_done) == 1);
    return nearest_pass(track, {1, 0, 1});
  };
  // Straight through costs 12 m times the weight, and right round some 5 m.
  CHECK(nearest("0.1") < 0.5F);
  CHECK(nearest("2") > 9);
}

}  // namespace throng::test

// How influence spreads, beside a plain Dijkstra search that knows nothing of meshes or pages.

#include <hwy/targets.h>

#include <array>
#include <queue>

#include "core/random.hpp"
#include "support/catch.hpp"
#include "tactics/footprints.hpp"
#include "tactics/page_sums.hpp"
#include "tactics/reading.hpp"

namespace throng::test {
namespace {

/// Cells of 2 m, centred on the origin.
constexpr int maze_side = 40;
template <typename T>
using Maze = std::array<std::array<T, maze_side>, maze_side>;

Vec3 middle_of(int x, int z) {
  return {static_cast<float>(2 * x - maze_side + 1), 0, static_cast<float>(2 * z - maze_side + 1)};
}

/// In tenths of a cell. No step cuts a corner.
Maze<int> walks_from(const Maze<bool>& is_wall, int start_x, int start_z) {
  Maze<int> walks;
  for (auto& line : walks) {
    line.fill(INT32_MAX);
  }
  const auto is_open = [&](int x, int z) {
    return std::min(x, z) >= 0 && std::max(x, z) < maze_side && !is_wall[x][z];
  };
  std::priority_queue<std::array<int, 3>> queue;
  for (queue.push({0, start_x, start_z}); !queue.empty();) {
    const auto [negated, x, z] = queue.top();
    queue.pop();
    if (walks[x][z] != INT32_MAX) {
      continue;
    }
    walks[x][z] = -negated;
    for (int way = 0; way < 9; ++way) {
      const int next_x = x + way % 3 - 1;
      const int next_z = z + way / 3 - 1;
      if (is_open(next_x, next_z) && is_open(x, next_z) && is_open(next_x, z)) {
        queue.push({negated - (next_x != x && next_z != z ? 14 : 10), next_x, next_z});
      }
    }
  }
  return walks;
}

constexpr const char* one_layer = "layers: {mark: {reach: 30, half_life: 1e9}}";

}  // namespace

TEST_CASE("a footprint is the same after others were forgotten, and after it was itself") {
  const Scenario world("", yard(40, 40, {{{0, 0}, 2, 20}}));
  const nav::Plots plots(world.view().atlas->chart({}).mesh, 2);
  const auto weights_from = [&](tactics::Footprints& footprints, int number) {
    const nav::PlotId plot = plots.find({3, 0, 2 * static_cast<float>(number) - 9}).value();
    std::vector<std::uint16_t> weights;
    for (const tactics::Line& line : footprints.on_foot(plots, plot, {12}).lines) {
      weights.insert(weights.end(), line.weights.begin(), line.weights.end());
    }
    return weights;
  };
  tactics::Footprints kept;
  for (const int step : {1, 3, 3, 2, 1}) {
    for (int number = 9; number >= 0; number -= step) {
      tactics::Footprints fresh;
      CHECK(weights_from(kept, number) == weights_from(fresh, number));
    }
    kept.forget_unused();
  }
  CHECK(kept.lines_kept() > 0);
  kept.forget_unused();
  CHECK(kept.lines_kept() == 0);
}

TEST_CASE("influence equals a plain Dijkstra search on random maps") {
  const std::uint64_t seed = GENERATE(1, 2, 3, 4, 5, 6);
  RandomStream random(seed, EntityId::none, Tick{}, Purpose::test);
  nav::Level level = yard(2 * maze_side, 2 * maze_side);
  Maze<bool> is_wall{};
  // The first map is open ground, where sources share one footprint.
  for (std::uint64_t wall = 0; wall < 12 * (seed - 1); ++wall) {
    const bool is_along_x = random.chance(0.5F);
    int x = static_cast<int>(random.below(maze_side));
    int z = static_cast<int>(random.below(maze_side));
    for (auto left = 1 + random.below(8); left > 0 && std::max(x, z) < maze_side;
         --left, ++(is_along_x ? x : z)) {
      is_wall[x][z] = true;
      nav::add_house(level, {flat(middle_of(x, z)), 2, 2}, 0, 8);
    }
  }
  Scenario world(std::string(one_layer) + "\narchetypes: {mouse: {radius: 0.2}}", level);
  Maze<double> expected{};
  constexpr int stamps = 12;
  for (int made = 0; made < stamps;) {
    const int x = static_cast<int>(random.below(maze_side));
    const int z = static_cast<int>(random.below(maze_side));
    const int cells = 2 + static_cast<int>(random.below(20));
    const auto strength = static_cast<float>(random.below(9)) - 3;
    const Maze<int> walks = walks_from(is_wall, x, z);
    // A bake drops ground that is this small.
    const auto is_roomy = [](const auto& line) {
      return std::any_of(line.begin(), line.end(),
                         [](int walk) { return walk > 100 && walk < INT32_MAX; });
    };
    if (is_wall[x][z] || std::none_of(walks.begin(), walks.end(), is_roomy)) {
      continue;
    }
    ++made;
    world.send({sim::Stamp{"mark", middle_of(x, z), strength, 2 * static_cast<float>(cells)}});
    for (int cell = 0; cell < maze_side * maze_side; ++cell) {
      const double share = 1 - walks[cell / maze_side][cell % maze_side] / (10.0 * cells);
      // A weight is in 256ths, rounded down.
      expected[cell / maze_side][cell % maze_side] +=
          strength * std::floor(256 * std::max(share, 0.0) + 1e-9) / 256;
    }
  }
  world.tick();
  Maze<double> found{};
  const sim::LayerView view = world.simulation().look_at_layer("", "mark");
  for (std::size_t place = 0; place < view.points.size(); ++place) {
    const Vec3 point = view.points[place];
    found.at(static_cast<std::size_t>((point.x + maze_side) / 2))
        .at(static_cast<std::size_t>((point.z + maze_side) / 2)) += view.values[place];
  }
  CHECK(view.points.size() > 300);
  int wrong = 0;
  for (int cell = 0; cell < maze_side * maze_side; ++cell) {
    wrong +=
        found[cell / maze_side][cell % maze_side] != expected[cell / maze_side][cell % maze_side]
            ? 1
            : 0;
  }
  CHECK(wrong == 0);
}

TEST_CASE("sources on the move give what they would standing, however many they are") {
  const auto layer_with = [](Vec3 velocity) {
    Scenario world(
        "layers: {near: {reach: 9, sources: {faction: players}}}",
        yard(70, 70, {{{0, 0}, 0.3F, 50, 20}, {{10, 5}, 30, 0.3F, 5}, {{-20, -9}, 8, 8, 40}}));
    for (int tick = 0; tick < 18; ++tick) {
      RandomStream random(1, EntityId::none, Tick{}, Purpose::test);
      for (int actor = 0; actor < 6000; ++actor) {
        world.send({sim::SetActor{.actor = {.key = std::to_string(actor)},
                                  .position = at_height(random.in_disc(34), 0),
                                  .radius = 0,
                                  .velocity = velocity}});
      }
      world.tick();
    }
    const sim::LayerView layer = world.simulation().look_at_layer("", "near");
    std::map<std::array<float, 3>, float> values;
    for (std::size_t place = 0; place < layer.points.size(); ++place) {
      values[{layer.points[place].x, layer.points[place].y, layer.points[place].z}] =
          layer.values[place];
    }
    return values;
  };
  const auto standing = layer_with({});
  CHECK(standing.size() > 900);
  CHECK(layer_with({1, 0, 0}) == standing);
}

TEST_CASE("no influence leaks through a thin wall, at any angle or place in a cell") {
  const float yaw = GENERATE(0.0F, 17.0F, 45.0F, 90.0F);
  const Vec2 centre{0.7F, 1.1F};
  Scenario world(one_layer, yard(40, 40, {{centre, 80, 0.1F, yaw}}));
  world.send({sim::Stamp{"mark", at_height(centre + direction_of(yaw) * 2, 0)}});
  world.tick();
  const sim::LayerView view = world.simulation().look_at_layer("", "mark");
  CHECK(view.points.size() > 100);
  CHECK(std::all_of(view.points.begin(), view.points.end(), [&](Vec3 point) {
    return dot(flat(point) - centre, direction_of(yaw)) > 0 && point.y < 1;
  }));
}

TEST_CASE("influence reaches another floor only by the ramp") {
  nav::Level level = yard(100, 20);
  nav::add_floor(level, {{-20, 0}, 60, 20}, 4);
  nav::add_ramp(level, {{18, 0}, 6, 16, 90}, 4, 0);
  Scenario world("layers: {mark: {reach: 200, half_life: 1e9}}", level);
  world.send({sim::Stamp{"mark", Vec3{-41, 0, 1}, 1, 30}});
  world.tick();
  CHECK(layer_at(world, "mark", {-41, 0, 1}) == 1);
  CHECK(layer_at(world, "mark", {-41, 4, 1}) == 0);
  world.send({sim::Stamp{"mark", Vec3{-41, 0, 1}}});
  world.tick();
  // The foot of the ramp is 65 m off, so the walk is some 130 m of the 200.
  CHECK(layer_at(world, "mark", {-41, 4, 1}) == Approx(0.35).margin(0.05));
}

TEST_CASE("a door stops influence and fire while it is shut") {
  Scenario world(R"yaml(
doors: {gate: {at: [0, 0, 0], size: [4, 3, 0.4]}}
layers:
  near: {sources: {faction: players}}
  fire: {sources: {from: fire, faction: players, falloff: constant}}
)yaml",
                 yard(40, 40, {{{-11, 0}, 18, 1}, {{11, 0}, 18, 1}}));
  world.set_actor("p1", {1, 0, -5});
  world.run(1.5F);
  CHECK(layer_at(world, "near", {1, 0, 5}) == 0);
  CHECK(layer_at(world, "fire", {1, 0, 5}) == 0);
  world.send({sim::SetDoor{"gate", true}});
  world.run(2);
  CHECK(layer_at(world, "near", {1, 0, 5}) == 0.5F);
  CHECK(layer_at(world, "fire", {1, 0, 5}) == 1);
  // Presence goes round the corner, and fire does not.
  CHECK(layer_at(world, "near", {7, 0, 3}) > 0);
  CHECK(layer_at(world, "fire", {7, 0, 3}) == 0);
  world.send({sim::SetDoor{"gate", false}});
  world.run(2);
  CHECK(layer_at(world, "near", {1, 0, 5}) == 0);
  CHECK(layer_at(world, "fire", {1, 0, 5}) == 0);
}

TEST_CASE("the kernels of influence agree with plain arithmetic on each vector target") {
  RandomStream random(1, EntityId::none, Tick{}, Purpose::test);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    tactics::Page page{};
    tactics::Page plain{};
    for (int round = 0; round < 200; ++round) {
      tactics::Line line{.place = static_cast<std::uint8_t>(random.below(16))};
      const int units = static_cast<int>(random.below(8000000)) - 4000000;
      for (std::size_t lane = 0; lane < line.weights.size(); ++lane) {
        line.weights[lane] = static_cast<std::uint16_t>(random.below(257));
        plain[line.place * line.weights.size() + lane] +=
            static_cast<std::uint32_t>(line.weights[lane] * units / 256);
      }
      tactics::add_lines(page, {&line, 1}, units);
    }
    CHECK(page == plain);
    for (std::uint32_t& value : plain) {
      value = static_cast<std::uint32_t>(
          static_cast<int>(static_cast<float>(static_cast<int>(value)) * 0.3F));
    }
    CHECK(tactics::ease_page(page, {}, 0.3F));
    CHECK(page == plain);
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace throng::test

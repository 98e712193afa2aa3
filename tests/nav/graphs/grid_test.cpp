#include "nav/graphs/grid.hpp"

#include <array>
#include <numeric>

#include "nav/graphs/grid_search.hpp"
#include "nav/graphs/maps.hpp"
#include "nav/levels/cell_map.hpp"
#include "support/catch.hpp"

namespace throng::nav {
namespace {

std::vector<Cell> cells_in(const CellBox& box) {
  std::vector<Cell> cells;
  for (int z = box.low.z; z < box.end.z; ++z) {
    for (int x = box.low.x; x < box.end.x; ++x) {
      cells.push_back({x, z});
    }
  }
  return cells;
}

void require_alike(const Grid& one, const Grid& other) {
  REQUIRE(one.box() == other.box());
  REQUIRE(one.is_uniform() == other.is_uniform());
  const std::vector<Cell> cells = cells_in(one.box());
  REQUIRE(std::all_of(cells.begin(), cells.end(), [&](Cell cell) {
    return one.cost(cell) == other.cost(cell) && one.centre_of(cell) == other.centre_of(cell);
  }));
  GridSearch search;
  std::array<Way, 2> ways;
  for (std::size_t index = 0; index < cells.size(); index += 97) {
    const Cell to = cells[index * 31 % cells.size()];
    REQUIRE(search.find(one, cells[index], to, ways[0]) ==
            search.find(other, cells[index], to, ways[1]));
    REQUIRE(ways[0].points == ways[1].points);
    REQUIRE(ways[0].work == ways[1].work);
  }
}

}  // namespace

TEST_CASE("the mesh of a cell map gives back its cells, to any body that fits in one") {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const Cells cells = random_cells(seed, 70, 45);
    const Grid grid(mesh_of(level_of(cells), seed % 2 == 0 ? 0 : 0.3F));
    for (const Cell cell : cells_in(CellBox{{}, {70, 45}}.widened(2))) {
      CAPTURE(seed, cell.x, cell.z);
      REQUIRE(grid.is_open(cell) == cells.is_passable(cell.x, cell.z));
    }
  }
}

TEST_CASE("a large body's grid shuts the gap that a small one takes") {
  const Level level = walled_yard(40, 20, {{{0, -5.4F}, 1, 10}, {{0, 6.4F}, 1, 10}});
  for (const float radius_m : {0.25F, 1.25F}) {
    const Grid grid(mesh_of(level, radius_m));
    Way way;
    CHECK(GridSearch().find(grid, {-9, 0}, {9, 0}, way) ==
          (radius_m < 1 ? WayResult::found : WayResult::unreachable));
  }
}

TEST_CASE("cells lie on multiples of their size, and have the height of the lowest floor") {
  const Grid grid(mesh_of(deck_over_yard()), 2);
  CHECK(grid.cell_of({-0.1F, 9, 4.1F}) == Cell{-1, 2});
  CHECK(flat(grid.centre_of({-1, 2})) == Vec2{-1, 5});
  CHECK(grid.centre_of({-1, 2}).y == Approx(0).margin(0.2));
  CHECK(grid.centre_of({0, -5}).y == Approx(4.0 * 5 / 14).margin(0.25));
  CHECK_FALSE(grid.is_open(grid.cell_of({1e30F, 0, NAN})));
}

TEST_CASE("each step between open cells can be walked, past thin walls, posts and ledges") {
  Level level = deck_over_yard();
  RandomStream random = test_stream(1);
  for (int count = 0; count < 30; ++count) {
    add_house(level, {random.in_disc(19), 0.1F, count < 10 ? 6 : 0.1F, random.between(0, 180)}, 0,
              3);
  }
  const Mesh mesh = mesh_of(level, 0);
  const Grid grid(mesh, GENERATE(1.0F, 1.7F));
  int steps = 0;
  for (const Cell cell : cells_in(grid.box())) {
    for (const Cell step : {Cell{1, 0}, Cell{0, 1}, Cell{1, 1}, Cell{-1, 1}}) {
      const Cell next{cell.x + step.x, cell.z + step.z};
      if (grid.is_open(cell) && grid.is_open(next) && grid.is_open({cell.x, next.z}) &&
          grid.is_open({next.x, cell.z})) {
        CAPTURE(cell.x, cell.z, next.x, next.z);
        REQUIRE(stays_on_ground(mesh, {grid.centre_of(cell), grid.centre_of(next)}));
        ++steps;
      }
    }
  }
  CHECK(static_cast<float>(steps) > 2 * square(40 / grid.cell_m()));
}

TEST_CASE("a place in a blocked cell gets the nearest open one on its own floor and side") {
  Level level = deck_over_yard();
  add_house(level, {{-15, -10}, 0.1F, 12}, 0, 3);
  const Mesh mesh = mesh_of(level, 0);
  const Grid grid(mesh, 2);
  GridSearch search;
  // The wall runs through the centres of its cells.
  for (const float side : {-1.0F, 1.0F}) {
    const Place place = place_on(mesh, {-15 + side * 0.6F, 0, -9.2F});
    REQUIRE_FALSE(grid.is_open(grid.cell_of(place.point)));
    CHECK(flat(grid.centre_of(search.nearest_open(grid, mesh, place).value())) ==
          Vec2{-15 + side * 2, -9});
  }
  const Place upstairs = place_on(mesh, {5, 4, 5});
  const Place below = place_on(mesh, {5.2F, 0, 5.4F});
  const Place by_wall = place_on(mesh, {-15.6F, 0, -9.2F});
  Way way;
  CHECK(search.find(grid, mesh, upstairs, below, way) == WayResult::off_graph);
  REQUIRE(search.find(grid, mesh, by_wall, below, way) == WayResult::found);
  CHECK(way.points.front() == by_wall.point);
  CHECK(way.points.back() == below.point);
  CHECK(stays_on_ground(mesh, way.points));
}

TEST_CASE("resampling where a map changed gives the same grid as sampling all of it") {
  Cells cells = random_cells(3, 150, 80);
  cells.letters.front() = cells.letters.back() = '.';
  Grid grid(mesh_of(level_of(cells), 0.3F), 0.8F);
  RandomStream random = test_stream(1);
  for (int round = 0; round < 6; ++round) {
    const std::uint32_t x = 1 + random.below(145);
    const std::uint32_t y = 1 + random.below(78);
    cells.letters.replace(y * 150 + x, 3, round % 3 == 0 ? "..." : "@@@");
    const Vec3 low{static_cast<float>(x) - 0.5F, 0, static_cast<float>(y) - 0.5F};
    const std::array changes{Bounds{low, low + Vec3{4, 0, 2}}};
    const Mesh mesh = mesh_of(level_of(cells), 0.3F);
    grid = Grid(grid, mesh, changes);
    require_alike(grid, Grid(mesh, 0.8F));
  }
}

TEST_CASE("a grid that cannot be made is refused, with the limit") {
  Level level = walled_yard(10, 10);
  add_floor(level, {{400, 400}, 10, 10}, 0);
  const Mesh mesh = mesh_of(level);
  CHECK_THROWS_WITH(Grid(mesh, 0.05F), contains("33554432 in all; choose larger cells"));
  CHECK_THROWS_WITH(Grid(mesh, NAN), contains("choose from 0.05 to 100 m"));
  CHECK_THROWS_WITH(Grid(2, std::array{1.0F, 1.0F, 1.0F}), contains("give whole rows"));
  CHECK_THROWS_WITH(Grid(1, std::array{1.0F, -1.0F}), contains("cell 0,1 costs -1"));
  std::vector<float> costs(256);
  std::iota(costs.begin(), costs.end(), 1.0F);
  CHECK_THROWS_WITH(Grid(16, costs), contains("255 different costs"));
}

}  // namespace throng::nav

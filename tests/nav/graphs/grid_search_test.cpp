#include "nav/graphs/grid_search.hpp"

#include <array>
#include <numbers>
#include <queue>

#include "content/files.hpp"
#include "nav/graphs/maps.hpp"
#include "nav/graphs/scenario_file.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"

namespace throng::nav {
namespace {

/// The rules of a grid, with nothing clever.
struct PlainGrid {
  int width;
  std::vector<float> costs;

  double at(int x, int z) const {
    const int index = z * width + x;
    return x < 0 || x >= width || z < 0 || index >= std::ssize(costs) ? 0 : costs[index];
  }

  double step_cost(Cell from, int x, int z) const {
    if (at(from.x + x, from.z + z) * at(from.x + x, from.z) * at(from.x, from.z + z) == 0) {
      return HUGE_VAL;
    }
    return (at(from.x, from.z) + at(from.x + x, from.z + z)) / 2 *
           (x != 0 && z != 0 ? std::numbers::sqrt2 : 1);
  }

  /// Relaxes cells until none changes.
  std::vector<double> costs_to(Cell goal) const {
    std::vector<double> best(costs.size(), HUGE_VAL);
    best[goal.z * width + goal.x] = 0;
    for (std::queue<Cell> changed({goal}); !changed.empty(); changed.pop()) {
      const Cell cell = changed.front();
      for (int turn = 0; turn < 9; ++turn) {
        const Cell next{cell.x + turn % 3 - 1, cell.z + turn / 3 - 1};
        const double cost =
            best[cell.z * width + cell.x] + step_cost(cell, turn % 3 - 1, turn / 3 - 1);
        if (cost < HUGE_VAL && cost < best[next.z * width + next.x] - 1e-9) {
          best[next.z * width + next.x] = cost;
          changed.push(next);
        }
      }
    }
    return best;
  }

  /// Infinite unless the way goes from `from` to `to` by legal steps, turning at each point.
  double cost_of(const Way& way, Cell from, Cell to) const {
    double cost = 0;
    Cell last_step;
    for (const Vec3 point : way.points) {
      const Cell next{static_cast<int>(point.x), static_cast<int>(point.z)};
      const int steps = std::max(std::abs(next.x - from.x), std::abs(next.z - from.z));
      const Cell step =
          steps > 0 ? Cell{(next.x - from.x) / steps, (next.z - from.z) / steps} : Cell{};
      for (int count = 0; count < steps; ++count) {
        cost += step_cost(from, step.x, step.z);
        from = {from.x + step.x, from.z + step.z};
      }
      if (from != next || (steps > 0 && step == last_step)) {
        return HUGE_VAL;
      }
      last_step = step;
    }
    return from == to ? cost : HUGE_VAL;
  }
};

Cell random_cell(const Grid& grid, RandomStream& random) {
  return {static_cast<int>(random.below(grid.box().width())),
          static_cast<int>(random.below(grid.box().depth()))};
}

PlainGrid random_grid(std::uint64_t seed, bool has_costs) {
  RandomStream random = test_stream(seed + 1000);
  // Some sides end just before, at and just after the end of a word of bits.
  constexpr std::array sides{1, 9, 30, 61, 62, 63, 64, 140};
  const int width = sides[random.below(sides.size())];
  PlainGrid plain{width, costs_of(random_cells(seed, width, sides[random.below(sides.size())]))};
  constexpr std::array costs{0.01F, 0.5F, 1.0F, 1.0F, 3.7F, 1000.0F};
  const std::uint32_t least = random.below(3);
  for (float& cost : plain.costs) {
    cost *= costs[least + (has_costs ? random.below(4) : 0)];
  }
  return plain;
}

}  // namespace

TEST_CASE("every search of a random grid finds a way as cheap as brute force does") {
  const bool has_costs = GENERATE(false, true);
  GridSearch search;
  std::array<int, 3> outcomes{};
  for (std::uint64_t seed = 0; seed < (has_costs ? 40U : 150U); ++seed) {
    const PlainGrid plain = random_grid(seed, has_costs);
    const Grid grid(plain.width, plain.costs);
    RandomStream random = test_stream(seed + 2000);
    const Cell goal = random_cell(grid, random);
    const std::vector<double> best = plain.costs_to(goal);
    std::vector<Cell> starts(20);
    std::generate(starts.begin(), starts.end(), [&] { return random_cell(grid, random); });
    std::vector<Way> ways(starts.size());
    std::vector<WayResult> results(starts.size());
    search.find_from_each(grid, starts, goal, ways, results);
    for (std::size_t index = 0; index < starts.size(); ++index) {
      const Cell start = starts[index];
      CAPTURE(seed, start.x, start.z, goal.x, goal.z);
      const double cost = best[start.z * plain.width + start.x];
      const WayResult expected = plain.at(start.x, start.z) * plain.at(goal.x, goal.z) == 0
                                     ? WayResult::off_graph
                                 : cost < HUGE_VAL ? WayResult::found
                                                   : WayResult::unreachable;
      ++outcomes[raw(expected)];
      Way& way = ways[index];
      const auto check = [&](WayResult result) {
        REQUIRE(result == expected);
        REQUIRE(way.points.empty() == (expected != WayResult::found));
        if (expected == WayResult::found) {
          REQUIRE(way.cost == Approx(cost).epsilon(1e-5));
          REQUIRE(plain.cost_of(way, start, goal) == Approx(way.cost).epsilon(1e-9));
        }
      };
      check(results[index]);
      check(search.find(grid, start, goal, way));
      check(search.find_by_a_star(grid, start, goal, way));
    }
  }
  CHECK(*std::min_element(outcomes.begin(), outcomes.end()) > 30);
}

TEST_CASE("a grid search's way and work do not depend on what it was asked before") {
  GridSearch used;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const PlainGrid plain = random_grid(seed, seed % 2 == 0);
    const Grid grid(plain.width, plain.costs);
    RandomStream random = test_stream(seed);
    const Cell from = random_cell(grid, random);
    const Cell to = random_cell(grid, random);
    Way first;
    Way again;
    REQUIRE(GridSearch().find(grid, from, to, first) == used.find(grid, from, to, again));
    REQUIRE(first.points == again.points);
    REQUIRE(first.work == again.work);
  }
}

TEST_CASE("a field grows only as far as its starts need, and a walled-in start needs nothing") {
  std::vector<float> costs(std::size_t{300} * 300, 1);
  costs[1] = costs[300] = 0;
  const Grid grid(300, costs);
  const std::array<Cell, 3> starts{{{155, 150}, {0, 0}, {152, 150}}};
  std::array<Way, 3> ways;
  std::array<WayResult, 3> results{};
  GridSearch().find_from_each(grid, starts, {150, 150}, ways, results);
  CHECK(results == std::array{WayResult::found, WayResult::unreachable, WayResult::found});
  CHECK(ways[0].work < 11 * 11 * 5);
  CHECK(ways[1].work + ways[2].work < 5);
}

TEST_CASE("grid searches give the published optimal lengths") {
  const std::string name = GENERATE("AR0011SR", "AcrosstheCape", "Berlin_0_256", "Paris_1_512",
                                    "arena", "brc202d", "den312d", "icecrown");
  const std::optional<std::string> path = test::public_data("grids/" + name + ".map");
  if (!path) {
    return;
  }
  const Level level = parse_level(*path, content::read_file(*path), {});
  const Grid grid(mesh_of(level, 0));
  const auto rows = parse_scenarios(name, content::read_file(*path + ".scen"));
  REQUIRE(rows.size() >= 160);
  GridSearch search;
  Way way;
  int blocked_ends = 0;
  std::uint64_t jump_work = 0;
  std::uint64_t plain_work = 0;
  for (const ScenarioRow& row : rows) {
    CAPTURE(name, row.line);
    WayResult result = search.find(grid, row.start, row.goal, way);
    if (result == WayResult::off_graph) {
      ++blocked_ends;
      continue;
    }
    REQUIRE(std::abs(way.cost - row.length) < 0.01);
    if (row.line % 100 == 0) {
      jump_work += way.work;
      search.find_by_a_star(grid, row.start, row.goal, way);
      plain_work += way.work;
      REQUIRE(std::abs(way.cost - row.length) < 0.01);
    }
    if (row.line % 300 == 100) {
      search.find_from_each(grid, {&row.start, 1}, row.goal, {&way, 1}, {&result, 1});
      REQUIRE(std::abs(way.cost - row.length) < 0.01);
    }
  }
  CHECK(blocked_ends == (name == "icecrown" ? 3 : 0));
  CHECK((rows.size() < 1000 || plain_work > 10 * jump_work));
}

}  // namespace throng::nav

/// Jump point search beside plain A*, on the published queries of large game maps.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "bench/figure.hpp"
#include "content/files.hpp"
#include "core/random.hpp"
#include "nav/baking/bake.hpp"
#include "nav/graphs/grid_search.hpp"
#include "nav/graphs/scenario_file.hpp"
#include "nav/levels/generate.hpp"
#include "support/folders.hpp"

namespace throng::bench {

namespace {

constexpr std::array map_names{"AR0011SR", "AcrosstheCape", "brc202d", "icecrown"};
constexpr std::size_t query_count = 100;
constexpr std::size_t rounds = 5;
/// The sides take turns of this many queries, so that both meet the same noise.
constexpr std::size_t queries_per_turn = 10;

Figure compare(const std::string& name, const nav::Grid& grid,
               const std::vector<nav::ScenarioRow>& rows) {
  // A searcher each, so that neither warms the other's memory.
  std::array<nav::GridSearch, 2> searches;
  std::array<std::vector<double>, 2> costs_us;
  std::array<std::array<double, query_count>, 2> lengths{};
  nav::Way way;
  for (std::size_t round = 0; round < rounds; ++round) {
    std::array<double, 2> spent_us{};
    for (std::size_t first = 0; first < query_count; first += queries_per_turn) {
      for (const std::size_t side : {0, 1}) {
        const double before_us = thread_time_us();
        for (std::size_t query = first; query < first + queries_per_turn; ++query) {
          const nav::ScenarioRow& row = rows[query * rows.size() / query_count];
          side == 0 ? searches[side].find(grid, row.start, row.goal, way)
                    : searches[side].find_by_a_star(grid, row.start, row.goal, way);
          lengths[side][query] = way.cost;
        }
        spent_us[side] += thread_time_us() - before_us;
      }
    }
    costs_us[0].push_back(spent_us[0] / query_count);
    costs_us[1].push_back(spent_us[1] / query_count);
  }
  if (!std::equal(lengths[0].begin(), lengths[0].end(), lengths[1].begin(),
                  [](double one, double other) { return std::abs(one - other) < 1e-6; })) {
    throw std::runtime_error(fmt::format("on {}, jump point search and A* disagree", name));
  }
  const double ours = median(costs_us[0]);
  const double peer = median(costs_us[1]);
  return {"paths.jps." + name, ours, peer, "us per path", peer / ours};
}

Figure compare_on_generated_town() {
  constexpr int size = 512;
  const nav::Grid grid(nav::Mesh(nav::bake("town", nav::generate_level("town", 1, size), {})));
  RandomStream random(1, EntityId::none, Tick{}, Purpose::test);
  const auto cell = [&] {
    return nav::Cell{static_cast<int>(random.below(size)) - size / 2,
                     static_cast<int>(random.below(size)) - size / 2};
  };
  std::vector<nav::ScenarioRow> rows;
  while (rows.size() < query_count) {
    if (const nav::ScenarioRow row{cell(), cell()}; grid.connects(row.start, row.goal)) {
      rows.push_back(row);
    }
  }
  return compare("generated", grid, rows);
}

}  // namespace

void run_grids(const Report& report) {
  // Not by test::public_data, whose notice of a skip would land among the figures.
  const char* chosen = std::getenv("THRONG_TEST_DATA");
  const std::filesystem::path data =
      chosen != nullptr ? chosen : test::source_path("../shared/data");
  if (!std::filesystem::is_directory(data / "grids")) {
    report(compare_on_generated_town());
    return;
  }
  for (const std::string name : map_names) {
    const std::string path = data / "grids" / (name + ".map");
    const nav::Level level = nav::parse_level(path, content::read_file(path), {});
    report(compare(name, nav::Grid(nav::Mesh(nav::bake(path, level, {.radius_m = 0}))),
                   nav::parse_scenarios(path + ".scen", content::read_file(path + ".scen"))));
  }
}

}  // namespace throng::bench

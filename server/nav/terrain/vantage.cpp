/// Finds tactical points. For each tag, a tile is cut into blocks, and each block offers its best
/// plot on each floor.

#include <bit>
#include <map>

#include "nav/terrain/terrain.hpp"

namespace throng::nav {
namespace {

constexpr float floor_m = 3;

struct Quest {
  /// In cells.
  int block;
  /// Whether only plots that touch an edge of the ground could have it.
  bool is_by_edge;
  /// 0 for a plot that does not merit the tag.
  float (*merit)(const Terrain& terrain, PlotId plot);
};

float cover_merit(const Terrain& terrain, PlotId plot) {
  const int sides = std::popcount(terrain.cover(plot));
  return sides >= 3 && sides <= 13 ? static_cast<float>(sides) : 0;
}

/// In the order of `found_tags`.
constexpr std::array<Quest, found_tags.size()> quests{{
    {2, true, cover_merit},
    {4, true,
     [](const Terrain& terrain, PlotId plot) {
       return cover_merit(terrain, plot) > 0 ? std::max(0.45F - terrain.exposure(plot), 0.0F) : 0;
     }},
    {4, false,
     [](const Terrain& terrain, PlotId plot) {
       const float height_m = terrain.height_advantage_m(plot);
       return height_m >= 1.5F && terrain.exposure(plot) >= 0.25F ? height_m : 0;
     }},
    {8, false,
     [](const Terrain& terrain, PlotId plot) {
       const bool is_middle =
           terrain.plots()[plot].cell % 8 == 4 && terrain.plots()[plot].cell / tile_side % 8 == 4;
       return is_middle && terrain.plots()[plot].is_whole && terrain.cover(plot) == 0 &&
                      terrain.chokepoint(plot) == 0
                  ? 1.0F
                  : 0.0F;
     }},
    {4, true,
     [](const Terrain& terrain, PlotId plot) {
       return std::max(terrain.chokepoint(plot) - 0.4F, 0.0F);
     }},
}};

bool is_by_edge(const Plots& plots, PlotId id) {
  int steps = 0;
  bool are_whole = plots[id].is_whole;
  plots.steps(id.tile).for_steps(id.index, [&](const PlotStep& step) {
    ++steps;
    are_whole = are_whole && plots[step.from(id.tile)].is_whole;
  });
  return steps != 8 || !are_whole;
}

}  // namespace

std::vector<Vantage> find_vantages(const Terrain& terrain, TileKey key) {
  const std::vector<Plot>& plots = terrain.plots().tile(key).plots;
  // By tag, block and floor: the highest merit, and its plot.
  std::map<std::array<int, 4>, std::pair<float, std::size_t>> best;
  for (std::size_t index = 0; index < plots.size(); ++index) {
    const Plot& plot = plots[index];
    const PlotId id{key, static_cast<std::uint16_t>(index)};
    const bool has_edge = plot.exists() && is_by_edge(terrain.plots(), id);
    const bool is_sampled = plot.cell % 2 == 0 && plot.cell / tile_side % 2 == 0;
    for (std::size_t tag = 0; tag < quests.size() && plot.exists(); ++tag) {
      const Quest& quest = quests[tag];
      const float merit =
          has_edge || (is_sampled && !quest.is_by_edge) ? quest.merit(terrain, id) : 0;
      if (merit > 0) {
        auto& held = best[{static_cast<int>(tag), plot.cell % tile_side / quest.block,
                           plot.cell / tile_side / quest.block,
                           static_cast<int>(std::round(plot.place.point.y / floor_m))}];
        held = merit > held.first ? std::pair(merit, index) : held;
      }
    }
  }
  std::map<std::size_t, std::uint64_t> tags;
  for (const auto& [block, held] : best) {
    tags[held.second] |= std::uint64_t{1} << block[0];
  }
  std::vector<Vantage> found;
  found.reserve(tags.size());
  for (const auto& [index, bits] : tags) {
    found.push_back({plots[index].place.point, bits});
  }
  return found;
}

}  // namespace throng::nav

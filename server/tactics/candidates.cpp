#include "tactics/candidates.hpp"

#include <algorithm>

#include "core/trig.hpp"
#include "nav/mesh/query.hpp"
#include "nav/terrain/plot_search.hpp"

namespace throng::tactics {

std::uint64_t list_points(const Influence& influence, const QueryArea& area, std::uint64_t tags,
                          std::vector<Vec3>& found) {
  std::uint64_t work = 1;
  const auto consider = [&](const nav::Vantage& vantage) {
    ++work;
    if ((vantage.tags & tags) != 0 && distance(vantage.point, area.centre) <= area.radius_m) {
      found.push_back(vantage.point);
    }
  };
  const std::vector<PlacedPoint>& placed = influence.playbook().points;
  auto point = std::partition_point(placed.begin(), placed.end(), [&](const PlacedPoint& each) {
    return each.vantage.point.x < area.centre.x - area.radius_m;
  });
  for (; point != placed.end() && point->vantage.point.x <= area.centre.x + area.radius_m;
       ++point) {
    consider(point->vantage);
  }
  const nav::Terrain& terrain = influence.terrain();
  const Vec2 reach{area.radius_m, area.radius_m};
  const nav::TileKey low = terrain.plots().tile_at(flat(area.centre) - reach);
  const nav::TileKey high = terrain.plots().tile_at(flat(area.centre) + reach);
  const bool wants_found = tags % (std::uint64_t{1} << nav::found_tags.size()) != 0;
  for (int z = low.z; wants_found && z <= high.z; ++z) {
    for (int x = low.x; x <= high.x; ++x) {
      const std::vector<nav::Vantage>& vantages = terrain.vantages({x, z});
      std::for_each(vantages.begin(), vantages.end(), consider);
    }
  }
  std::stable_sort(found.begin(), found.end(), [&](Vec3 one, Vec3 other) {
    return length_squared(one - area.centre) < length_squared(other - area.centre);
  });
  found.resize(std::min(found.size(), max_candidates));
  return work;
}

std::uint64_t list_ground(const Influence& influence, const QueryArea& area,
                          std::vector<Vec3>& found) {
  // Scratch space, which keeps its capacity.
  thread_local nav::PlotSearch search;
  const nav::Plots& plots = influence.plots();
  // A lattice of 32 to a side fills the list.
  const int stride = std::max(
      static_cast<int>(std::ceil(std::max(area.spacing_m, area.radius_m / 16) / plots.cell_m())),
      1);
  std::uint64_t work = 1;
  if (const auto start = plots.find(area.centre)) {
    search.flood(
        plots, *start,
        static_cast<std::uint32_t>(area.radius_m * nav::straight_step / plots.cell_m()),
        [&](const nav::PlotSearch::Node& node) {
          const int column = node.id.tile.x * nav::tile_side + node.plot->cell % nav::tile_side;
          const int line = node.id.tile.z * nav::tile_side + node.plot->cell / nav::tile_side;
          if (column % stride == 0 && line % stride == 0 && found.size() < max_candidates) {
            found.push_back(node.plot->place.point);
          }
          ++work;
        });
  }
  return work;
}

std::uint64_t list_ring(const Influence& influence, const QueryArea& area,
                        std::vector<Vec3>& found) {
  const auto count = static_cast<std::uint64_t>(
      std::clamp(6 * area.radius_m / area.spacing_m, 1.0F, float{max_candidates}));
  const nav::Query query(influence.plots().mesh());
  for (std::uint64_t place = 0; place < count; ++place) {
    const Vec2 offset =
        direction_of(360 * static_cast<float>(place) / static_cast<float>(count)) * area.radius_m;
    if (const auto ground = query.nearest(area.centre + at_height(offset, 0),
                                          {1, nav::placement_reach.up_and_down_m})) {
      found.push_back(ground->point);
    }
  }
  return 4 * count;
}

}  // namespace throng::tactics

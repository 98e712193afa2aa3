#include "nav/terrain/plot_tile.hpp"

#include <algorithm>
#include <numeric>

namespace throng::nav {
namespace {

constexpr float least_piece_m2 = 1e-5F;
constexpr std::size_t most_plots = 0xFFFF;

struct Scrap {
  std::uint8_t cell;
  PolyRef polygon;
  float area;
  Vec2 middle;
  bool holds_centre;
};

/// A convex outline, in a cell's own coordinates.
struct Outline {
  std::array<Vec2, max_polygon_corners + 6> corners{};
  std::size_t count = 0;

  /// Keeps what lies where `dot(point, normal) >= least`.
  Outline cut(Vec2 normal, float least) const {
    Outline kept;
    for (std::size_t index = 0; index < count && kept.count + 2 <= corners.size(); ++index) {
      const Vec2 from = corners[index];
      const Vec2 to = corners[(index + 1) % count];
      const float here = dot(from, normal) - least;
      const float there = dot(to, normal) - least;
      if (here >= 0) {
        kept.corners[kept.count++] = from;
      }
      if ((here > 0 && there < 0) || (here < 0 && there > 0)) {
        kept.corners[kept.count++] = from + (to - from) * (here / (here - there));
      }
    }
    return kept;
  }
};

Scrap clip(const Polygon& polygon, Vec2 low, float cell_m) {
  Outline outline;
  for (; outline.count < polygon.corner_count; ++outline.count) {
    outline.corners[outline.count] = polygon.corners[outline.count] - low;
  }
  outline = outline.cut({1, 0}, 0).cut({0, 1}, 0).cut({-1, 0}, -cell_m).cut({0, -1}, -cell_m);
  float doubled = 0;
  Vec2 sum;
  for (std::size_t index = 0; index < outline.count; ++index) {
    doubled += cross(outline.corners[index], outline.corners[(index + 1) % outline.count]);
    sum = sum + outline.corners[index];
  }
  const Vec2 centre = low + Vec2{cell_m, cell_m} * 0.5F;
  const bool holds_centre = polygon.contains(centre);
  return {.area = std::abs(doubled) / 2,
          .middle = holds_centre
                        ? centre
                        : low + sum * (1 / std::max(static_cast<float>(outline.count), 1.0F)),
          .holds_centre = holds_centre};
}

std::vector<Scrap> scraps_of(const Mesh& mesh, TileKey key, float cell_m) {
  std::vector<PolyRef> baked;
  mesh.baked().for_polygons_near(corner_of(key, tile_side / 2, tile_side / 2, cell_m),
                                 cell_m * tile_side / 2,
                                 [&](PolyRef ref) { baked.push_back(ref); });
  std::sort(baked.begin(), baked.end());
  baked.erase(std::unique(baked.begin(), baked.end()), baked.end());
  const Vec2 origin = corner_of(key, 0, 0, cell_m);
  const auto step_of = [&](float metres) {
    return static_cast<int>(std::clamp(metres / cell_m, 0.0F, float{tile_side - 1}));
  };
  std::vector<Scrap> scraps;
  for (const PolyRef whole : baked) {
    for (const PolyRef ref : mesh.pieces_of(whole)) {
      const Bounds box = mesh.polygon(ref).box();
      for (int line = step_of(box.low.z - origin.z); line <= step_of(box.high.z - origin.z);
           ++line) {
        for (int column = step_of(box.low.x - origin.x); column <= step_of(box.high.x - origin.x);
             ++column) {
          Scrap scrap = clip(mesh.polygon(ref), corner_of(key, column, line, cell_m), cell_m);
          scrap.cell = static_cast<std::uint8_t>(line * tile_side + column);
          scrap.polygon = ref;
          if (scrap.area > least_piece_m2) {
            scraps.push_back(scrap);
          }
        }
      }
    }
  }
  std::sort(scraps.begin(), scraps.end(), [](const Scrap& one, const Scrap& other) {
    return std::pair(one.cell, one.polygon) < std::pair(other.cell, other.polygon);
  });
  return scraps;
}

/// Adds the plots and the parcels of one cell.
void join_scraps(const Mesh& mesh, std::span<const Scrap> scraps, Vec2 low, float cell_m,
                 PlotTile& tile) {
  std::vector<bool> is_taken(scraps.size());
  std::vector<std::size_t> group;
  std::size_t last = most_plots;
  for (std::size_t seed = 0; seed < scraps.size() && tile.plots.size() < most_plots; ++seed) {
    if (is_taken[seed]) {
      continue;
    }
    const std::size_t index = last == most_plots ? scraps[seed].cell : tile.plots.size();
    tile.plots.resize(std::max(tile.plots.size(), index + 1));
    if (last != most_plots) {
      tile.plots[last].next = static_cast<std::uint16_t>(index);
    }
    last = index;
    group.assign(1, seed);
    is_taken[seed] = true;
    float area = 0;
    const Scrap* best = &scraps[seed];
    for (std::size_t next = 0; next < group.size(); ++next) {
      const Scrap& scrap = scraps[group[next]];
      tile.parcels.push_back({scrap.polygon, static_cast<std::uint16_t>(index)});
      area += scrap.area;
      best = std::pair(scrap.holds_centre, scrap.area) > std::pair(best->holds_centre, best->area)
                 ? &scrap
                 : best;
      for (std::size_t other = seed; other < scraps.size(); ++other) {
        const Portal* portal =
            is_taken[other] ? nullptr : mesh.portal(scrap.polygon, scraps[other].polygon);
        if (portal != nullptr && passes_through(*portal, low, low + Vec2{cell_m, cell_m})) {
          is_taken[other] = true;
          group.push_back(other);
        }
      }
    }
    tile.plots[index] = {mesh.place_at(best->polygon, best->middle), 0, best->cell,
                         area > 0.999F * square(cell_m)};
  }
}

}  // namespace

bool passes_through(const Portal& portal, Vec2 low, Vec2 high) {
  const float slack_m = hairline_m(low) / 10;
  float from = 0;
  float to = 1;
  for (const auto axis : {&Vec2::x, &Vec2::z}) {
    const float start = portal.left.*axis;
    const float way = portal.right.*axis - start;
    const float first = low.*axis - slack_m - start;
    const float second = high.*axis + slack_m - start;
    if (way == 0 && (first > 0 || second < 0)) {
      return false;
    }
    if (way != 0) {
      from = std::max(from, std::min(first / way, second / way));
      to = std::min(to, std::max(first / way, second / way));
    }
  }
  return (to - from) * distance(portal.left, portal.right) > 3 * slack_m;
}

PlotTile cut_tile(const Mesh& mesh, TileKey key, float cell_m) {
  const std::vector<Scrap> scraps = scraps_of(mesh, key, cell_m);
  PlotTile tile;
  tile.plots.resize(scraps.empty() ? 0 : cells_per_tile);
  tile.parcels.reserve(scraps.size());
  auto first = scraps.begin();
  for (int cell = 0; cell < tile_side * tile_side; ++cell) {
    const auto last =
        std::find_if(first, scraps.end(), [&](const Scrap& each) { return each.cell != cell; });
    join_scraps(mesh, {first, last}, corner_of(key, cell % tile_side, cell / tile_side, cell_m),
                cell_m, tile);
    tile.parcel_starts[static_cast<std::size_t>(cell) + 1] =
        static_cast<std::uint32_t>(tile.parcels.size());
    first = last;
  }
  tile.plots.shrink_to_fit();
  return tile;
}

}  // namespace throng::nav

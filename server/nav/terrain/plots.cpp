#include "nav/terrain/plots.hpp"

#include <algorithm>

#include "nav/mesh/query.hpp"

namespace throng::nav {
namespace {

struct CellId {
  TileKey tile;
  std::size_t index;
};

/// By its column and line from the origin.
CellId cell_at(int column, int line) {
  // A shift rounds down, where a division would round towards zero.
  static_assert(tile_side == 16);
  return {{column >> 4, line >> 4},
          static_cast<std::size_t>((line & 15) * tile_side + (column & 15))};
}

CellId cell_under(Vec2 point, float cell_m) {
  return cell_at(static_cast<int>(std::floor(point.x / cell_m)),
                 static_cast<int>(std::floor(point.z / cell_m)));
}

bool has_plot(std::span<const PlotId> plots, PlotId wanted) {
  return std::find(plots.begin(), plots.end(), wanted) != plots.end();
}

}  // namespace

Plots::Plots(std::shared_ptr<const Mesh> mesh, float cell_m)
    : mesh_(std::move(mesh)),
      cell_m_(cell_m),
      tiles_(make_cache<PlotTile>()),
      steps_(make_cache<StepTile>()) {}

TileKey Plots::tile_at(Vec2 point) const {
  const float most_m = 2 * max_coordinate_m;
  return cell_under({std::clamp(point.x, -most_m, most_m), std::clamp(point.z, -most_m, most_m)},
                    cell_m_)
      .tile;
}

const PlotTile& Plots::tile(TileKey key) const {
  return tiles_->get(key, [&] { return cut_tile(*mesh_, key, cell_m_); });
}

const StepTile& Plots::steps(TileKey key) const {
  return steps_->get(key, [&] { return find_steps(key); });
}

std::optional<PlotId> Plots::find(Vec3 point) const {
  if (!is_valid_point(point)) {
    return std::nullopt;
  }
  CellId cell = cell_under(flat(point), cell_m_);
  if (const std::vector<Plot>& plots = tile(cell.tile).plots; !plots.empty()) {
    const Plot& first = plots[cell.index];
    if (first.is_whole && first.next == 0 && std::abs(first.place.point.y - point.y) < 1.5F) {
      return PlotId{cell.tile, static_cast<std::uint16_t>(cell.index)};
    }
  }
  const auto place = Query(*mesh_).nearest(point, {2 * cell_m_ + 1, placement_reach.up_and_down_m});
  if (!place) {
    return std::nullopt;
  }
  // A point on the polygon's outline may be in a cell that the polygon only touches.
  const Vec2 inwards =
      clamp_length(mesh_->polygon(place->polygon).centre() - flat(place->point), 0.05F);
  for (const Vec2 spot : {flat(place->point), flat(place->point) + inwards}) {
    cell = cell_under(spot, cell_m_);
    for (const Parcel& parcel : tile(cell.tile).parcels_of(cell.index)) {
      if (parcel.polygon == place->polygon) {
        return PlotId{cell.tile, parcel.plot};
      }
    }
  }
  return std::nullopt;
}

void Plots::add_neighbours(PlotId id, int across, int along, std::vector<PlotId>& found) const {
  const PlotTile& own = tile(id.tile);
  const int cell = own.plots[id.index].cell;
  const int column = cell % tile_side;
  const int line = cell / tile_side;
  const CellId beside =
      cell_at(id.tile.x * tile_side + column + across, id.tile.z * tile_side + line + along);
  const Vec2 low =
      corner_of(id.tile, column + std::min(across, 0), line + std::min(along, 0), cell_m_);
  const Vec2 high =
      corner_of(id.tile, column + std::max(across, 0) + 1, line + std::max(along, 0) + 1, cell_m_);
  for (const Parcel& there : tile(beside.tile).parcels_of(beside.index)) {
    for (const Parcel& here : own.parcels_of(static_cast<std::size_t>(cell))) {
      if (here.plot != id.index || has_plot(found, {beside.tile, there.plot})) {
        continue;
      }
      const Portal* portal =
          here.polygon == there.polygon ? nullptr : mesh_->portal(here.polygon, there.polygon);
      if (here.polygon == there.polygon ||
          (portal != nullptr && passes_through(*portal, low, high))) {
        found.push_back({beside.tile, there.plot});
      }
    }
  }
}

StepTile Plots::find_steps(TileKey key) const {
  constexpr auto ways = std::span(step_ways).first<4>();
  const std::vector<Plot>& plots = tile(key).plots;
  StepTile made;
  std::array<std::vector<PlotId>, 4> sides;
  std::array<std::vector<PlotId>, 2> corners;
  for (std::size_t index = 0; index < plots.size(); ++index) {
    const auto add = [&](PlotId to, std::size_t way) {
      if (index < cells_per_tile && to.index < cells_per_tile) {
        made.ways[index] |= static_cast<std::uint16_t>(1U << way);
        return;
      }
      if (index < cells_per_tile) {
        made.ways[index] |= StepTile::has_others;
      }
      made.others.emplace_back(
          static_cast<std::uint16_t>(index),
          PlotStep{to.index,
                   static_cast<std::uint8_t>((to.tile.z - key.z + 1) * 3 + to.tile.x - key.x + 1),
                   static_cast<std::uint8_t>(way < ways.size() ? straight_step : diagonal_step)});
    };
    for (std::size_t way = 0; way < ways.size() && plots[index].exists(); ++way) {
      sides[way].clear();
      add_neighbours({key, static_cast<std::uint16_t>(index)}, ways[way].x, ways[way].z,
                     sides[way]);
      for (const PlotId to : sides[way]) {
        add(to, way);
      }
    }
    for (std::size_t way = 0; way < ways.size() && plots[index].exists(); ++way) {
      const std::array pair{way, (way + 1) % ways.size()};
      for (std::size_t order = 0; order < 2; ++order) {
        corners[order].clear();
        for (const PlotId via : sides[pair[order]]) {
          add_neighbours(via, ways[pair[1 - order]].x, ways[pair[1 - order]].z, corners[order]);
        }
      }
      for (const PlotId to : corners[0]) {
        if (has_plot(corners[1], to)) {
          add(to, ways.size() + way);
        }
      }
    }
    if (index < cells_per_tile && made.ways[index] == 0xFF) {
      made.open[index / tile_side] |= static_cast<std::uint16_t>(1U << (index % tile_side));
    }
  }
  made.others.shrink_to_fit();
  return made;
}

bool Plots::is_near(TileKey key, std::span<const Bounds> boxes, float margin_m) const {
  // A step names a plot of the tile beside, whose numbers follow from all of that tile.
  const Vec2 margin{margin_m, margin_m};
  const Bounds reach{
      at_height(corner_of(key, -tile_side - 1, -tile_side - 1, cell_m_) - margin, 0),
      at_height(corner_of(key, 2 * tile_side + 1, 2 * tile_side + 1, cell_m_) + margin, 0)};
  return std::any_of(boxes.begin(), boxes.end(),
                     [&](const Bounds& box) { return overlap(box, reach); });
}

void Plots::rebase(std::shared_ptr<const Mesh> mesh, std::span<const Bounds> boxes) {
  mesh_ = std::move(mesh);
  tiles_->drop_if([&](TileKey key) { return is_near(key, boxes, -tile_side * cell_m_); });
  steps_->drop_if([&](TileKey key) { return is_near(key, boxes); });
}

void Plots::trim() {
  tiles_->trim();
  steps_->trim();
}

}  // namespace throng::nav

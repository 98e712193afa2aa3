/// All the plots of a mesh, and the steps between them. They are cut a tile at a time, when first
/// asked for, so their cost follows the ground that is used. Threads may share it.
#pragma once

#include <algorithm>
#include <bit>
#include <memory>
#include <optional>

#include "nav/terrain/plot_tile.hpp"

namespace throng::nav {

struct PlotId {
  TileKey tile;
  std::uint16_t index = 0;

  bool operator==(const PlotId&) const = default;
};

/// The lengths of steps, in tenths of a cell.
constexpr std::uint32_t straight_step = 10;
constexpr std::uint32_t diagonal_step = 14;

/// To a plot of a cell beside, with no wall between. There is always the same step back. One goes
/// across a corner only if it could go round by either side.
struct PlotStep {
  std::uint16_t index;
  /// From 0 to 8, with 4 for the same tile.
  std::uint8_t tile;
  std::uint8_t length;

  PlotId from(TileKey origin) const {
    return {origin + TileKey{tile % 3 - 1, tile / 3 - 1}, index};
  }
};

/// The cells beside: first along the axes, and then across the corner after each of those.
constexpr std::array<TileKey, 8> step_ways{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

/// Most steps join the first plots of two cells, and take a bit.
struct StepTile {
  static constexpr unsigned has_others = 1U << step_ways.size();

  /// By cell, a bit for each of `step_ways`, and `has_others`.
  std::array<std::uint16_t, cells_per_tile> ways{};
  /// All other steps, each after the plot that it is from, in the order of those.
  std::vector<std::pair<std::uint16_t, PlotStep>> others;
  /// By line, a bit for each cell whose first plot has steps to the first of all eight beside it,
  /// and to no others.
  std::array<std::uint16_t, tile_side> open{};

  std::span<const std::pair<std::uint16_t, PlotStep>> others_of(std::uint16_t plot) const {
    const auto first = std::partition_point(others.begin(), others.end(),
                                            [&](const auto& each) { return each.first < plot; });
    return {first, std::find_if(first, others.end(),
                                [&](const auto& each) { return each.first != plot; })};
  }

  /// Calls `visit(const PlotStep&)` for each step from the plot.
  template <typename Visit>
  void for_steps(std::uint16_t plot, const Visit& visit) const {
    for (unsigned left = plot < cells_per_tile ? ways[plot] & ~has_others : 0; left != 0;
         left &= left - 1) {
      const int way = std::countr_zero(left);
      const int column = plot % tile_side + step_ways[way].x;
      const int line = plot / tile_side + step_ways[way].z;
      visit(PlotStep{static_cast<std::uint16_t>((line & 15) * tile_side + (column & 15)),
                     static_cast<std::uint8_t>((line >> 4) * 3 + (column >> 4) + 4),
                     static_cast<std::uint8_t>(way < 4 ? straight_step : diagonal_step)});
    }
    for (const auto& [from, step] : others_of(plot)) {
      visit(step);
    }
  }
};

class Plots {
 public:
  Plots(std::shared_ptr<const Mesh> mesh, float cell_m);

  const Mesh& mesh() const { return *mesh_; }
  float cell_m() const { return cell_m_; }
  TileKey tile_at(Vec2 point) const;

  const PlotTile& tile(TileKey key) const;
  const StepTile& steps(TileKey key) const;
  const Plot& operator[](PlotId id) const { return tile(id.tile).plots[id.index]; }

  /// The plot under the point, or else the nearest within two cells or so.
  std::optional<PlotId> find(Vec3 point) const;

  /// An empty cache for the same tiles.
  template <typename T>
  std::unique_ptr<TileCache<T>> make_cache() const {
    return std::make_unique<TileCache<T>>(tile_at(flat(mesh_->bounds().low)),
                                          tile_at(flat(mesh_->bounds().high)));
  }

  /// Whether the tile's plots or steps may depend on anything within the boxes, or within
  /// `margin_m` of them.
  bool is_near(TileKey key, std::span<const Bounds> boxes, float margin_m = 0) const;

  // Nobody may be reading during these two.

  /// Goes on with a mesh that differs from its own only within the boxes.
  void rebase(std::shared_ptr<const Mesh> mesh, std::span<const Bounds> boxes);
  /// Forgets the tiles that have long been unused.
  void trim();

 private:
  /// Appends the plots of the cell beside to which there is a straight step.
  void add_neighbours(PlotId id, int across, int along, std::vector<PlotId>& found) const;
  StepTile find_steps(TileKey key) const;

  std::shared_ptr<const Mesh> mesh_;
  float cell_m_;
  std::unique_ptr<TileCache<PlotTile>> tiles_;
  std::unique_ptr<TileCache<StepTile>> steps_;
};

}  // namespace throng::nav

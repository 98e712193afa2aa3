/// All the plots of a mesh, and the steps between them. They are cut a tile at a time, when first
/// asked for, so their cost follows the ground that is used. Threads may share it.
#pragma once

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

struct StepTile {
  std::vector<PlotStep> steps;
  /// By plot, where its steps begin. Then the total.
  std::vector<std::uint32_t> starts;
  /// By line, a bit for each cell whose first plot has steps to the first of all eight beside it,
  /// and to no others.
  std::array<std::uint16_t, tile_side> open{};

  std::span<const PlotStep> of(std::size_t plot) const {
    return std::span(steps).subspan(starts[plot], starts[plot + 1] - starts[plot]);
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

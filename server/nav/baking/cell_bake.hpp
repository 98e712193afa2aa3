/// The exact navmesh of a grid of cells: every point where a square body touches no blocked cell.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "nav/baking/map.hpp"
#include "nav/baking/tile_bake.hpp"

namespace throng::nav {

/// How far the mesh keeps from blocked cells: the radius, to a 64th of a cell. It is rounded up,
/// unless that would shut a corridor that the body fits.
float cell_erosion_m(const Cells& cells, float radius_m);

class CellBaker {
 public:
  /// Both must outlive it.
  CellBaker(const Cells& cells, const BakeSettings& settings);

  const TileGrid& grid() const { return grid_; }

  /// Detour's data for the tile, or nothing if none of it is walkable. Threads may share a baker.
  std::string bake(int column, int row) const;

 private:
  /// A strip of voxels along one axis: its cell, and the cells that a body anywhere in it touches.
  struct Strip {
    int cell;
    int first_touched;
    int end_touched;
  };

  /// Where a strip begins, in 64ths of a cell.
  int start_of(int strip) const;
  /// One for each voxel of a tile and its border.
  std::vector<Strip> strips_of(int tile, int voxels_per_strip) const;
  bool is_open(const Strip& across, const Strip& down) const;

  const Cells& cells_;
  const BakeSettings& settings_;
  int erosion_;
  int tile_cells_;
  TileGrid grid_;
  /// Where the strips within a cell begin, in 64ths.
  std::vector<int> cuts_;
  /// For each corner of a cell, the blocked cells before it on both axes.
  std::vector<std::uint32_t> blocked_before_;
};

}  // namespace throng::nav

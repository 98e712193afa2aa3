/// Recast's pipeline for one tile. It is a pure function, so tiles bake in any order.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "nav/baking/map.hpp"
#include "nav/levels/level.hpp"

namespace throng::nav {

struct TileGrid {
  Vec3 origin;
  /// A whole number of cells.
  float tile_m = 0;
  /// How far outside a tile a triangle can still shape it.
  float border_m = 0;
  std::uint32_t columns = 0;
  std::uint32_t rows = 0;

  static TileGrid covering(const Bounds& bounds, const BakeSettings& settings);
};

/// How far the mesh keeps from walls: the radius, rounded up to whole voxels.
float voxel_erosion_m(const BakeSettings& settings, float radius_m);

/// Detour's data for the tile, from those of the level's triangles that `triangles` lists. Empty if
/// nothing in it is walkable. `material_areas` is Detour's area for each `Level::material_number`.
std::string bake_tile(const Level& level, std::span<const std::uint32_t> triangles,
                      std::span<const std::uint8_t> material_areas, const BakeSettings& settings,
                      const TileGrid& grid, int column, int row);

}  // namespace throng::nav

/// What the bake of triangles and the bake of cells share: Recast's objects for one tile, and the
/// last step, from its polygons to Detour's data.
#pragma once

#include <Recast.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "nav/baking/map.hpp"

namespace throng::nav {

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// Recast's mark for ground of one of Detour's areas. Its 0 is no ground, and where surfaces share
/// a voxel the highest mark wins, so plain ground has the lowest.
constexpr unsigned char recast_area(std::uint8_t area) {
  return static_cast<unsigned char>(area + 1);
}

struct RecastTile {
  int column = 0;
  int row = 0;
  Vec2 corner;
  rcContext context{false};
  Owned<rcHeightfield> voxels{rcAllocHeightfield(), rcFreeHeightField};
  Owned<rcCompactHeightfield> ground{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
  Owned<rcContourSet> outlines{rcAllocContourSet(), rcFreeContourSet};
  Owned<rcPolyMesh> polygons{rcAllocPolyMesh(), rcFreePolyMesh};
  /// If it is left empty, the polygons' corners give the heights.
  Owned<rcPolyMeshDetail> heights{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};

  /// Throws an InputError that names the step and the tile, unless it `succeeded`.
  void require(bool succeeded, std::string_view step) const;

  /// Empty if there are no polygons.
  std::string encode(const BakeSettings& settings) const;
};

}  // namespace throng::nav

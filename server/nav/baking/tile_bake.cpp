#include "nav/baking/tile_bake.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>
#include <fmt/core.h>

#include <memory>
#include <vector>

#include "core/error.hpp"

namespace throng::nav {
namespace {

/// Islands of fewer cells are dropped, such as the tops of crates.
constexpr int least_island_cells = 64;
constexpr int merged_region_cells = 400;
/// How far a wall's outline may stray from the voxels, in cells.
constexpr float outline_error_cells = 1.3F;
/// Heights are sampled this many cells apart.
constexpr float height_sample_cells = 4;

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// The slack keeps 1.8 / 0.1, which is not quite 18 in floats, from being rounded the wrong way.
int cells_covering(float length_m, float cell_m) {
  return static_cast<int>(std::ceil(length_m / cell_m - 1e-3F));
}

int cells_within(float length_m, float cell_m) {
  return static_cast<int>(length_m / cell_m + 1e-3F);
}

int border_cells(const BakeSettings& settings) {
  return cells_covering(settings.radius_m, settings.cell_m) + 3;
}

class TileBaker {
 public:
  TileBaker(const BakeSettings& settings, const TileGrid& grid, int column, int row)
      : settings_(settings),
        grid_(grid),
        column_(column),
        row_(row),
        corner_(flat(grid.origin) +
                Vec2{static_cast<float>(column), static_cast<float>(row)} * grid.tile_m),
        height_cells_(std::max(3, cells_covering(settings.height_m, settings.cell_height_m))),
        climb_cells_(cells_within(settings.climb_m, settings.cell_height_m)) {}

  std::string bake(const Level& level, std::span<const std::uint32_t> triangles) {
    rasterise(level, triangles);
    find_open_ground();
    make_polygons();
    return polygons_->npolys == 0 ? std::string() : encode();
  }

 private:
  void require(bool succeeded, std::string_view step) const {
    if (!succeeded) {
      throw InputError(fmt::format(
          "Recast failed to {} in the tile at x {:.0f}, z {:.0f}; it may hold too much detail, so "
          "check the scale or make the tile smaller",
          step, corner_.x, corner_.z));
    }
  }

  void create_voxels(const Bounds& box) {
    // Recast rounds ground up to the top of its voxel. Voxels are laid so that the level's lowest
    // point is just under such a top, and flat ground there comes out at its true height.
    const float step = settings_.cell_height_m;
    const float bottom =
        grid_.origin.y + (std::floor((box.low.y - grid_.origin.y) / step) - 0.999F) * step;
    if ((box.high.y - bottom) / step >= RC_SPAN_MAX_HEIGHT) {
      throw InputError(fmt::format(
          "the tile at x {:.0f}, z {:.0f} is {:.0f} m high, over the limit of {} cells; check the "
          "scale, or make cell_height larger",
          corner_.x, corner_.z, box.size().y, RC_SPAN_MAX_HEIGHT));
    }
    const float far = grid_.tile_m + grid_.border_m;
    const std::array low{corner_.x - grid_.border_m, bottom, corner_.z - grid_.border_m};
    const std::array high{corner_.x + far, box.high.y + step, corner_.z + far};
    const int width =
        cells_covering(settings_.tile_m, settings_.cell_m) + 2 * border_cells(settings_);
    require(rcCreateHeightfield(&context_, *voxels_, width, width, low.data(), high.data(),
                                settings_.cell_m, step),
            "make voxels");
  }

  void rasterise(const Level& level, std::span<const std::uint32_t> triangles) {
    Bounds box;
    std::vector<int> corners;
    for (const std::uint32_t triangle : triangles) {
      for (const std::uint32_t corner : level.triangles[triangle]) {
        box.include(level.vertices[corner]);
        corners.push_back(static_cast<int>(corner));
      }
    }
    create_voxels(box);
    const float* vertices = &level.vertices.front().x;
    const int vertex_count = static_cast<int>(level.vertices.size());
    const int count = static_cast<int>(triangles.size());
    std::vector<unsigned char> areas(triangles.size(), RC_NULL_AREA);
    rcMarkWalkableTriangles(&context_, settings_.slope_degrees, vertices, vertex_count,
                            corners.data(), count, areas.data());
    require(rcRasterizeTriangles(&context_, vertices, vertex_count, corners.data(), areas.data(),
                                 count, *voxels_, climb_cells_),
            "rasterise");
  }

  void find_open_ground() {
    rcFilterLowHangingWalkableObstacles(&context_, climb_cells_, *voxels_);
    rcFilterLedgeSpans(&context_, height_cells_, climb_cells_, *voxels_);
    rcFilterWalkableLowHeightSpans(&context_, height_cells_, *voxels_);
    require(rcBuildCompactHeightfield(&context_, height_cells_, climb_cells_, *voxels_, *ground_) &&
                rcErodeWalkableArea(&context_, cells_covering(settings_.radius_m, settings_.cell_m),
                                    *ground_),
            "find open ground");
  }

  void make_polygons() {
    require(rcBuildDistanceField(&context_, *ground_) &&
                rcBuildRegions(&context_, *ground_, border_cells(settings_), least_island_cells,
                               merged_region_cells),
            "make regions");
    const Owned<rcContourSet> outlines(rcAllocContourSet(), rcFreeContourSet);
    require(rcBuildContours(&context_, *ground_, outline_error_cells, 0, *outlines) &&
                rcBuildPolyMesh(&context_, *outlines, DT_VERTS_PER_POLYGON, *polygons_),
            "make polygons");
    require(rcBuildPolyMeshDetail(&context_, *polygons_, *ground_,
                                  height_sample_cells * settings_.cell_m, settings_.cell_height_m,
                                  *heights_),
            "sample heights");
    // Recast lifts these a cell above the polygons' own corners.
    for (int vertex = 0; vertex < heights_->nverts; ++vertex) {
      heights_->verts[vertex * 3 + 1] -= settings_.cell_height_m;
    }
  }

  std::string encode() {
    // RecastDemo's values for plain ground that can be walked on.
    std::fill_n(polygons_->areas, polygons_->npolys, 0);
    std::fill_n(polygons_->flags, polygons_->npolys, 1);
    dtNavMeshCreateParams tile{};
    tile.verts = polygons_->verts;
    tile.vertCount = polygons_->nverts;
    tile.polys = polygons_->polys;
    tile.polyFlags = polygons_->flags;
    tile.polyAreas = polygons_->areas;
    tile.polyCount = polygons_->npolys;
    tile.nvp = polygons_->nvp;
    tile.detailMeshes = heights_->meshes;
    tile.detailVerts = heights_->verts;
    tile.detailVertsCount = heights_->nverts;
    tile.detailTris = heights_->tris;
    tile.detailTriCount = heights_->ntris;
    tile.tileX = column_;
    tile.tileY = row_;
    rcVcopy(tile.bmin, polygons_->bmin);
    rcVcopy(tile.bmax, polygons_->bmax);
    tile.walkableHeight = settings_.height_m;
    tile.walkableRadius = settings_.radius_m;
    tile.walkableClimb = settings_.climb_m;
    tile.cs = settings_.cell_m;
    tile.ch = settings_.cell_height_m;
    tile.buildBvTree = true;
    unsigned char* data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&tile, &data, &size), "encode polygons");
    const Owned<void> owned(data, dtFree);
    return {reinterpret_cast<const char*>(data), static_cast<std::size_t>(size)};
  }

  const BakeSettings& settings_;
  const TileGrid& grid_;
  int column_;
  int row_;
  Vec2 corner_;
  int height_cells_;
  int climb_cells_;
  rcContext context_{false};
  Owned<rcHeightfield> voxels_{rcAllocHeightfield(), rcFreeHeightField};
  Owned<rcCompactHeightfield> ground_{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
  Owned<rcPolyMesh> polygons_{rcAllocPolyMesh(), rcFreePolyMesh};
  Owned<rcPolyMeshDetail> heights_{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
};

}  // namespace

TileGrid TileGrid::covering(const Bounds& bounds, const BakeSettings& settings) {
  const float tile_m =
      static_cast<float>(cells_covering(settings.tile_m, settings.cell_m)) * settings.cell_m;
  const auto count = [&](float length_m) {
    return static_cast<std::uint32_t>(std::max(1, cells_covering(length_m, tile_m)));
  };
  return {bounds.low, tile_m, static_cast<float>(border_cells(settings)) * settings.cell_m,
          count(bounds.size().x), count(bounds.size().z)};
}

std::string bake_tile(const Level& level, std::span<const std::uint32_t> triangles,
                      const BakeSettings& settings, const TileGrid& grid, int column, int row) {
  return triangles.empty() ? std::string()
                           : TileBaker(settings, grid, column, row).bake(level, triangles);
}

}  // namespace throng::nav

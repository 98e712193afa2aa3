#include "nav/baking/tile_bake.hpp"

#include <DetourNavMesh.h>
#include <fmt/core.h>

#include <vector>

#include "core/error.hpp"
#include "nav/baking/recast_tile.hpp"

namespace throng::nav {
namespace {

/// Islands of fewer cells are dropped, such as the tops of crates.
constexpr int least_island_cells = 64;
constexpr int merged_region_cells = 400;
/// How far a wall's outline may stray from the voxels, in cells.
constexpr float outline_error_cells = 1.3F;
/// Heights are sampled this many cells apart.
constexpr float height_sample_cells = 4;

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
        tile_{column, row,
              flat(grid.origin) +
                  Vec2{static_cast<float>(column), static_cast<float>(row)} * grid.tile_m},
        height_cells_(std::max(3, cells_covering(settings.height_m, settings.cell_height_m))),
        climb_cells_(cells_within(settings.climb_m, settings.cell_height_m)) {}

  std::string bake(const Level& level, std::span<const std::uint32_t> triangles,
                   std::span<const std::uint8_t> material_areas) {
    rasterise(level, triangles, material_areas);
    find_open_ground();
    make_polygons();
    return tile_.encode(settings_);
  }

 private:
  void create_voxels(const Bounds& box) {
    // Recast rounds ground up to the top of its voxel. Voxels are laid so that the level's lowest
    // point is just under such a top, and flat ground there comes out at its true height.
    const float step = settings_.cell_height_m;
    const float bottom =
        grid_.origin.y + (std::floor((box.low.y - grid_.origin.y) / step) - 0.999F) * step;
    if ((box.high.y - bottom) / step >= RC_SPAN_MAX_HEIGHT) {
      throw InputError(fmt::format(
          "the tile at x {:.0f}, z {:.0f} is {:.0f} m high, over the limit of {} cells; if the "
          "level is not in metres, set scale (--scale); or else make cell_height (--cell-height) "
          "at least {:.2f}",
          tile_.corner.x, tile_.corner.z, box.size().y, RC_SPAN_MAX_HEIGHT,
          box.size().y / RC_SPAN_MAX_HEIGHT + 0.01F));
    }
    const float far = grid_.tile_m + grid_.border_m;
    const std::array low{tile_.corner.x - grid_.border_m, bottom, tile_.corner.z - grid_.border_m};
    const std::array high{tile_.corner.x + far, box.high.y + step, tile_.corner.z + far};
    const int width =
        cells_covering(settings_.tile_m, settings_.cell_m) + 2 * border_cells(settings_);
    tile_.require(rcCreateHeightfield(&tile_.context, *tile_.voxels, width, width, low.data(),
                                      high.data(), settings_.cell_m, step),
                  "make voxels");
  }

  void rasterise(const Level& level, std::span<const std::uint32_t> triangles,
                 std::span<const std::uint8_t> material_areas) {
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
    rcMarkWalkableTriangles(&tile_.context, settings_.slope_degrees, vertices, vertex_count,
                            corners.data(), count, areas.data());
    for (std::size_t index = 0; index < areas.size(); ++index) {
      if (areas[index] != RC_NULL_AREA) {
        areas[index] = recast_area(material_areas[level.material_number(triangles[index])]);
      }
    }
    tile_.require(rcRasterizeTriangles(&tile_.context, vertices, vertex_count, corners.data(),
                                       areas.data(), count, *tile_.voxels, climb_cells_),
                  "rasterise");
  }

  void find_open_ground() {
    rcFilterLowHangingWalkableObstacles(&tile_.context, climb_cells_, *tile_.voxels);
    rcFilterLedgeSpans(&tile_.context, height_cells_, climb_cells_, *tile_.voxels);
    rcFilterWalkableLowHeightSpans(&tile_.context, height_cells_, *tile_.voxels);
    tile_.require(rcBuildCompactHeightfield(&tile_.context, height_cells_, climb_cells_,
                                            *tile_.voxels, *tile_.ground) &&
                      rcErodeWalkableArea(&tile_.context,
                                          cells_covering(settings_.radius_m, settings_.cell_m),
                                          *tile_.ground),
                  "find open ground");
  }

  void make_polygons() {
    tile_.require(rcBuildDistanceField(&tile_.context, *tile_.ground) &&
                      rcBuildRegions(&tile_.context, *tile_.ground, border_cells(settings_),
                                     least_island_cells, merged_region_cells),
                  "make regions");
    tile_.require(
        rcBuildContours(&tile_.context, *tile_.ground, outline_error_cells, 0, *tile_.outlines) &&
            rcBuildPolyMesh(&tile_.context, *tile_.outlines, DT_VERTS_PER_POLYGON, *tile_.polygons),
        "make polygons");
    tile_.require(rcBuildPolyMeshDetail(&tile_.context, *tile_.polygons, *tile_.ground,
                                        height_sample_cells * settings_.cell_m,
                                        settings_.cell_height_m, *tile_.heights),
                  "sample heights");
    // Recast lifts these a cell above the polygons' own corners.
    for (int vertex = 0; vertex < tile_.heights->nverts; ++vertex) {
      tile_.heights->verts[vertex * 3 + 1] -= settings_.cell_height_m;
    }
  }

  const BakeSettings& settings_;
  const TileGrid& grid_;
  RecastTile tile_;
  int height_cells_;
  int climb_cells_;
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

float voxel_erosion_m(const BakeSettings& settings, float radius_m) {
  return static_cast<float>(cells_covering(radius_m, settings.cell_m)) * settings.cell_m;
}

std::string bake_tile(const Level& level, std::span<const std::uint32_t> triangles,
                      std::span<const std::uint8_t> material_areas, const BakeSettings& settings,
                      const TileGrid& grid, int column, int row) {
  return triangles.empty()
             ? std::string()
             : TileBaker(settings, grid, column, row).bake(level, triangles, material_areas);
}

}  // namespace throng::nav

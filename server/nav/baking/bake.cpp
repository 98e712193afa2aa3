#include "nav/baking/bake.hpp"

#include <fmt/core.h>

#include <mutex>

#include "core/error.hpp"
#include "core/trig.hpp"
#include "core/worker_pool.hpp"
#include "nav/baking/tile_bake.hpp"
#include "nav/baking/tile_data.hpp"

namespace throng::nav {
namespace {

/// 16 km square with the default tiles.
constexpr double max_grid_tiles = 262144;

void check_settings(const BakeSettings& settings) {
  for (const BakeSettingSpec& spec : bake_setting_specs) {
    const float value = settings.*spec.field;
    if (!(value >= spec.least && value <= spec.most)) {
      throw InputError(fmt::format("the bake's {} is {}; it must be from {} to {}", spec.name,
                                   value, spec.least, spec.most));
    }
  }
  const float cells = settings.tile_m / settings.cell_m;
  if (cells < 8 || cells > 1024) {
    throw InputError(fmt::format("a tile of {} m is {:.0f} cells of {} m wide; make it 8 to 1024",
                                 settings.tile_m, cells, settings.cell_m));
  }
  // Recast keeps twice this distance in a byte.
  if (settings.radius_m / settings.cell_m > 120) {
    throw InputError("the bake's radius is over 120 cells; make the cell larger");
  }
}

/// The triangles that touch each tile or its border, in the level's order.
std::vector<std::vector<std::uint32_t>> sort_into_tiles(const Level& level, const TileGrid& grid) {
  std::vector<std::vector<std::uint32_t>> tiles(std::size_t{grid.columns} * grid.rows);
  const auto tile_of = [&](float offset_m, std::uint32_t count) {
    return static_cast<std::uint32_t>(
        std::clamp(offset_m / grid.tile_m, 0.0F, static_cast<float>(count - 1)));
  };
  for (std::uint32_t index = 0; index < level.triangles.size(); ++index) {
    Bounds box;
    for (const std::uint32_t corner : level.triangles[index]) {
      box.include(level.vertices[corner] - grid.origin);
    }
    const std::uint32_t last_row = tile_of(box.high.z + grid.border_m, grid.rows);
    const std::uint32_t last_column = tile_of(box.high.x + grid.border_m, grid.columns);
    for (auto row = tile_of(box.low.z - grid.border_m, grid.rows); row <= last_row; ++row) {
      for (auto column = tile_of(box.low.x - grid.border_m, grid.columns); column <= last_column;
           ++column) {
        tiles[std::size_t{row} * grid.columns + column].push_back(index);
      }
    }
  }
  return tiles;
}

/// The likeliest reason that nothing is walkable, judged by which way the level's area faces.
std::string explain_empty_bake(const Level& level, const BakeSettings& settings) {
  const float steepest = cos_degrees(settings.slope_degrees);
  double up = 0;
  double down = 0;
  double along_z = 0;
  for (const Triangle& triangle : level.triangles) {
    const Vec3 first = level.vertices[triangle[0]];
    const Vec3 normal =
        cross(level.vertices[triangle[1]] - first, level.vertices[triangle[2]] - first);
    const float area = length(normal);
    up += normal.y > steepest * area ? area : 0;
    down += -normal.y > steepest * area ? area : 0;
    along_z += std::abs(normal.z) > steepest * area ? area : 0;
  }
  if (down > 4 * up && down > along_z) {
    return "its level faces point down; flip their winding (their normals)";
  }
  if (along_z > 4 * up) {
    return "most of it faces along Z, so it probably has another up axis; set up to z or y";
  }
  if (up == 0) {
    return fmt::format("no face is flatter than {} degrees; check the up axis",
                       settings.slope_degrees);
  }
  const Vec3 size = level.bounds().size();
  return fmt::format(
      "it is {:.3g} by {:.3g} m and {:.3g} m high, with no room for a body of radius {} m and "
      "height {} m; check the scale",
      size.x, size.z, size.y, settings.radius_m, settings.height_m);
}

Map bake_tiles(Level level, const BakeSettings& settings, const BakeOptions& options) {
  check_settings(settings);
  const Bounds bounds = level.bounds();
  const TileGrid grid = TileGrid::covering(bounds, settings);
  if (static_cast<double>(grid.columns) * grid.rows > max_grid_tiles) {
    throw InputError(
        fmt::format("it is {:.0f} by {:.0f} m, which is over the limit of {:.0f} tiles; check the "
                    "scale, or make "
                    "the tile larger",
                    bounds.size().x, bounds.size().z, max_grid_tiles));
  }
  const auto triangles = sort_into_tiles(level, grid);
  std::vector<std::string> tiles(triangles.size());
  std::mutex progress_mutex;
  std::size_t done = 0;
  WorkerPool(options.threads).run(tiles.size(), [&](std::size_t index, unsigned) {
    tiles[index] =
        bake_tile(level, triangles[index], settings, grid, static_cast<int>(index % grid.columns),
                  static_cast<int>(index / grid.columns));
    if (options.on_progress) {
      const std::lock_guard lock(progress_mutex);
      options.on_progress(++done, tiles.size());
    }
  });
  std::erase(tiles, std::string());
  if (tiles.empty()) {
    throw InputError("nothing is walkable: " + explain_empty_bake(level, settings));
  }
  split_refs(tiles);
  return {grid.origin,
          {grid.tile_m, grid.tile_m},
          {{settings.radius_m, std::move(tiles)}},
          settings,
          std::move(level)};
}

}  // namespace

Map bake(const std::string& name, Level level, const BakeSettings& settings,
         const BakeOptions& options) {
  try {
    return bake_tiles(std::move(level), settings, options);
  } catch (const InputError& error) {
    throw InputError(name + ": " + error.what());
  }
}

}  // namespace throng::nav

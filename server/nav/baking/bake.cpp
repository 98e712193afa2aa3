#include "nav/baking/bake.hpp"

#include <fmt/core.h>

#include <atomic>
#include <mutex>

#include "core/error.hpp"
#include "core/worker_pool.hpp"
#include "nav/baking/areas.hpp"
#include "nav/baking/cell_bake.hpp"
#include "nav/baking/diagnosis.hpp"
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
  if (settings.areas.size() > max_areas) {
    throw InputError(fmt::format("the bake has {} areas; Detour can tell only {} apart",
                                 settings.areas.size(), max_areas));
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

/// Bakes a level's meshes one after another, and reports their progress as one job.
class MeshBaker {
 public:
  MeshBaker(const Level& level, const BakeOptions& options, std::size_t meshes)
      : level_(level), options_(options), meshes_(meshes), pool_(options.threads) {}

  void add_mesh(const BakeSettings& settings, Map& map) {
    std::vector<std::string> tiles = level_.cells ? bake_cells(settings) : bake_triangles(settings);
    std::erase(tiles, std::string());
    if (tiles.empty()) {
      throw NothingWalkable("nothing is walkable: " + explain_empty_bake(level_, settings));
    }
    split_refs(tiles);
    map.origin = grid_.origin;
    map.tile_size_m = {grid_.tile_m, grid_.tile_m};
    map.meshes.push_back({settings.radius_m, std::move(tiles)});
  }

 private:
  void use_grid(const TileGrid& grid) {
    if (static_cast<double>(grid.columns) * grid.rows > max_grid_tiles) {
      const Vec3 size = level_.bounds().size();
      throw InputError(
          fmt::format("it is {:.0f} by {:.0f} m, which is over the limit of {:.0f} tiles; check "
                      "the scale, or make the tile larger",
                      size.x, size.z, max_grid_tiles));
    }
    grid_ = grid;
  }

  std::vector<std::string> bake_cells(const BakeSettings& settings) {
    const CellBaker baker(*level_.cells, settings);
    use_grid(baker.grid());
    return bake_each([&](int column, int row) { return baker.bake(column, row); });
  }

  std::vector<std::string> bake_triangles(const BakeSettings& settings) {
    use_grid(TileGrid::covering(level_.bounds(), settings));
    const auto triangles = sort_into_tiles(level_, grid_);
    std::vector<std::uint8_t> material_areas{0};
    for (const std::string& material : level_.materials) {
      material_areas.push_back(area_of_material(settings.areas, material));
    }
    return bake_each([&](int column, int row) {
      return bake_tile(level_, triangles[row * grid_.columns + column], material_areas, settings,
                       grid_, column, row);
    });
  }

  std::vector<std::string> bake_each(FunctionRef<std::string(int, int)> bake_at) {
    std::vector<std::string> tiles(std::size_t{grid_.columns} * grid_.rows);
    std::mutex progress_mutex;
    // The pool reports the first tile that fails, so those after any that fails can be skipped.
    std::atomic<std::size_t> failed = tiles.size();
    pool_.run(tiles.size(), [&](std::size_t index, unsigned) {
      if (index > failed) {
        return;
      }
      try {
        tiles[index] = bake_at(static_cast<int>(index % grid_.columns),
                               static_cast<int>(index / grid_.columns));
      } catch (const InputError&) {
        failed = index;
        throw;
      }
      if (options_.on_progress) {
        const std::lock_guard lock(progress_mutex);
        options_.on_progress(++tiles_done_, tiles.size() * meshes_);
      }
    });
    return tiles;
  }

  const Level& level_;
  const BakeOptions& options_;
  std::size_t meshes_;
  WorkerPool pool_;
  TileGrid grid_;
  std::size_t tiles_done_ = 0;
};

}  // namespace

Map bake(const std::string& name, Level level, const BakeSettings& settings,
         const BakeOptions& options) {
  return bake_sizes(name, std::move(level), settings, {settings.radius_m}, options);
}

Map bake_sizes(const std::string& name, Level level, BakeSettings settings,
               std::vector<float> radii_m, const BakeOptions& options) {
  Map map;
  try {
    for (const float radius_m : radii_m) {
      settings.radius_m = radius_m;
      check_settings(settings);
    }
    std::sort(radii_m.begin(), radii_m.end());
    radii_m.erase(std::unique(radii_m.begin(), radii_m.end()), radii_m.end());
    MeshBaker baker(level, options, radii_m.size());
    for (const float radius_m : radii_m) {
      settings.radius_m = radius_m;
      baker.add_mesh(settings, map);
    }
  } catch (const NothingWalkable& error) {
    throw NothingWalkable(name + ": " + error.what());
  } catch (const InputError& error) {
    throw InputError(name + ": " + error.what());
  }
  settings.radius_m = radii_m.at(0);
  map.settings = std::move(settings);
  map.level = std::move(level);
  return map;
}

float mesh_radius(const Level& level, const BakeSettings& settings, float body_radius_m) {
  return level.cells ? cell_erosion_m(*level.cells, body_radius_m)
                     : voxel_erosion_m(settings, body_radius_m);
}

}  // namespace throng::nav

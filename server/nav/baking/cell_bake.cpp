// An eroded outline runs only along lines that lie the radius away from the cells' own. So a cell
// is cut there alone, into at most three strips each way, and Recast traces those as if they were
// even voxels. The outlines are moved to their true places before they become polygons.

#include "nav/baking/cell_bake.hpp"

#include <DetourNavMesh.h>

#include <array>

#include "nav/baking/areas.hpp"
#include "nav/baking/recast_tile.hpp"
#include "nav/levels/cell_map.hpp"

namespace throng::nav {
namespace {

/// A power of two, so that a cell's corners are exact in floats.
constexpr int steps_per_cell = 64;
/// A chequered tile that is any wider has more regions than Recast can number.
constexpr float max_tile_cells = 128;
/// A voxel of the neighbouring tiles, by which Recast tells a way out from a wall.
constexpr int border = 1;
/// Recast drops a region of one voxel, so along X each strip is this many.
constexpr int voxels_across = 2;
/// Any bend strays further than this from a straight line, and rounding never does.
constexpr float outline_error = 0.1F;

int floor_divide(int value, int divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

int erosion_steps(const Cells& cells, float radius_m) {
  constexpr float slack = 4e-3F;
  const float exact = radius_m / cells.cell_m * steps_per_cell;
  const int steps = static_cast<int>(std::ceil(exact - slack));
  const bool shuts_corridor =
      steps % (steps_per_cell / 2) == 0 && exact < static_cast<float>(steps) - slack;
  return shuts_corridor ? steps - 1 : steps;
}

}  // namespace

float cell_erosion_m(const Cells& cells, float radius_m) {
  return static_cast<float>(erosion_steps(cells, radius_m)) * cells.cell_m / steps_per_cell;
}

CellBaker::CellBaker(const Cells& cells, const BakeSettings& settings)
    : cells_(cells),
      settings_(settings),
      erosion_(erosion_steps(cells, settings.radius_m)),
      tile_cells_(static_cast<int>(
          std::clamp(std::round(settings.tile_m / cells.cell_m), 8.0F, max_tile_cells))),
      grid_{.tile_m = static_cast<float>(tile_cells_) * cells.cell_m,
            .columns = static_cast<std::uint32_t>((cells.width - 1) / tile_cells_ + 1),
            .rows = static_cast<std::uint32_t>((cells.height - 1) / tile_cells_ + 1)},
      blocked_before_(static_cast<std::size_t>(cells.width + 1) * (cells.height + 1)) {
  for (int step = 0; step < steps_per_cell; ++step) {
    if (step == 0 || (erosion_ - step) % steps_per_cell == 0 ||
        (erosion_ + step) % steps_per_cell == 0) {
      cuts_.push_back(step);
    }
  }
  const std::size_t stride = cells.width + 1;
  for (int y = 0; y < cells.height; ++y) {
    std::uint32_t in_row = 0;
    for (int x = 0; x < cells.width; ++x) {
      in_row += cells.is_passable(x, y) ? 0 : 1;
      blocked_before_[(y + 1) * stride + x + 1] = blocked_before_[y * stride + x + 1] + in_row;
    }
  }
}

int CellBaker::start_of(int strip) const {
  const auto per_cell = static_cast<int>(cuts_.size());
  const int cell = floor_divide(strip, per_cell);
  return cell * steps_per_cell + cuts_[strip - cell * per_cell];
}

std::vector<CellBaker::Strip> CellBaker::strips_of(int tile, int voxels_per_strip) const {
  const int per_tile = tile_cells_ * static_cast<int>(cuts_.size()) * voxels_per_strip;
  std::vector<Strip> strips;
  for (int voxel = tile * per_tile - border; voxel < (tile + 1) * per_tile + border; ++voxel) {
    const int strip = floor_divide(voxel, voxels_per_strip);
    strips.push_back({floor_divide(start_of(strip), steps_per_cell),
                      floor_divide(start_of(strip) - erosion_, steps_per_cell),
                      floor_divide(start_of(strip + 1) + erosion_ - 1, steps_per_cell) + 1});
  }
  return strips;
}

bool CellBaker::is_open(const Strip& across, const Strip& down) const {
  if (across.first_touched < 0 || across.end_touched > cells_.width || down.first_touched < 0 ||
      down.end_touched > cells_.height) {
    return false;
  }
  const auto blocked_above = [&](std::size_t y) {
    const std::uint32_t* row = &blocked_before_[y * (cells_.width + 1)];
    return row[across.end_touched] - row[across.first_touched];
  };
  return blocked_above(down.end_touched) == blocked_above(down.first_touched);
}

std::string CellBaker::bake(int column, int row) const {
  RecastTile tile{column, row,
                  Vec2{static_cast<float>(column), static_cast<float>(row)} * grid_.tile_m};
  const std::vector<Strip> across = strips_of(column, voxels_across);
  const std::vector<Strip> down = strips_of(row, 1);
  const auto width = static_cast<int>(across.size());
  const auto depth = static_cast<int>(down.size());
  const std::array low{tile.corner.x, 0.0F, tile.corner.z};
  const std::array high{tile.corner.x + grid_.tile_m, settings_.cell_height_m,
                        tile.corner.z + grid_.tile_m};
  tile.require(rcCreateHeightfield(&tile.context, *tile.voxels, width, depth, low.data(),
                                   high.data(), cells_.cell_m / steps_per_cell, high[1]),
               "make voxels");
  const auto floor = recast_area(area_of_material(settings_.areas, floor_material));
  const auto swamp = recast_area(area_of_material(settings_.areas, swamp_material));
  bool has_ground = false;
  for (int z = 0; z < depth; ++z) {
    for (int x = 0; x < width; ++x) {
      if (is_open(across[x], down[z])) {
        const auto area = cells_.is_swamp(across[x].cell, down[z].cell) ? swamp : floor;
        tile.require(rcAddSpan(&tile.context, *tile.voxels, x, z, 0, 1, area, 0), "make voxels");
        has_ground = true;
      }
    }
  }
  if (!has_ground) {
    return {};
  }
  // Recast straightens the border between two regions. Between monotone ones it is straight anyway.
  rcContourSet& outlines = *tile.outlines;
  tile.require(rcBuildCompactHeightfield(&tile.context, 1, 0, *tile.voxels, *tile.ground) &&
                   rcBuildRegionsMonotone(&tile.context, *tile.ground, border, 0, 0) &&
                   rcBuildContours(&tile.context, *tile.ground, outline_error, 0, outlines),
               "make regions");
  for (const rcContour& outline : std::span(outlines.conts, outlines.nconts)) {
    for (std::ptrdiff_t index = 0; index < outline.nverts; ++index) {
      int* vertex = outline.verts + index * 4;
      vertex[0] = start_of(vertex[0] / voxels_across);
      vertex[1] = 0;
      vertex[2] = start_of(vertex[2]);
    }
  }
  outlines.width = outlines.height = tile_cells_ * steps_per_cell;
  rcVcopy(outlines.bmin, low.data());
  rcVcopy(outlines.bmax, high.data());
  tile.require(outlines.nconts == 0 ||
                   rcBuildPolyMesh(&tile.context, outlines, DT_VERTS_PER_POLYGON, *tile.polygons),
               "make polygons");
  return tile.encode(settings_);
}

}  // namespace throng::nav

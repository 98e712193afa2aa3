/// A baked map as plain data: what a bake gives, and what a navmesh file holds.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/vec.hpp"
#include "nav/levels/level.hpp"

namespace throng::nav {

/// Detour keeps a polygon's area in six bits. 0 is plain ground, and so is 63.
constexpr std::size_t max_areas = 62;

/// An area type, and the level's materials that are baked as it.
struct MaterialArea {
  std::string name;
  /// In any letter case. A `*` stands for any text.
  std::vector<std::string> materials;

  bool operator==(const MaterialArea&) const = default;
};

struct BakeSettings {
  float radius_m = 0.4F;
  float height_m = 1.8F;
  float climb_m = 0.7F;
  float slope_degrees = 45;
  float cell_m = 0.25F;
  float cell_height_m = 0.1F;
  float tile_m = 32;
  /// Polygons of `areas[n]` get Detour's area n + 1. Where several match, the last wins.
  std::vector<MaterialArea> areas;
};

struct BakeSettingSpec {
  /// The key under a world's `map`. As a flag, it has dashes for underscores.
  std::string_view name;
  float BakeSettings::*field;
  float least;
  float most;
  std::string_view help;
};

constexpr std::array<BakeSettingSpec, 7> bake_setting_specs{{
    {"radius", &BakeSettings::radius_m, 0, 20, "How far the mesh keeps from walls, in metres"},
    {"height", &BakeSettings::height_m, 0.05F, 50, "The headroom that ground needs, in metres"},
    {"climb", &BakeSettings::climb_m, 0, 20, "The highest step, in metres"},
    {"slope", &BakeSettings::slope_degrees, 1, 89, "The steepest ground, in degrees"},
    {"cell", &BakeSettings::cell_m, 0.01F, 10, "A voxel's width, in metres"},
    {"cell_height", &BakeSettings::cell_height_m, 0.01F, 10, "A voxel's height, in metres"},
    {"tile", &BakeSettings::tile_m, 1, 1000, "A tile's width, in metres"},
}};

/// The navmesh for one size of body.
struct SizedMesh {
  float radius_m = 0;
  /// Detour's data for each tile that has polygons.
  std::vector<std::string> tiles;

  bool operator==(const SizedMesh&) const = default;
};

struct Map {
  /// The corner of tile (0, 0), and every tile's size.
  Vec3 origin;
  Vec2 tile_size_m;
  /// At least one, by ascending radius.
  std::vector<SizedMesh> meshes;
  /// What it was baked with and from. Absent and empty for an imported mesh.
  std::optional<BakeSettings> settings;
  Level level;
};

}  // namespace throng::nav

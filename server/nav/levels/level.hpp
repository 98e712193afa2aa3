/// A level as bare triangles, and reading one from a file's bytes.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/vec.hpp"
#include "nav/levels/cells.hpp"

namespace throng::nav {

using Triangle = std::array<std::uint32_t, 3>;

/// For formats in which a small file can describe a huge level.
constexpr std::size_t max_level_triangles = std::size_t{1} << 25U;
constexpr std::size_t max_materials = 16384;

/// In world space. Seen from the side that can be walked on, a triangle runs anticlockwise.
struct Level {
  std::vector<Vec3> vertices;
  std::vector<Triangle> triangles;
  /// The names that triangles have, each once.
  std::vector<std::string> materials;
  /// For each triangle, n + 1 for `materials[n]`, or 0 for none. Triangles past its end have none.
  std::vector<std::uint16_t> triangle_materials;
  /// Only for a grid. Its navmesh is then made from these, and not from the triangles.
  std::optional<Cells> cells;

  bool operator==(const Level&) const = default;

  /// Of the vertices that triangles use.
  Bounds bounds() const;

  /// Gives a material, or none for "", to the triangles from `first_triangle` to the last. Throws
  /// an InputError for one more than `max_materials`.
  void paint(std::size_t first_triangle, std::string_view material);

  /// As in `triangle_materials`.
  std::size_t material_number(std::size_t triangle) const {
    return triangle < triangle_materials.size() ? triangle_materials[triangle] : 0;
  }

  /// Empty if it has none.
  std::string_view material_of(std::size_t triangle) const;
};

enum class UpAxis : std::uint8_t { y, z };

/// From a file's units and axes to the world's.
struct LevelTransform {
  float scale = 1;
  UpAxis up = UpAxis::y;
  /// For a height map: metres from black to white. `scale` does not change it.
  float height_scale = 64;

  bool operator==(const LevelTransform&) const = default;

  Vec3 apply(Vec3 point) const {
    return (up == UpAxis::z ? Vec3{point.x, point.z, -point.y} : point) * scale;
  }
};

/// Reads OBJ, glTF, GLB, a PNG height map or a Moving AI grid, whichever the bytes are. `name` is
/// the file's path, for errors and for a glTF's buffers. Throws an InputError for a bad transform,
/// and for a file that is empty, malformed, or in a format that is not read.
Level parse_level(const std::string& name, std::string bytes, const LevelTransform& transform);

}  // namespace throng::nav

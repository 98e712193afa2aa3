/// A level as bare triangles, and reading one from a file's bytes.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/vec.hpp"

namespace throng::nav {

using Triangle = std::array<std::uint32_t, 3>;

/// In world space. Seen from the side that can be walked on, a triangle runs anticlockwise.
struct Level {
  std::vector<Vec3> vertices;
  std::vector<Triangle> triangles;

  /// Of the vertices that triangles use.
  Bounds bounds() const;
};

enum class UpAxis : std::uint8_t { y, z };

/// From a file's units and axes to the world's.
struct LevelTransform {
  float scale = 1;
  UpAxis up = UpAxis::y;

  bool operator==(const LevelTransform&) const = default;

  Vec3 apply(Vec3 point) const {
    return (up == UpAxis::z ? Vec3{point.x, point.z, -point.y} : point) * scale;
  }
};

/// `name` is the file's, for errors. Throws an InputError for a bad transform, and for a file that
/// is empty, malformed, or in a format that is not read.
Level parse_level(const std::string& name, std::string bytes, const LevelTransform& transform);

}  // namespace throng::nav

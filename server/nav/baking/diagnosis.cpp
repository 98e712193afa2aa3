#include "nav/baking/diagnosis.hpp"

#include <fmt/core.h>

#include "core/trig.hpp"

namespace throng::nav {
namespace {

/// The area that would be flat enough to walk on, were each of these directions up.
struct Facing {
  double up = 0;
  double down = 0;
  double along_z = 0;
};

Facing facing_of(const Level& level, const BakeSettings& settings) {
  const float steepest = cos_degrees(settings.slope_degrees);
  Facing facing;
  for (const Triangle& triangle : level.triangles) {
    const Vec3 first = level.vertices[triangle[0]];
    const Vec3 normal =
        cross(level.vertices[triangle[1]] - first, level.vertices[triangle[2]] - first);
    const float area = length(normal);
    facing.up += normal.y > steepest * area ? area : 0;
    facing.down += -normal.y > steepest * area ? area : 0;
    facing.along_z += std::abs(normal.z) > steepest * area ? area : 0;
  }
  return facing;
}

}  // namespace

std::optional<std::string> doubt_orientation(const Level& level, const BakeSettings& settings) {
  const Facing facing = level.cells ? Facing() : facing_of(level, settings);
  if (facing.down > 4 * facing.up && facing.down > facing.along_z) {
    return "its level faces point down; flip their winding (their normals)";
  }
  if (facing.along_z > 4 * facing.up) {
    return "most of it faces along Z, so it probably has another up axis; set up to z or y";
  }
  return std::nullopt;
}

std::string explain_empty_bake(const Level& level, const BakeSettings& settings) {
  if (level.cells) {
    return fmt::format("no open cells have room for a body of radius {} m; check the scale",
                       settings.radius_m);
  }
  if (const std::optional<std::string> doubt = doubt_orientation(level, settings)) {
    return *doubt;
  }
  if (facing_of(level, settings).up == 0) {
    return fmt::format(
        "no face is flatter than {} degrees; check the up axis, or a height map's height scale",
        settings.slope_degrees);
  }
  const Vec3 size = level.bounds().size();
  return fmt::format(
      "it is {:.3g} by {:.3g} m and {:.3g} m high, with no room for a body of radius {} m and "
      "height {} m; check the scale",
      size.x, size.z, size.y, settings.radius_m, settings.height_m);
}

}  // namespace throng::nav

#include "nav/levels/shapes.hpp"

#include <array>

#include "core/trig.hpp"

namespace throng::nav {
namespace {

using Corners = std::array<Vec2, 4>;

/// Anticlockwise from above: back right, front right, front left, back left.
Corners corners_of(const Footprint& footprint) {
  const Vec2 facing = direction_of(footprint.yaw);
  const Vec2 ahead = facing * (footprint.depth_m / 2);
  const Vec2 left = left_of(facing) * (footprint.width_m / 2);
  const Vec2 centre = footprint.centre;
  return {centre - ahead - left, centre + ahead - left, centre + ahead + left,
          centre - ahead + left};
}

void add_walls(Level& level, const Footprint& footprint, float ground_y, float top_y) {
  const Corners corners = corners_of(footprint);
  const auto foot_y = [&](Vec2 corner) {
    return ground_y + dot(footprint.slope, corner - footprint.centre);
  };
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const Vec2 from = corners[index];
    const Vec2 to = corners[(index + 1) % corners.size()];
    add_quad(level, at_height(from, foot_y(from)), at_height(to, foot_y(to)), at_height(to, top_y),
             at_height(from, top_y));
  }
  // Recast sees only surfaces, so it would find a room in any hollow shape. This ceiling is too low
  // to stand under, and faces down so that it cannot be stood on.
  const auto ceiling = [&](std::size_t corner) {
    return at_height(corners[corner], std::min(foot_y(corners[corner]) + 1.2F, top_y));
  };
  add_quad(level, ceiling(3), ceiling(2), ceiling(1), ceiling(0));
}

}  // namespace

void add_quad(Level& level, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  const auto first = static_cast<std::uint32_t>(level.vertices.size());
  level.vertices.insert(level.vertices.end(), {a, b, c, d});
  level.triangles.push_back({first, first + 1, first + 2});
  level.triangles.push_back({first, first + 2, first + 3});
}

void add_ramp(Level& level, const Footprint& footprint, float back_y, float front_y) {
  const Corners corners = corners_of(footprint);
  add_quad(level, at_height(corners[0], back_y), at_height(corners[1], front_y),
           at_height(corners[2], front_y), at_height(corners[3], back_y));
}

void add_block(Level& level, const Footprint& footprint, float ground_y, float top_y) {
  add_walls(level, footprint, ground_y, top_y);
  add_floor(level, footprint, top_y);
}

void add_house(Level& level, const Footprint& footprint, float ground_y, float eaves_y) {
  const Corners corners = corners_of(footprint);
  add_walls(level, footprint, ground_y, eaves_y);
  const auto first = static_cast<std::uint32_t>(level.vertices.size());
  for (std::uint32_t index = 0; index < 4; ++index) {
    level.vertices.push_back(at_height(corners[index], eaves_y));
    level.triangles.push_back({first + index, first + (index + 1) % 4, first + 4});
  }
  const float rise_m = 0.7F * std::max(footprint.width_m, footprint.depth_m);
  level.vertices.push_back(at_height(footprint.centre, eaves_y + rise_m));
}

}  // namespace throng::nav

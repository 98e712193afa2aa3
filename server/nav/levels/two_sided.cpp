#include "nav/levels/two_sided.hpp"

#include <span>

namespace throng::nav {
namespace {

/// A shape that is thinner than this, on average, is a sheet.
constexpr double least_thickness_m = 0.01;

}  // namespace

void orient_two_sided(Level& level, std::size_t first_triangle) {
  const std::span<Triangle> shape = std::span(level.triangles).subspan(first_triangle);
  const auto normal_of = [&](const Triangle& triangle) {
    const Vec3 first = level.vertices[triangle[0]];
    return cross(level.vertices[triangle[1]] - first, level.vertices[triangle[2]] - first);
  };
  Bounds box;
  for (const Triangle& triangle : shape) {
    for (const std::uint32_t corner : triangle) {
      box.include(level.vertices[corner]);
    }
  }
  const Vec3 centre = (box.low + box.high) * 0.5F;
  double volume = 0;
  double area = 0;
  for (const Triangle& triangle : shape) {
    const Vec3 normal = normal_of(triangle);
    volume += dot(normal, level.vertices[triangle[0]] - centre) / 6;
    area += length(normal) / 2;
  }
  if (volume > area / 2 * least_thickness_m) {
    return;
  }
  for (Triangle& triangle : shape) {
    if (normal_of(triangle).y < 0) {
      std::swap(triangle[1], triangle[2]);
    }
  }
}

}  // namespace throng::nav

#include "nav/levels/triangulate.hpp"

#include <algorithm>

namespace throng::nav {
namespace {

/// Whether the triangle turns the face's way and holds no other corner of it.
bool is_ear(std::span<const Vec3> vertices, std::span<const std::uint32_t> face, Vec3 normal,
            const Triangle& ear) {
  const Vec3 a = vertices[ear[0]];
  const Vec3 b = vertices[ear[1]];
  const Vec3 c = vertices[ear[2]];
  const auto turn = [&](Vec3 from, Vec3 to, Vec3 point) {
    return dot(cross(to - from, point - from), normal);
  };
  return turn(a, b, c) > 0 && std::none_of(face.begin(), face.end(), [&](std::uint32_t corner) {
           const Vec3 point = vertices[corner];
           return point != a && point != b && point != c && turn(a, b, point) >= 0 &&
                  turn(b, c, point) >= 0 && turn(c, a, point) >= 0;
         });
}

}  // namespace

void triangulate(std::span<const Vec3> vertices, std::span<const std::uint32_t> face,
                 std::vector<Triangle>& triangles) {
  const Vec3 first = vertices[face[0]];
  Vec3 normal;
  for (std::size_t index = 2; index < face.size(); ++index) {
    normal = normal + cross(vertices[face[index - 1]] - first, vertices[face[index]] - first);
  }
  std::vector<std::uint32_t> left(face.begin(), face.end());
  std::size_t at = 1;
  for (std::size_t misses = 0; left.size() > 3 && misses < left.size();) {
    const std::size_t size = left.size();
    at %= size;
    const Triangle ear{left[(at + size - 1) % size], left[at], left[(at + 1) % size]};
    if (is_ear(vertices, left, normal, ear)) {
      triangles.push_back(ear);
      left.erase(left.begin() + static_cast<std::ptrdiff_t>(at));
      misses = 0;
    } else {
      ++at;
      ++misses;
    }
  }
  for (std::size_t index = 2; index < left.size(); ++index) {
    triangles.push_back({left[0], left[index - 1], left[index]});
  }
}

}  // namespace throng::nav

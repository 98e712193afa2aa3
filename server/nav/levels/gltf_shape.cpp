#include "nav/levels/gltf_shape.hpp"

#include <fmt/core.h>

#include <numeric>

#include "nav/levels/gltf_document.hpp"

namespace throng::nav {
namespace {

/// OpenGL's numbers. Those below are points and lines.
constexpr int list_mode = 4;
constexpr int strip_mode = 5;
constexpr int fan_mode = 6;

std::vector<Triangle> triangles_of(int mode, const std::vector<std::uint32_t>& corners) {
  std::vector<Triangle> triangles;
  for (std::size_t at = 0; at + 2 < corners.size(); at += mode == list_mode ? 3 : 1) {
    // Every other triangle of a strip runs backwards.
    const std::size_t turn = mode == strip_mode ? at % 2 : 0;
    triangles.push_back(
        {corners[mode == fan_mode ? 0 : at], corners[at + 1 + turn], corners[at + 2 - turn]});
  }
  return triangles;
}

}  // namespace

GltfShape read_gltf_shape(GltfData& data, int mode, int positions, int indices,
                          const std::string& place) {
  if (mode < list_mode) {
    return {};
  }
  const std::vector<double> numbers = data.numbers(positions, 3);
  const std::size_t count = numbers.size() / 3;
  std::vector<std::uint32_t> corners(count);
  std::iota(corners.begin(), corners.end(), 0);
  if (indices >= 0) {
    corners = data.indices(indices);
  }
  if (mode > fan_mode || (mode == list_mode && corners.size() % 3 != 0)) {
    fail_gltf(place, fmt::format("{} corners in mode {} make no triangles", corners.size(), mode));
  }
  GltfShape shape;
  // From 1, so that 0 is a vertex that has not been used yet.
  std::vector<std::uint32_t> renumbered(count);
  for (std::uint32_t& corner : corners) {
    if (corner >= count) {
      fail_gltf(place, fmt::format("it uses vertex {}, and has only {}", corner, count));
    }
    if (renumbered[corner] == 0) {
      const double* point = &numbers[std::size_t{corner} * 3];
      shape.points.push_back({point[0], point[1], point[2]});
      renumbered[corner] = static_cast<std::uint32_t>(shape.points.size());
    }
    corner = renumbered[corner] - 1;
  }
  shape.triangles = triangles_of(mode, corners);
  return shape;
}

}  // namespace throng::nav

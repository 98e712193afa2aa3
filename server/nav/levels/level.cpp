#include "nav/levels/level.hpp"

#include <fmt/core.h>

#include "core/error.hpp"

namespace throng::nav {

Bounds Level::bounds() const {
  Bounds all;
  for (const Triangle& triangle : triangles) {
    for (const std::uint32_t corner : triangle) {
      all.include(vertices[corner]);
    }
  }
  return all;
}

void Level::paint(std::size_t first_triangle, std::string_view material) {
  if (first_triangle >= triangles.size()) {
    return;
  }
  triangle_materials.resize(first_triangle);
  if (material.empty()) {
    return;
  }
  const std::size_t index =
      std::find(materials.begin(), materials.end(), material) - materials.begin();
  if (index == max_materials) {
    throw InputError(fmt::format("it has over {} materials; export it without", max_materials));
  }
  if (index == materials.size()) {
    materials.emplace_back(material);
  }
  triangle_materials.resize(triangles.size(), static_cast<std::uint16_t>(index + 1));
}

std::string_view Level::material_of(std::size_t triangle) const {
  const std::size_t number = material_number(triangle);
  return number == 0 ? std::string_view() : materials[number - 1];
}

}  // namespace throng::nav

#include "nav/levels/level.hpp"

#include <fmt/core.h>

#include "content/files.hpp"
#include "core/error.hpp"
#include "nav/baking/map_file.hpp"
#include "nav/levels/cell_map.hpp"
#include "nav/levels/obj.hpp"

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

Level parse_level(const std::string& name, std::string bytes, const LevelTransform& transform) {
  if (!(transform.scale > 0) || !std::isfinite(transform.scale)) {
    throw InputError(fmt::format("{}: the scale is {}; it must be above 0", name, transform.scale));
  }
  if (is_map_file(bytes)) {
    throw InputError(name + ": this is a navmesh, not a level; a world can use it as it is");
  }
  const std::string text = content::decode_text(std::move(bytes));
  if (text.empty()) {
    throw InputError(name + ": the file is empty; export the level as OBJ again");
  }
  if (is_cell_map(text)) {
    return parse_cell_map(name, text, transform);
  }
  if (text.find('\0') != std::string::npos || text.front() == '{') {
    throw InputError(name +
                     ": this is neither an OBJ level nor a navmesh; export the level as OBJ");
  }
  return parse_obj(name, text, transform);
}

}  // namespace throng::nav

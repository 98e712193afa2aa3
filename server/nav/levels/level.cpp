#include "nav/levels/level.hpp"

#include <fmt/core.h>

#include "content/files.hpp"
#include "core/error.hpp"
#include "nav/baking/map_file.hpp"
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
  if (text.find('\0') != std::string::npos || text.front() == '{') {
    throw InputError(name +
                     ": this is neither an OBJ level nor a navmesh; export the level as OBJ");
  }
  return parse_obj(name, text, transform);
}

}  // namespace throng::nav

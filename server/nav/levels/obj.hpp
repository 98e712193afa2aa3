/// Wavefront OBJ, of which only vertices, faces and the names of materials matter here.
#pragma once

#include <string>
#include <string_view>

#include "nav/levels/level.hpp"

namespace throng::nav {

/// Throws an InputError at name:line:column. The reader is our own because tinyobjloader takes
/// `nan`, `inf` and any other word for the coordinate 0, without a warning.
Level parse_obj(const std::string& name, std::string_view text, const LevelTransform& transform);

/// Reading the result back gives the same triangles, bit for bit, and the same materials.
std::string to_obj(const Level& level);

}  // namespace throng::nav

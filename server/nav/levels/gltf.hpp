/// glTF 2.0 and GLB, of which only the default scene's triangles and their materials' names matter.
#pragma once

#include <string>
#include <string_view>

#include "nav/levels/level.hpp"

namespace throng::nav {

/// `name` is the file's path: external buffers are read from beside it, and no other file is
/// opened. Throws an InputError that names the file and the faulty part.
Level parse_gltf(const std::string& name, std::string_view bytes, const LevelTransform& transform);

}  // namespace throng::nav

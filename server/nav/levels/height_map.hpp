/// Terrain from a grey PNG.
#pragma once

#include <string>
#include <string_view>

#include "nav/levels/level.hpp"

namespace throng::nav {

constexpr std::string_view png_magic = "\x89PNG\r\n\x1A\n";

/// Pixel (x, y) is a vertex at the world's x and z = y, times the scale. Black is at height 0 and
/// white at `height_scale`. Throws an InputError that names the file.
Level parse_height_map(const std::string& name, std::string_view bytes,
                       const LevelTransform& transform);

}  // namespace throng::nav

/// Navmesh files: Throng's own format, and RecastDemo's tile set ("mset").
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "nav/baking/map.hpp"

namespace throng::nav {

constexpr std::uint32_t map_format_version = 1;

/// Whether the bytes begin like a navmesh file, and so are not a level.
bool is_map_file(std::string_view bytes);

/// Throng's format, which keeps every mesh, the level and the bake settings.
std::string encode_map(const Map& map);

/// RecastDemo's tile set with 32-bit refs, which holds the first mesh's tiles alone.
std::string encode_tile_set(const Map& map);

/// Reads either format, and checks every tile. Throws an InputError that starts with `name`.
Map decode_map(const std::string& name, std::string_view bytes);

}  // namespace throng::nav

/// Which of a level's materials are baked as which area type.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "nav/baking/map.hpp"

namespace throng::nav {

/// In any letter case, with `*` in the pattern standing for any text.
bool matches_material(std::string_view pattern, std::string_view name);

/// Whether the pattern matches any of the level's materials.
bool has_material(const Level& level, std::string_view pattern);

/// Detour's area for ground of this material: n + 1 for the last `areas[n]` that matches, or 0.
std::uint8_t area_of_material(std::span<const MaterialArea> areas, std::string_view material);

}  // namespace throng::nav

/// Moving AI's `.map` grids.
#pragma once

#include <string>
#include <string_view>

#include "nav/levels/level.hpp"

namespace throng::nav {

constexpr std::string_view floor_material = "floor";
constexpr std::string_view swamp_material = "swamp";
constexpr std::string_view wall_material = "wall";

/// Whether the bytes begin like one.
bool is_cell_map(std::string_view bytes);

/// Throws an InputError at name:line.
Level parse_cell_map(const std::string& name, std::string_view text,
                     const LevelTransform& transform);

/// The cells, with triangles for their floor and for walls 3 m high round it.
Level level_of(Cells cells);

}  // namespace throng::nav

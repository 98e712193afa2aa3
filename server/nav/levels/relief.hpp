/// The rolling ground of generated levels.
#pragma once

#include <cstdint>

#include "core/function_ref.hpp"
#include "nav/levels/level.hpp"

namespace throng::nav {

/// Eases from 0 to 1 as `share` does.
float smooth_step(float share);

/// From 0 to 17 m, with summits about 90 m apart.
float hill_height(std::uint64_t seed, Vec2 point);

/// A square of ground round the origin, in cells of about `cell_m`.
void add_terrain(Level& level, float size_m, float cell_m, FunctionRef<float(Vec2)> height_at);

}  // namespace throng::nav

/// Which ground a point means.
#pragma once

#include <optional>

#include "nav/atlas/line_of_sight.hpp"
#include "nav/mesh/mesh.hpp"

namespace throng::nav {

/// Heights that differ by less may be of one floor.
constexpr float same_floor_m = 1;

/// Whether the point lies on a surface of the level, be that walkable for this mesh or not.
bool rests_on_level(const Mesh& mesh, const LineOfSight& sight, Vec3 point);

/// The nearest ground within `across_m`. A point that rests on a surface means that floor alone.
/// Any other was given by someone who did not know the ground's height, and means the nearest
/// floor.
std::optional<Place> locate(const Mesh& mesh, const LineOfSight& sight, Vec3 point, float across_m);

}  // namespace throng::nav

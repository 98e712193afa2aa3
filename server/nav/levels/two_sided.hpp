/// Which way up to take surfaces that are drawn from both sides, and whose winding nobody checked.
#pragma once

#include <cstddef>

#include "nav/levels/level.hpp"

namespace throng::nav {

/// Takes the triangles from `first_triangle` on as one shape. If they face out of a solid they are
/// left alone, so that its underside does not become a floor within it. Otherwise each is turned to
/// face up, since a solid that is inside out cannot be told from a room.
void orient_two_sided(Level& level, std::size_t first_triangle);

}  // namespace throng::nav

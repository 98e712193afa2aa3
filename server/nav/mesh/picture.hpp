/// A picture of a bake, to see at a glance what is walkable and what is cut off.
#pragma once

#include <string>

#include "nav/levels/level.hpp"
#include "nav/mesh/mesh.hpp"

namespace throng::nav {

/// The bytes of a PNG: the view from above, with +X to the right and +Z down. The level is grey,
/// the largest island of the mesh is blue, other islands have other colours, and higher is lighter.
std::string draw_png(const Level& level, const Mesh& mesh);

}  // namespace throng::nav

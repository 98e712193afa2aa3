/// A map loaded into Detour, in a way that depends on the map alone.
#pragma once

#include <memory>

#include "nav/baking/map.hpp"

class dtNavMesh;

namespace throng::nav {

using DetourMesh = std::unique_ptr<dtNavMesh, void (*)(dtNavMesh*)>;

/// `map` comes from `bake` or `decode_map`, and `size` is a place in its meshes. Its off-mesh links
/// are left unconnected.
DetourMesh make_detour_mesh(const Map& map, std::size_t size = 0);

}  // namespace throng::nav

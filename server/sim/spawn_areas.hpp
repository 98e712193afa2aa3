/// Finding ground for new NPCs.
#pragma once

#include <optional>

#include "content/diagnostics.hpp"
#include "core/random.hpp"
#include "nav/mesh/query.hpp"
#include "sim/content.hpp"

namespace throng::sim {

/// Centred on the ground nearest to `point`. Null if there is none near.
std::optional<SpawnArea> find_spawn_area(const nav::Query& query, Vec3 point, float radius_m);

/// Why `find_spawn_area` found nothing, and where to look instead.
std::string explain_no_ground(const nav::Mesh& mesh, Vec3 point);

/// Sets the area of each of the content's spawners, once it has its mesh.
void place_spawners(Content& content, content::Diagnostics& faults);

nav::Place pick_place(const nav::Query& query, const SpawnArea& area, RandomStream& random);

}  // namespace throng::sim

/// Finding ground for new NPCs.
#pragma once

#include <optional>

#include "content/diagnostics.hpp"
#include "core/random.hpp"

#include "sim/content.hpp"

namespace throng::sim {

/// Centred on the ground nearest to `point`. Null if there is none near.
std::optional<SpawnArea> find_spawn_area(const nav::Mesh& mesh, const nav::LineOfSight& sight,
                                         Vec3 point, float radius_m);

/// For a free body, which needs no ground: at the height of the point.
inline SpawnArea airy_area(Vec3 point, float radius_m) {
  return {{point}, flat(point), radius_m};
}

/// A command is refused on the tick's thread, which cannot spare a search of the whole mesh.
constexpr float refusal_search_m = 32;

/// Why `find_spawn_area` found nothing, and the nearest ground if some is within `search_m`.
std::string explain_no_ground(const nav::Mesh& mesh, Vec3 point, float search_m = refusal_search_m);

/// Sets the area of each of the content's spawners, once it has its atlas.
void place_spawners(Content& content, content::Diagnostics& faults);

/// The area on a mesh that obstacles may have changed. Null if that has no ground left.
std::optional<SpawnArea> renew_spawn_area(const nav::Mesh& mesh, SpawnArea area);

nav::Place pick_place(const nav::Mesh& mesh, const SpawnArea& area, RandomStream& random);

}  // namespace throng::sim

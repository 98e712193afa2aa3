#include "nav/atlas/charting.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "nav/baking/areas.hpp"
#include "nav/baking/bake.hpp"
#include "nav/graphs/waypoint_graph.hpp"
#include "nav/mesh/cutting.hpp"

namespace throng::nav {
namespace {

using content::Diagnostics;

std::size_t choose_size(const Map& map, const Traveller& traveller, Diagnostics& faults) {
  const auto eroded_m = [&](float radius_m) {
    return map.settings ? mesh_radius(map.level, *map.settings, radius_m) : radius_m;
  };
  for (std::size_t size = 0; size < map.meshes.size(); ++size) {
    if (eroded_m(map.meshes[size].radius_m) >= eroded_m(traveller.radius_m)) {
      return size;
    }
  }
  faults.warning(traveller.at,
                 fmt::format("{} has a radius of {} m, and the map has no mesh for more than {} m, "
                             "so it may brush into walls",
                             traveller.name, traveller.radius_m, map.meshes.back().radius_m));
  return map.meshes.size() - 1;
}

/// Detour's number for the area in this map, if it has one.
std::optional<std::size_t> id_of(const Area& area, const Map& map) {
  for (std::size_t index = 0; !area.id && map.settings && index < map.settings->areas.size();
       ++index) {
    if (map.settings->areas[index].name == area.name) {
      return index + 1;
    }
  }
  return area.id;
}

MeshRules rules_of(const Traveller& traveller, const Features& features, const Map& map) {
  MeshRules rules;
  rules.area_costs.fill(traveller.ground_cost);
  for (std::size_t index = 0; index < features.areas.size(); ++index) {
    if (const auto id = id_of(features.areas[index], map)) {
      rules.area_costs.at(*id) = traveller.area_costs[index];
    }
    for (const Patch& volume : features.areas[index].volumes) {
      rules.volumes.emplace_back(volume).cost = traveller.area_costs[index];
    }
  }
  for (const PlacedLink& placed : features.links) {
    rules.links.push_back(placed.link);
  }
  rules.link_costs = traveller.link_costs;
  return rules;
}

bool touches_ground(const Ground& ground, Patch patch) {
  patch.cost = banned;
  const Vec3 half = patch.bounds.size() * 0.5F;
  const std::array<const Patch*, 1> patches{&patch};
  bool touches = false;
  ground.for_polygons_near(
      flat(patch.bounds.low + half), std::max(half.x, half.z), [&](PolyRef ref) {
        touches = touches || !cut_polygon(ground, ground[ref].polygon, 1, patches).is_whole;
      });
  return touches;
}

void check_area(const Area& area, const Map& map, const Ground& ground, Diagnostics& faults) {
  const auto touches = [&](const Patch& volume) { return touches_ground(ground, volume); };
  if (!area.volumes.empty() && std::none_of(area.volumes.begin(), area.volumes.end(), touches)) {
    faults.warning(area.at, "no volume of this area touches walkable ground; check their heights");
  }
  if (!area.materials.empty() && !id_of(area, map)) {
    faults.warning(area.at,
                   "the navmesh was baked without this area's materials; give it an 'id', or bake "
                   "with --area");
    return;
  }
  if (area.materials.empty() || area.id) {
    return;
  }
  for (const std::string& pattern : map.settings->areas[*id_of(area, map) - 1].materials) {
    if (!has_material(map.level, pattern)) {
      faults.warning(area.at, content::unknown_name("material", pattern, map.level.materials));
    }
  }
}

/// Judged on the smallest ground, where there is most of it.
void check_features(const Features& features, const Map& map,
                    const std::shared_ptr<const Ground>& ground, Diagnostics& faults) {
  for (const Area& area : features.areas) {
    check_area(area, map, *ground, faults);
  }
  for (const Fixture& fixture : features.fixtures) {
    if (!touches_ground(*ground, Patch::round(fixture.solid, ground->radius_m(), banned))) {
      faults.warning(
          fixture.at,
          "this touches no walkable ground; 'at' is the middle of its base, so check its height");
    }
  }
  if (features.links.empty() && features.waypoints.nodes.empty()) {
    return;
  }
  MeshRules rules;
  rules.links = rules_of(plain_traveller(features, 0), features, map).links;
  const Mesh mesh(ground, rules);
  for (std::uint32_t end = 0; end < 2 * features.links.size(); ++end) {
    if (mesh.start_of(Passage{end}).polygon == PolyRef::none) {
      faults.warning(
          features.links[end / 2].at,
          fmt::format("there is no walkable ground near this link's '{}', so nobody can take it",
                      end % 2 == 0 ? "from" : "to"));
    }
  }
  const WaypointGraph graph(features.waypoints, Query(mesh));
  for (const std::uint32_t node : graph.groundless_nodes()) {
    faults.warning(features.waypoints.nodes[node].at,
                   "there is no walkable ground near this waypoint");
  }
  for (const std::uint32_t edge : graph.closed_edges()) {
    faults.warning(
        features.waypoints.edges[edge].at,
        "this edge is not a straight walk, so nobody can take it; add a waypoint between");
  }
}

Obstacles obstacles_of(const Features& features) {
  Obstacles obstacles;
  for (const Fixture& fixture : features.fixtures) {
    if (!fixture.is_open) {
      (fixture.is_door ? obstacles.doors : obstacles.others).push_back(fixture.solid);
    }
  }
  return obstacles;
}

}  // namespace

Charted make_charts(const Map& map, const content::Location& map_at, const Features& features,
                    std::span<const Traveller> travellers, unsigned threads, Diagnostics& faults) {
  std::vector<std::shared_ptr<const Ground>> grounds(map.meshes.size());
  const auto ground_of = [&](std::size_t size) {
    return grounds[size] =
               grounds[size] ? grounds[size] : std::make_shared<const Ground>(map, size);
  };
  const auto waypoints = std::make_shared<const Waypoints>(features.waypoints);
  std::vector<ChartSpec> specs;
  Charted charted;
  for (const Traveller& traveller : travellers) {
    ChartSpec wanted{ground_of(choose_size(map, traveller, faults)),
                     rules_of(traveller, features, map)};
    auto spec = std::find_if(specs.begin(), specs.end(), [&](const ChartSpec& known) {
      return known.ground == wanted.ground && known.rules == wanted.rules;
    });
    if (spec == specs.end() && specs.size() == max_charts) {
      faults.error(traveller.at,
                   fmt::format("archetypes may have at most {} different pairs of a size and costs",
                               max_charts));
      return charted;
    }
    spec = spec == specs.end() ? specs.insert(spec, std::move(wanted)) : spec;
    spec->grid_cell_m =
        traveller.representation == Representation::grid
            ? features.grid_cell_m.value_or(map.level.cells ? map.level.cells->cell_m : 1)
            : spec->grid_cell_m;
    spec->waypoints =
        traveller.representation == Representation::waypoints ? waypoints : spec->waypoints;
    charted.charts.push_back(static_cast<ChartId>(spec - specs.begin()));
  }
  check_features(features, map, ground_of(0), faults);
  if (map.level.triangles.empty()) {
    faults.warning(map_at,
                   "this navmesh comes without its level, so sight is judged on the mesh: every "
                   "edge of it counts as a wall");
  }
  try {
    charted.atlas = std::make_shared<const Atlas>(specs, LineOfSight(map.level, ground_of(0)),
                                                  obstacles_of(features), threads);
  } catch (const InputError& error) {
    faults.error(map_at, error.what());
  }
  return charted;
}

}  // namespace throng::nav

#include "sim/spawn_areas.hpp"

#include <fmt/core.h>
#include "nav/atlas/locate.hpp"
#include "nav/mesh/query.hpp"

namespace throng::sim {
namespace {

/// How far a spawn that an obstacle covers looks on its own floor before it looks on others.
constexpr float same_floor_reach_m = 16;

/// All of the largest island, round a point of its largest polygon.
std::optional<SpawnArea> whole_map(const nav::Mesh& mesh) {
  const nav::Island island = mesh.largest_island();
  std::optional<SpawnArea> area;
  float largest = 0;
  for (const nav::PolyRef ref : mesh.ground()) {
    const nav::Polygon& polygon = mesh.polygon(ref);
    if (mesh.island(ref) == island && polygon.area() > largest) {
      largest = polygon.area();
      area = {{at_height(polygon.centre(), mesh.height(ref, polygon.centre())), ref},
              polygon.centre(),
              HUGE_VALF};
    }
  }
  return area;
}

void warn_of_idle_route(const Content& content, const Spawner& spawner, std::span<const Vec3> route,
                        content::Diagnostics& faults) {
  const Archetype& archetype = content.archetypes[raw(spawner.archetype)];
  if (route.empty() || !has_brain(archetype.kind)) {
    return;
  }
  const std::vector<mind::SquadKind>& kinds = content.library.squads;
  const mind::Brain& brain = content.library.brain_of(spawner.archetype);
  if (!brain.patrols && std::none_of(kinds.begin(), kinds.end(), [&](const mind::SquadKind& kind) {
        return kind.name == mind::kind_in(spawner.squad);
      })) {
    faults.warning(spawner.at,
                   fmt::format("the brain '{}' follows no route; use one that does, such "
                               "as 'patroller'",
                               brain.name));
  }
  const nav::Mesh& mesh = content.atlas->mesh(archetype.chart);
  for (const Vec3 point : route) {
    if (archetype.body.form == motion::Form::walker &&
        !nav::Query(mesh).nearest(point, nav::placement_reach)) {
      faults.warning(spawner.at, "on its route, " + explain_no_ground(mesh, point));
    }
  }
}

}  // namespace

std::optional<SpawnArea> find_spawn_area(const nav::Mesh& mesh, const nav::LineOfSight& sight,
                                         Vec3 point, float radius_m) {
  const nav::Reach reach{std::max(radius_m, nav::placement_reach.across_m + mesh.radius_m()),
                         nav::placement_reach.up_and_down_m};
  auto centre = nav::locate(mesh, sight, point, reach.across_m);
  centre = centre ? centre : nav::Query(mesh).nearest(point, reach);
  return centre ? std::optional(SpawnArea{*centre, flat(point), radius_m}) : std::nullopt;
}

std::string explain_no_ground(const nav::Mesh& mesh, Vec3 point, float search_m) {
  const Bounds& bounds = mesh.bounds();
  const auto nearest = nav::Query(mesh).nearest(point, {search_m, nav::anywhere.up_and_down_m});
  const std::string advice = nearest
                                 ? fmt::format("the nearest is at [{:.1f}, {:.1f}, {:.1f}]",
                                               nearest->point.x, nearest->point.y, nearest->point.z)
                                 : fmt::format("none is within {} m", search_m);
  return fmt::format(
      "there is no walkable ground near x {}, z {}; {}, the mesh spans x {:.1f} to {:.1f} and z "
      "{:.1f} to {:.1f}, and `throng bake --png` draws it",
      point.x, point.z, advice, bounds.low.x, bounds.high.x, bounds.low.z, bounds.high.z);
}

void place_spawners(Content& content, content::Diagnostics& faults) {
  for (std::size_t place = 0; place < content.spawners.size(); ++place) {
    Spawner& spawner = content.spawners[place];
    warn_of_idle_route(content, spawner, content.library.routes[place], faults);
    const nav::Mesh& mesh = content.atlas->mesh(content.archetypes[raw(spawner.archetype)].chart);
    if (spawner.point &&
        content.archetypes[raw(spawner.archetype)].body.form != motion::Form::walker) {
      spawner.area = airy_area(*spawner.point, spawner.area.radius_m);
      continue;
    }
    const auto area = spawner.point ? find_spawn_area(mesh, content.atlas->sight(), *spawner.point,
                                                      spawner.area.radius_m)
                                    : whole_map(mesh);
    if (!area) {
      faults.error(spawner.at,
                   explain_no_ground(mesh, spawner.point.value_or(Vec3{}), nav::anywhere.across_m));
      continue;
    }
    spawner.area = *area;
    const float room = mesh.area_of(mesh.island(area->ground.polygon));
    const float each = square(2 * content.archetypes[raw(spawner.archetype)].body.radius_m);
    if (spawner.count > 1 && static_cast<float>(spawner.count) * each > room) {
      faults.warning(
          spawner.at,
          fmt::format(
              "the ground here is an island of {:.0f} square metres, too small for {} of these",
              room, spawner.count));
    } else if (spawner.point && room < square(area->radius_m) / 2 &&
               mesh.island(area->ground.polygon) != mesh.largest_island()) {
      faults.warning(
          spawner.at,
          fmt::format("the ground here is an island of {:.0f} square metres, a small part of the "
                      "radius, and all will spawn on it; is it inside a building?",
                      room));
    }
  }
}

std::optional<SpawnArea> renew_spawn_area(const nav::Mesh& mesh, SpawnArea area) {
  if (area.ground.polygon == nav::PolyRef::none) {
    return area;
  }
  auto ground =
      nav::Query(mesh).nearest(area.ground.point, {same_floor_reach_m, nav::same_floor_m});
  ground = ground ? ground : nav::Query(mesh).nearest(area.ground.point, nav::anywhere);
  area.ground = ground.value_or(area.ground);
  return ground ? std::optional(area) : std::nullopt;
}

nav::Place pick_place(const nav::Mesh& mesh, const SpawnArea& area, RandomStream& random) {
  if (area.radius_m == 0) {
    return area.ground;
  }
  if (area.ground.polygon == nav::PolyRef::none) {
    const Vec3 point = area.ground.point + at_height(random.in_disc(area.radius_m), 0);
    return {is_valid_point(point) ? point : area.ground.point};
  }

  // Spawns all over the map use every floor; the others keep to the one that they were put on.
  const float y = area.radius_m == HUGE_VALF
                      ? random.between(mesh.bounds().low.y, mesh.bounds().high.y)
                      : area.ground.point.y;
  return nav::Query(mesh)
      .random_place(at_height(area.centre, y), area.radius_m, mesh.island(area.ground.polygon), 256,
                    random)
      .value_or(area.ground);
}

}  // namespace throng::sim

#include "nav/atlas/atlas.hpp"

#include "nav/graphs/grid.hpp"
#include "nav/graphs/waypoint_graph.hpp"
#include "nav/paths/hierarchy.hpp"

namespace throng::nav {
namespace {

std::vector<Solid> all_of(const Obstacles& obstacles) {
  std::vector<Solid> solids = obstacles.doors;
  for (Solid& door : solids) {
    door.bars_links = true;
  }
  solids.insert(solids.end(), obstacles.others.begin(), obstacles.others.end());
  return solids;
}

std::shared_ptr<const WaypointGraph> place(const std::shared_ptr<const Waypoints>& waypoints,
                                           const Mesh& mesh) {
  return waypoints ? std::make_shared<const WaypointGraph>(*waypoints, Query(mesh)) : nullptr;
}

}  // namespace

std::vector<Bounds> recut_parts(const Mesh& mesh) {
  std::vector<Bounds> parts;
  for (const Mesh::Change& change : mesh.changes()) {
    const Vec3 half = change.bounds.size() * 0.5F;
    Bounds part;
    mesh.baked().for_polygons_near(
        flat(change.bounds.low + half), std::max(half.x, half.z) + 1, [&](PolyRef ref) {
          if (const Bounds box = mesh.baked()[ref].polygon.box(); overlap(box, change.bounds)) {
            part.merge(box);
          }
        });
    if (!part.is_empty()) {
      parts.push_back(part);
    }
  }
  return parts;
}

Atlas::Atlas(std::span<const ChartSpec> specs, const LineOfSight& sight, const Obstacles& obstacles,
             unsigned threads)
    : sight_(sight.with(obstacles.doors, obstacles.others)) {
  for (const ChartSpec& spec : specs) {
    const auto mesh = std::make_shared<const Mesh>(spec.ground, spec.rules, all_of(obstacles));
    charts_.push_back(
        {mesh, std::make_shared<const Hierarchy>(mesh, nullptr, threads),
         spec.grid_cell_m > 0 ? std::make_shared<const Grid>(*mesh, spec.grid_cell_m) : nullptr,
         place(spec.waypoints, *mesh)});
    waypoints_.push_back(spec.waypoints);
  }
}

Atlas::Atlas(const Atlas& before, const Obstacles& obstacles)
    : waypoints_(before.waypoints_), sight_(before.sight_.with(obstacles.doors, obstacles.others)) {
  for (const Chart& old : before.charts_) {
    const auto mesh = std::make_shared<const Mesh>(*old.mesh, all_of(obstacles));
    const std::vector<Bounds> parts = old.grid ? recut_parts(*mesh) : std::vector<Bounds>();
    charts_.push_back(
        {mesh, std::make_shared<const Hierarchy>(mesh, old.hierarchy.get()),
         parts.empty() ? old.grid : std::make_shared<const Grid>(*old.grid, *mesh, parts),
         place(waypoints_[charts_.size()], *mesh)});
  }
}

}  // namespace throng::nav

#include "nav/paths/mesh_search.hpp"

#include "nav/mesh/query.hpp"

namespace throng::nav {
namespace {

/// The polygons that a search settles before it turns to the gates: alone, and shared.
constexpr std::uint32_t near_polygons = 256;
constexpr std::uint32_t shared_near_polygons = 1024;

Bounds box_of(std::span<const Place> places) {
  Bounds box;
  for (const Place& place : places) {
    box.include(place.point);
  }
  return box;
}

}  // namespace

void MeshSearch::aim_at(const Hierarchy& hierarchy, const Place& goal,
                        std::span<const Place> starts) {
  hierarchy_ = &hierarchy;
  goal_ = goal;
  is_shared_ = starts.size() > 1;
  has_wave_ = has_gates_ = false;
  work_ = 0;
  estimate_.reset(hierarchy.mesh(), box_of(starts));
}

std::uint32_t MeshSearch::work() const {
  return work_ + (has_wave_ ? wave_.work() : 0) + (has_gates_ ? gates_.work() : 0);
}

bool MeshSearch::go_straight(const Place& start, Corridor& corridor) {
  const Mesh& mesh = hierarchy_->mesh();
  const auto is_cheapest = [&](PolyRef polygon) { return mesh.cost(polygon) == mesh.least_cost(); };
  corridor.polygons.push_back(start.polygon);
  const float open = Query(mesh).walk(start, flat(goal_.point), [&](const Portal& portal) {
    corridor.polygons.push_back(portal.to);
    return is_cheapest(portal.to);
  });
  work_ += static_cast<std::uint32_t>(corridor.polygons.size());
  bool is_best =
      open >= 1 && corridor.polygons.back() == goal_.polygon && is_cheapest(start.polygon);
  if (is_best && !mesh.shortcuts().empty()) {
    own_estimate_.reset(mesh, box_of({&start, 1}));
    is_best = own_estimate_.to(flat(goal_.point)) >=
              mesh.least_cost() * distance(flat(start.point), flat(goal_.point));
  }
  if (!is_best) {
    corridor.clear();
  }
  return is_best;
}

bool MeshSearch::search_polygons(const Place& start, std::uint32_t limit, Corridor& corridor) {
  if (!has_wave_) {
    wave_.begin(hierarchy_->mesh(), goal_,
                {is_shared_ ? std::nullopt : std::optional(start), &estimate_});
    has_wave_ = true;
  }
  if (!wave_.settle(start.polygon, limit)) {
    return false;
  }
  const auto* label =
      is_shared_ ? &wave_.best_label_for(start, shared_near_polygons) : wave_.label(start.polygon);
  corridor.step_to(start.polygon);
  corridor.step_to(label->polygon);
  for (; label->towards != PolyRef::none; label = wave_.label(label->towards)) {
    if (label->passage != Passage::none) {
      corridor.hop_to(label->towards, label->passage);
    } else {
      corridor.polygons.push_back(label->towards);
    }
  }
  return true;
}

bool MeshSearch::search_gates(const Place& start, Corridor& corridor) {
  if (!has_gates_) {
    gates_.begin(*hierarchy_, goal_, estimate_);
    has_gates_ = true;
  }
  return gates_.find(start, corridor);
}

bool MeshSearch::find(const Place& start, Path& path) {
  const Mesh& mesh = hierarchy_->mesh();
  Corridor& corridor = path.corridor;
  corridor.clear();
  ++work_;
  if (!mesh.leads_to(mesh.island(start.polygon), mesh.island(goal_.polygon))) {
    return false;
  }
  if (go_straight(start, corridor)) {
    path.turns = {{start.point}, {goal_.point}};
    path.length_m = distance(start.point, goal_.point);
    return true;
  }
  const bool is_near = overlap(mesh.baked().reach_of(mesh.cluster_of(start.polygon)),
                               mesh.baked().reach_of(mesh.cluster_of(goal_.polygon)));
  // Within one room the best way may pass no gate at all.
  const std::uint32_t limit = mesh.room_of(start.polygon) == mesh.room_of(goal_.polygon)
                                  ? UINT32_MAX
                              : is_shared_ ? shared_near_polygons
                                           : near_polygons;
  const bool found =
      (is_near && search_polygons(start, limit, corridor)) || search_gates(start, corridor);
  work_ += 4 * static_cast<std::uint32_t>(corridor.polygons.size());
  return found && straightener_.finish(mesh, start, goal_, path);
}

}  // namespace throng::nav

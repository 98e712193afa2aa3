#include "sim/path_answer.hpp"

#include "motion/goals.hpp"
#include "nav/atlas/locate.hpp"
#include "nav/graphs/grid.hpp"
#include "nav/mesh/query.hpp"

namespace throng::sim {

std::optional<nav::Place> PathAnswerer::locate(Vec3 point) const {
  const nav::Query query(*chart_.mesh);
  const float any_height = nav::placement_reach.up_and_down_m;
  if (const auto& cells = probe_.cells) {
    // A point on the border of cells is in the one whose top left it is.
    const auto cell_of = [&](float metres) {
      return static_cast<int>(std::floor(metres / cells->cell_m + 1e-3F));
    };
    if (!cells->is_passable(cell_of(point.x), cell_of(point.z))) {
      return std::nullopt;
    }
    const Vec3 nudge = Vec3{1e-3F, 0, 1.5e-3F} * cells->cell_m;
    const auto inside = query.nearest(point + nudge, {0, any_height});
    if (inside) {
      return chart_.mesh->place_at(inside->polygon, flat(point));
    }
  }
  const float slack_m = motion::reach_slack_m + chart_.mesh->radius_m();
  const auto meant = nav::locate(*chart_.mesh, probe_.atlas->sight(), point, slack_m);
  // On a crate that is too small to have a mesh.
  return meant ? meant : query.nearest(point, {slack_m, motion::max_perch_height_m});
}

nav::Place PathAnswerer::centre_in_cell(const nav::Place& place) const {
  if (probe_.on != nav::Representation::grid ||
      !chart_.grid->is_open(chart_.grid->cell_of(place.point))) {
    return place;
  }
  const Vec3 centre = chart_.grid->centre_of(chart_.grid->cell_of(place.point));
  const auto there =
      nav::Query(*chart_.mesh).nearest(centre, {0.05F, 1}, chart_.mesh->island(place.polygon));
  const bool is_same_floor = std::abs(centre.y - place.point.y) < chart_.mesh->headroom_m();
  return there && is_same_floor ? nav::Place{centre, there->polygon} : place;
}

/// A waypoint's domain takes no notice of walls, so its first and last legs may bend.
bool PathAnswerer::walk_between_turns(nav::Path& path) {
  const std::vector<nav::Turn> turns = std::move(path.turns);
  const auto place_of = [&](const nav::Turn& turn) {
    return nav::Query(*chart_.mesh).nearest(turn.point, nav::anywhere).value();
  };
  path = {{turns.front()}};
  nav::Path leg;
  for (std::size_t index = 1; index < turns.size(); ++index) {
    if (finder_.find(chart_, nav::Representation::navmesh, place_of(turns[index - 1]),
                     place_of(turns[index]), leg) != nav::WayResult::found) {
      return false;
    }
    path.turns.pop_back();
    path.turns.insert(path.turns.end(), leg.turns.begin(), leg.turns.end());
    path.length_m += leg.length_m;
  }
  return true;
}

PathAnswer PathAnswerer::answer(Vec3 from, Vec3 to) {
  const nav::Mesh& mesh = *chart_.mesh;
  const std::optional<nav::Place> start = locate(from);
  std::optional<nav::Place> end = locate(to);
  if (!start || !end) {
    return {"off_mesh"};
  }
  // A head is over the point that was asked for, which may be beside the mesh or on a crate.
  const auto head = [](Vec3 point, const nav::Place& ground) {
    const bool is_perched =
        point.y > ground.point.y && point.y <= ground.point.y + motion::max_perch_height_m;
    return at_height(flat(point),
                     (is_perched ? point.y : ground.point.y) + nav::usual_eye_height_m);
  };
  PathAnswer answer{
      "complete", {}, probe_.atlas->sight().is_clear(head(from, *start), head(to, *end))};
  if (!mesh.leads_to(mesh.island(start->polygon), mesh.island(end->polygon)) ||
      flat(end->point) != flat(to) || to.y - end->point.y > nav::same_floor_m) {
    const auto goal = motion::find_goal(mesh, probe_.atlas->sight(), start->polygon, to);
    if (!goal || (goal->falls_short && !allows_partial_)) {
      return {"unreachable", {}, answer.sight};
    }
    end = goal->place;
    answer.status = goal->falls_short ? "partial" : "complete";
  }
  const nav::WayResult result =
      finder_.find(chart_, probe_.on, centre_in_cell(*start), centre_in_cell(*end), answer.path);
  if (result != nav::WayResult::found ||
      (probe_.on == nav::Representation::waypoints && !walk_between_turns(answer.path))) {
    return {result == nav::WayResult::off_graph ? "off_mesh" : "unreachable", {}, answer.sight};
  }
  return answer;
}

}  // namespace throng::sim

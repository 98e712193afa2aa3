#include "motion/legs.hpp"

#include <algorithm>

#include "nav/graphs/waypoint_graph.hpp"
#include "nav/mesh/query.hpp"

namespace throng::motion {
namespace {

/// A border that is nearer to an end, or bends the way less, is not worth a stop.
constexpr float least_border_leg_m = 1;
constexpr float least_border_bend_sine = 0.05F;

/// A turn of a graph lies on the mesh, but for rounding.
constexpr nav::Reach turn_reach{0.25F, 1};

bool is_link(const nav::Turn& turn) {
  return turn.passage != nav::Passage::none;
}

/// Puts the links of the plan's path before its stops.
void add_links(LegPlan& plan) {
  const std::size_t known = plan.stops.size();
  std::copy_if(plan.path.turns.begin(), plan.path.turns.end(), std::back_inserter(plan.stops),
               is_link);
  std::rotate(plan.stops.begin(), plan.stops.begin() + static_cast<std::ptrdiff_t>(known),
              plan.stops.end());
}

bool plan_to(const nav::Chart& chart, const nav::Place& end, nav::PathFinder& finder,
             LegPlan& plan) {
  plan.is_found = finder.find(chart, nav::Representation::navmesh, plan.from, end, plan.path) ==
                  nav::WayResult::found;
  plan.work += finder.work();
  if (plan.is_found) {
    add_links(plan);
  }
  return plan.is_found;
}

bool plan_to(const nav::Chart& chart, nav::Turn stop, nav::PathFinder& finder, LegPlan& plan) {
  const nav::Mesh& mesh = *chart.mesh;
  if (is_link(stop)) {
    return mesh.cost(stop.passage) != nav::banned &&
           plan_to(chart, mesh.start_of(stop.passage), finder, plan);
  }
  const auto place = nav::Query(mesh).nearest(stop.point, turn_reach);
  return place && plan_to(chart, *place, finder, plan);
}

/// Its links, and the borders between costs at which it bends.
void add_mesh_stops(LegPlan& plan) {
  const std::vector<nav::Turn>& turns = plan.path.turns;
  for (std::size_t index = 1; index + 1 < turns.size(); ++index) {
    const Vec3 point = turns[index].point;
    const Vec2 in = flat(point - turns[index - 1].point);
    const Vec2 out = flat(turns[index + 1].point - point);
    if (is_link(turns[index]) ||
        (turns[index].is_border &&
         std::abs(cross(in, out)) >= least_border_bend_sine * length(in) * length(out) &&
         std::min(distance(point, turns.front().point), distance(point, turns.back().point)) >
             least_border_leg_m)) {
      plan.stops.push_back(turns[index]);
    }
  }
}

/// The turns of a way on a graph. The stop that the walker was heading for comes first, unless the
/// way turns back there.
void add_graph_stops(const Walkers& walkers, LegPlan& plan) {
  const std::vector<nav::Turn>& turns = plan.path.turns;
  const Vec3 from = plan.from.point;
  const bool keeps_origin = plan.origin.point != from && walkers.leg_run_out[plan.row] > 0 &&
                            dot(turns[0].point - from, turns[1].point - from) > 0;
  plan.stops.assign(turns.begin() + (keeps_origin ? 0 : 1), turns.end() - 1);
  plan.length_m += distance(from, plan.origin.point);
}

bool stays_within(const Tether& tether, const nav::Path& path) {
  return !tether.holds(flat(path.turns.front().point)) ||
         std::all_of(path.turns.begin(), path.turns.end(), [&](const nav::Turn& turn) {
           return !is_link(turn) && tether.holds(flat(turn.point));
         });
}

}  // namespace

nav::Place origin_of(const nav::Mesh& mesh, const Walkers& walkers, const Routes& routes, Row row,
                     const nav::Place& from) {
  if (walkers.representation[row] != nav::Representation::waypoints || !walkers.has_route(row)) {
    return from;
  }
  return mesh.place_at(last_polygon(walkers, routes, row), walkers.route_end[row]);
}

bool plan_next_leg(const nav::Chart& chart, const Walkers& walkers, const Stops& stops,
                   nav::PathFinder& finder, LegPlan& plan) {
  const Row stop = walkers.first_stop[plan.row];
  plan.keeps_stops = stop == no_row ? plan_to(chart, goal_of(walkers, plan.row), finder, plan)
                                    : plan_to(chart, stops[stop], finder, plan);
  return plan.keeps_stops;
}

void plan_first_leg(const nav::Chart& chart, const Walkers& walkers, nav::WayResult result,
                    nav::PathFinder& finder, LegPlan& plan) {
  const nav::Place goal = goal_of(walkers, plan.row);
  const Tether tether = walkers.tether(plan.row);
  const nav::Representation on = walkers.representation[plan.row];
  // Waypoints that lead nowhere are the designer's will, unless something has closed an edge.
  const bool is_final =
      on == nav::Representation::navmesh ||
      (on == nav::Representation::waypoints && chart.waypoints->closed_edges().empty());
  if (result == nav::WayResult::found ? !stays_within(tether, plan.path)
                                      : result == nav::WayResult::unreachable && is_final) {
    return;
  }
  if (result == nav::WayResult::found) {
    plan.length_m = static_cast<float>(plan.path.length_m);
    if (on != nav::Representation::navmesh) {
      add_graph_stops(walkers, plan);
    } else if (add_mesh_stops(plan); plan.stops.empty() || is_link(plan.stops.front())) {
      plan.is_found = true;
      return;
    }
  }
  // One whom its graph fails goes by the navmesh.
  if (plan.stops.empty() || !plan_to(chart, plan.stops.front(), finder, plan)) {
    plan.stops.clear();
    plan.is_found = plan_to(chart, goal, finder, plan) && stays_within(tether, plan.path);
    plan.length_m = static_cast<float>(plan.path.length_m);
  }
}

}  // namespace throng::motion

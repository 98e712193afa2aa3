#include "motion/legs.hpp"

#include <algorithm>

#include "nav/mesh/query.hpp"

namespace throng::motion {
namespace {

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

bool stays_within(const Tether& tether, const nav::Path& path) {
  return !tether.holds(flat(path.turns.front().point)) ||
         std::all_of(path.turns.begin(), path.turns.end(), [&](const nav::Turn& turn) {
           return !is_link(turn) && tether.holds(flat(turn.point));
         });
}

}  // namespace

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
  const std::vector<nav::Turn>& turns = plan.path.turns;
  if (result == nav::WayResult::unreachable ||
      (result == nav::WayResult::found && !stays_within(tether, plan.path))) {
    return;
  }
  if (result == nav::WayResult::found) {
    plan.length_m = static_cast<float>(plan.path.length_m);
    if (!plan.path.corridor.polygons.empty()) {
      plan.is_found = true;
      add_links(plan);
      return;
    }
    plan.stops.assign(turns.begin() + 1, turns.end() - 1);
  }
  // One who is off its graph, or has no way onto it, goes by the navmesh.
  if (plan.stops.empty() || !plan_to(chart, plan.stops.front(), finder, plan)) {
    plan.stops.clear();
    plan.is_found = plan_to(chart, goal, finder, plan) && stays_within(tether, plan.path);
    plan.length_m = static_cast<float>(plan.path.length_m);
  }
}

}  // namespace throng::motion

/// Plans one walker's way as far as its next stop. It writes no state, so it runs in parallel.
#pragma once

#include <cstdint>
#include <vector>

#include "motion/routes.hpp"
#include "motion/stops.hpp"
#include "motion/walkers.hpp"
#include "nav/atlas/path_finder.hpp"

namespace throng::motion {

struct LegPlan {
  Row row = no_row;
  nav::Place from;
  /// Where the search for the whole way starts.
  nav::Place origin;
  bool is_found = false;
  /// Whether it leads to the first of the stops that the walker has, and does not replace them.
  bool keeps_stops = false;
  /// The leg's polygons are those before the corridor's first hop.
  nav::Path path;
  /// New stops. The leg ends at the first of these; with none, at the first kept one or the goal.
  std::vector<nav::Turn> stops;
  /// Of the whole way, unless it keeps its stops.
  float length_m = 0;
  /// The work that was its own, apart from that of a search that it may share.
  std::uint32_t work = 0;
};

inline nav::Place goal_of(const Walkers& walkers, Row row) {
  return {walkers.goal[row], walkers.goal_polygon[row]};
}

/// Usually where the walker stands. But one who is on a waypoint graph plans from where it is
/// heading: the edge that it is on may pass through the domain of a waypoint that leads it back.
nav::Place origin_of(const nav::Mesh& mesh, const Walkers& walkers, const Routes& routes, Row row,
                     const nav::Place& from);

/// Plans to the next of the walker's stops. False if that is out of reach.
bool plan_next_leg(const nav::Chart& chart, const Walkers& walkers, const Stops& stops,
                   nav::PathFinder& finder, LegPlan& plan);

/// Takes the result of a search for the whole way, whose path is in `plan`. `finder` is aimed anew.
void plan_first_leg(const nav::Chart& chart, const Walkers& walkers, nav::WayResult result,
                    nav::PathFinder& finder, LegPlan& plan);

}  // namespace throng::motion

#include "nav/graphs/waypoint_graph.hpp"

#include "nav/graphs/plane.hpp"

namespace throng::nav {

WaypointGraph::WaypointGraph(const Waypoints& waypoints, const Query& query)
    : mesh_(&query.mesh()) {
  std::vector<Domains::Site> sites;
  for (std::uint32_t node = 0; node < waypoints.nodes.size(); ++node) {
    const Waypoint& waypoint = waypoints.nodes[node];
    const std::optional<Place> place = query.nearest(waypoint.point, placement_reach);
    places_.push_back(place.value_or(Place{waypoint.point}));
    if (place) {
      sites.push_back({*place, waypoint.weight, node});
    } else {
      groundless_nodes_.push_back(node);
    }
  }
  domains_ = Domains(*mesh_, sites);
  open_edges(waypoints.edges);
}

void WaypointGraph::open_edges(std::span<const WaypointEdge> edges) {
  StraightWalk walk;
  std::vector<std::vector<Exit>> by_node(places_.size());
  for (std::uint32_t number = 0; number < edges.size(); ++number) {
    const WaypointEdge& edge = edges[number];
    const Place& from = places_[edge.from];
    const Place& to = places_[edge.to];
    if (from.polygon == PolyRef::none || to.polygon == PolyRef::none) {
      continue;
    }
    const std::optional<double> cost = walk.cost(*mesh_, from, to);
    if (!cost) {
      closed_edges_.push_back(number);
      continue;
    }
    by_node[edge.from].push_back({edge.to, *cost});
    if (!edge.one_way) {
      by_node[edge.to].push_back({edge.from, *cost});
    }
    if (*cost > 0) {
      const double per_metre = *cost / Offset::between(flat(from.point), flat(to.point)).length();
      least_cost_ = least_cost_ > 0 ? std::min(least_cost_, per_metre) : per_metre;
    }
  }
  exit_starts_.push_back(0);
  for (const std::vector<Exit>& each : by_node) {
    exits_.insert(exits_.end(), each.begin(), each.end());
    exit_starts_.push_back(static_cast<std::uint32_t>(exits_.size()));
  }
}

}  // namespace throng::nav

#include "nav/graphs/waypoint_search.hpp"

#include "nav/graphs/plane.hpp"

namespace throng::nav {

std::optional<std::uint32_t> WaypointSearch::node_of(const WaypointGraph& graph,
                                                     const Place& place) {
  std::uint32_t work = 0;
  return graph.domains().owner(graph.mesh(), place, walk_, work);
}

WayResult WaypointSearch::find(const WaypointGraph& graph, const Place& from, const Place& to,
                               Way& way) {
  const Mesh& mesh = graph.mesh();
  way.clear();
  way.work = 1;
  if (!mesh.is_ground(from.polygon) || !mesh.is_ground(to.polygon)) {
    return WayResult::off_graph;
  }
  if (mesh.island(from.polygon) != mesh.island(to.polygon)) {
    return WayResult::unreachable;
  }
  const std::optional<std::uint32_t> first = graph.domains().owner(mesh, from, walk_, way.work);
  const std::optional<std::uint32_t> last = graph.domains().owner(mesh, to, walk_, way.work);
  if (!first || !last || mesh.island(graph.place(*first).polygon) != mesh.island(from.polygon)) {
    return WayResult::off_graph;
  }
  if (!search(graph, *first, *last, way.work)) {
    return WayResult::unreachable;
  }
  way.points.push_back(to.point);
  for (std::uint32_t node = *last; node != *first; node = visits_[node].parent) {
    way.points.push_back(graph.place(node).point);
  }
  way.points.push_back(graph.place(*first).point);
  way.points.push_back(from.point);
  std::reverse(way.points.begin(), way.points.end());
  way.cost = visits_[*last].cost;
  add_leg(mesh, from, graph.place(*first), way);
  add_leg(mesh, to, graph.place(*last), way);
  return WayResult::found;
}

bool WaypointSearch::search(const WaypointGraph& graph, std::uint32_t first, std::uint32_t last,
                            std::uint32_t& work) {
  ++search_;
  visits_.resize(std::max(visits_.size(), graph.node_count()));
  open_.clear();
  const Vec2 goal = flat(graph.place(last).point);
  const auto offer = [&](std::uint32_t node, std::uint32_t parent, double cost) {
    Visit& visit = visits_[node];
    if (visit.reached != search_ || (visit.settled != search_ && cost < visit.cost)) {
      visit = {cost, parent, search_};
      const double ahead_m = Offset::between(flat(graph.place(node).point), goal).length();
      open_.push(OpenList::priority_of(cost + ahead_m * graph.least_cost()), 0, node);
    }
  };
  offer(first, first, 0);
  for (; !open_.empty(); ++work) {
    const std::uint32_t node = open_.pop();
    if (node == last) {
      return true;
    }
    if (visits_[node].settled != search_) {
      visits_[node].settled = search_;
      for (const WaypointGraph::Exit& exit : graph.exits(node)) {
        offer(exit.to, node, visits_[node].cost + exit.cost);
      }
    }
  }
  return false;
}

void WaypointSearch::add_leg(const Mesh& mesh, const Place& place, const Place& node, Way& way) {
  const double length_m = Offset::between(flat(place.point), flat(node.point)).length();
  way.cost += walk_.cost(mesh, place, node).value_or(length_m * mesh.cost(place.polygon));
  way.work += walk_.work();
}

}  // namespace throng::nav

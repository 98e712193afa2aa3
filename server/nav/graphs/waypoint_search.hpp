/// Cheapest ways over a waypoint graph, by A*.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "nav/graphs/open_list.hpp"
#include "nav/graphs/straight_walk.hpp"
#include "nav/graphs/way.hpp"
#include "nav/graphs/waypoint_graph.hpp"

namespace throng::nav {

/// Holds scratch space, so each thread has its own. It serves any graph.
class WaypointSearch {
 public:
  /// The node in whose domain `place` lies, as `Domains::owner` has it. Nothing if no node has
  /// ground.
  std::optional<std::uint32_t> node_of(const WaypointGraph& graph, const Place& place);

  /// The way is `from`, the nodes from its own to that of `to`, and `to`. Domains take no notice of
  /// walls, so the first and last legs may not be straight walks. It is `off_graph` if the places
  /// share an island that has no node.
  WayResult find(const WaypointGraph& graph, const Place& from, const Place& to, Way& way);

 private:
  /// Each mark is the number of the last search in which it held.
  struct Visit {
    double cost = 0;
    std::uint32_t parent = 0;
    std::uint64_t reached = 0;
    std::uint64_t settled = 0;
  };

  /// Whether `last` was reached. Adds to `work`.
  bool search(const WaypointGraph& graph, std::uint32_t first, std::uint32_t last,
              std::uint32_t& work);
  /// Adds the cost and work of going between a place and its node.
  void add_leg(const Mesh& mesh, const Place& place, const Place& node, Way& way);

  StraightWalk walk_;
  OpenList open_;
  std::vector<Visit> visits_;
  std::uint64_t search_ = 0;
};

}  // namespace throng::nav

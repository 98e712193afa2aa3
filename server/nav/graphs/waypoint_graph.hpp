/// A designer's waypoints as they stand on one mesh. It never changes, so threads and worlds share
/// it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "nav/graphs/domains.hpp"
#include "nav/graphs/waypoints.hpp"
#include "nav/mesh/query.hpp"

namespace throng::nav {

/// Nodes and edges have the numbers that they have in `Waypoints`.
class WaypointGraph {
 public:
  /// Puts each node on the nearest ground within `placement_reach`, and opens each edge that is a
  /// straight walk. It keeps the query's mesh, but neither argument.
  WaypointGraph(const Waypoints& waypoints, const Query& query);

  const Mesh& mesh() const { return *mesh_; }
  std::size_t node_count() const { return places_.size(); }
  /// Its polygon is none if it has no ground.
  const Place& place(std::uint32_t node) const { return places_[node]; }

  std::span<const std::uint32_t> groundless_nodes() const { return groundless_nodes_; }
  /// Those whose two nodes have ground, but cannot be walked between.
  std::span<const std::uint32_t> closed_edges() const { return closed_edges_; }

  /// An open edge, in one direction.
  struct Exit {
    std::uint32_t to;
    double cost;
  };

  std::span<const Exit> exits(std::uint32_t node) const {
    return {exits_.data() + exit_starts_[node], exits_.data() + exit_starts_[node + 1]};
  }

  /// No open edge costs less for each metre.
  double least_cost() const { return least_cost_; }
  const Domains& domains() const { return domains_; }

 private:
  void open_edges(std::span<const WaypointEdge> edges);

  const Mesh* mesh_;
  std::vector<Place> places_;
  std::vector<std::uint32_t> groundless_nodes_;
  std::vector<std::uint32_t> closed_edges_;
  std::vector<Exit> exits_;
  /// Each node's first exit, and then their total.
  std::vector<std::uint32_t> exit_starts_;
  double least_cost_ = 0;
  Domains domains_;
};

}  // namespace throng::nav

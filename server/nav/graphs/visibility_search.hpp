/// The shortest ways there are on a mesh, by A* over its points of visibility. Lengths are as seen
/// from above, and the ground's costs are ignored.
#pragma once

#include <cstdint>
#include <vector>

#include "nav/graphs/corner_graph.hpp"
#include "nav/graphs/open_list.hpp"
#include "nav/graphs/straight_walk.hpp"
#include "nav/graphs/way.hpp"

namespace throng::nav {

/// Holds scratch space and what it has learnt of the mesh, so each thread has its own for each
/// mesh. A way's work leaves out the learning, so the first searches of a region take longer than
/// their work says.
class VisibilitySearch {
 public:
  explicit VisibilitySearch(const Mesh& mesh) : mesh_(&mesh), graph_(mesh) {}

  /// `off_graph` if a place's polygon is not ground. The places may lie on walls and vertices,
  /// or a little outside their polygons.
  WayResult find(const Place& from, const Place& to, Way& way);

 private:
  static constexpr std::uint32_t start = UINT32_MAX;

  /// Each mark is the number of the last search in which it held.
  struct Visit {
    double length_m = 0;
    Vec2 came_from;
    std::uint32_t parent = start;
    std::uint64_t reached = 0;
    std::uint64_t settled = 0;
    std::uint64_t sees_goal = 0;
  };

  /// Makes room for the corners that the graph has met since the last call.
  void keep_up() { visits_.resize(graph_.corner_count()); }

  void offer(const CornerGraph::Edge& edge, std::uint32_t parent, Vec2 came_from, double so_far_m);
  /// Returns the work.
  std::uint32_t leave(std::uint32_t corner);
  void write_way(const Place& from, std::uint32_t last_corner, const Place& to, Way& way) const;

  const Mesh* mesh_;
  CornerGraph graph_;
  StraightWalk walk_;
  OpenList open_;
  std::vector<Visit> visits_;
  std::vector<std::uint32_t> seen_;
  std::uint64_t search_ = 0;
  /// Ties go to the earlier offer, since the corners' numbers depend on earlier searches.
  std::uint32_t offers_ = 0;
  Vec2 goal_;
};

}  // namespace throng::nav

/// What a search of a tile graph, a visibility graph or a waypoint graph gives.
#pragma once

#include <cstdint>
#include <vector>

#include "core/vec.hpp"

namespace throng::nav {

enum class WayResult : std::uint8_t {
  found,
  unreachable,
  /// The graph has no node for the start, or none for the end.
  off_graph,
};

struct Way {
  /// The start, each turn, and the end. Empty unless the way was found.
  std::vector<Vec3> points;
  /// Metres as seen from above, each times the cost of its ground.
  double cost = 0;
  /// Nodes and steps looked at, of about 50 ns each. Like the points, it follows from the question
  /// alone, never from what was asked before.
  std::uint32_t work = 0;

  void clear() {
    points.clear();
    cost = 0;
    work = 0;
  }
};

}  // namespace throng::nav

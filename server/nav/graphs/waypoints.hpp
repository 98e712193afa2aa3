/// Waypoints as a designer wrote them, before they meet a mesh:
///
///     waypoints:
///       gate: {at: [0, 0, 5], to: [well, keep], one_way_to: [ditch], weight: 1.5}
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "content/diagnostics.hpp"
#include "content/node.hpp"
#include "core/vec.hpp"

namespace throng::nav {

struct Waypoint {
  std::string name;
  Vec3 point;
  /// A position belongs to the waypoint with the least distance divided by weight.
  float weight = 1;
  content::Location at;
};

struct WaypointEdge {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  bool one_way = false;
  content::Location at;
};

/// Both in the order written. An edge that is written from both of its ends is here once.
struct Waypoints {
  std::vector<Waypoint> nodes;
  std::vector<WaypointEdge> edges;
};

/// `section` may be null.
Waypoints read_waypoints(const content::Node* section, content::Diagnostics& faults);

}  // namespace throng::nav

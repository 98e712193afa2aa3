/// The corners of the shortest line through a corridor of polygons.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/function_ref.hpp"
#include "core/vec.hpp"
#include "nav/mesh/mesh.hpp"

namespace throng::nav {

struct Corner {
  Vec2 point;
  /// The place in the corridor of the polygon that the line is in as it reaches the corner.
  std::size_t index = 0;
  /// The width of the portal that it is an end of: positive if the open side is to the left of the
  /// corner, negative if to the right, and 0 for the line's end.
  float opening_m = 0;
};

/// Calls `visit` with each corner after `from`, and last with `to`, until it returns false. Returns
/// false if the corridor is broken: if two polygons that it had to look at are not neighbours.
bool pull_string(const Mesh& mesh, std::span<const PolyRef> corridor, Vec2 from, Vec2 to,
                 FunctionRef<bool(const Corner&)> visit);

}  // namespace throng::nav

/// Whether a straight line can be walked on the mesh, and at what cost. The line may be of any
/// length, and may run along walls and through vertices, as lines between cells and corners do.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "nav/mesh/mesh.hpp"

namespace throng::nav {

/// Holds scratch space, so each thread has its own.
class StraightWalk {
 public:
  /// Nothing if a wall is in the way, or if the line ends on another floor than `to`. A `to` with
  /// no polygon is on whatever ground lies within half the headroom of its point.
  std::optional<double> cost(const Mesh& mesh, const Place& from, const Place& to);

  /// A place whose polygon really holds it. One that has strayed over a portal gets the polygon
  /// beyond, and one that has strayed over a wall is moved back.
  Place settle(const Mesh& mesh, const Place& place);

  /// The polygons that the last walk looked at.
  std::uint32_t work() const { return static_cast<std::uint32_t>(steps_.size()); }

 private:
  /// Where the line enters a polygon.
  struct Step {
    PolyRef polygon;
    double along_m;
    double cost;
  };

  bool has_entered(PolyRef polygon) const;

  std::vector<Step> steps_;
  /// Of the last walk that got there.
  PolyRef end_ = PolyRef::none;
};

}  // namespace throng::nav

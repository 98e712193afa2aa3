/// The vertices at which a mesh's portals end, and which of them a shortest way can bend round.
#pragma once

#include <optional>

#include "nav/graphs/plane.hpp"
#include "nav/mesh/mesh.hpp"

namespace throng::nav {

/// All the portals that end at a vertex name it alike, though their own ends differ by rounding.
/// Ground that merely touches, with no portal between, has a vertex on each side.
struct Vertex {
  Vec2 point;
  /// The last polygon anticlockwise before a wall; none if there is ground all round.
  PolyRef polygon = PolyRef::none;
};

/// `end` is `&Portal::left` or `&Portal::right`, and `portal` leads out of `polygon`.
Vertex vertex_at(const Mesh& mesh, PolyRef polygon, const Portal& portal, Vec2 Portal::*end);

/// Its tests give the benefit of any doubt, since a needless edge only costs time.
class WallCorner {
 public:
  /// Nothing unless the wall juts out at the vertex, or might.
  static std::optional<WallCorner> at(const Mesh& mesh, const Vertex& vertex);

  const Place& place() const { return place_; }
  Vec2 point() const { return flat(place_.point); }

  /// Whether a line from the corner to a point so far off just grazes the wall. One that does not
  /// would run into the wall if it went on through the corner, and is part of no shortest way.
  bool is_tangent(Offset to_point) const {
    const double doubt_m = 0.01 + 0.002 * to_point.rough_length();
    return ahead_.cross(to_point) <= doubt_m || to_point.cross(behind_) <= doubt_m;
  }

  /// Whether a way of these two legs bends round the wall, so that it could not be pulled shorter.
  bool is_taut(Offset arriving, Offset leaving) const {
    const double turn = arriving.cross(leaving);
    if (std::abs(turn) <= 0.01 * (arriving.rough_length() + leaving.rough_length())) {
      return true;
    }
    const Offset inside = into_wall_ * (turn > 0 ? 1 : -1);
    return arriving.cross(inside) >= -0.01 && leaving.cross(inside) >= -0.01;
  }

 private:
  Place place_;
  /// Unit vectors along the two walls, with ground anticlockwise from the first to the second, and
  /// between them. All are zero where the walls are too short or too odd to judge by.
  Offset ahead_;
  Offset behind_;
  Offset into_wall_;
};

}  // namespace throng::nav

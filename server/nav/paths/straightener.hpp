/// Makes a corridor taut. A search may pass on the long side of a vertex that no wall touches, such
/// as a corner of four tiles; this moves the corridor over such vertices until the line bends only
/// at walls and at dearer ground. Where the cost changes, it bends the line to spend less of it on
/// the dearer side.
#pragma once

#include <span>
#include <vector>

#include "nav/mesh/funnel.hpp"
#include "nav/mesh/mesh.hpp"
#include "nav/paths/path.hpp"

namespace throng::nav {

/// Holds only scratch space.
class Straightener {
 public:
  /// Improves the path's corridor, and sets its turns and length. False if the corridor is broken.
  bool finish(const Mesh& mesh, const Place& from, const Place& to, Path& path);

 private:
  /// A point of the line, and the place in the corridor of the polygon from which the line leaves
  /// it.
  struct Mark {
    Vec2 point;
    std::size_t index;
    /// Null for a corner, which does not move.
    const Portal* border;
  };

  bool add_walk(const Mesh& mesh, std::span<const PolyRef> polygons, Vec3 to, Path& path);
  void place_borders(const Mesh& mesh, Vec2 from);
  void add_leg(const Mesh& mesh, Vec3 to, Path& path);
  bool straighten(const Mesh& mesh, Vec2 from, Vec2 to);
  void pass_other_side(const Mesh& mesh, const Corner& corner, std::size_t& copied);

  Corridor source_;
  /// The stretch between two links that is being worked on, and its next version.
  Corridor leg_;
  Corridor better_;
  std::vector<Corner> corners_;
  std::vector<PolyRef> fan_;
  std::vector<Mark> marks_;
  std::vector<PolyRef> walk_;
};

}  // namespace throng::nav

/// Makes a corridor taut. A search may pass on the long side of a vertex that no wall touches, such
/// as a corner of four tiles; this moves the corridor over such vertices until the line bends only
/// at walls and at dearer ground.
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
  bool straighten(const Mesh& mesh, Vec2 from, Vec2 to);
  void pass_other_side(const Mesh& mesh, const Corner& corner, std::size_t& copied);

  Corridor source_;
  /// The stretch between two links that is being worked on, and its next version.
  Corridor leg_;
  Corridor better_;
  std::vector<Corner> corners_;
  std::vector<PolyRef> fan_;
};

}  // namespace throng::nav

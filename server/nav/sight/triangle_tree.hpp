/// Straight lines against a level's triangles, for sight. It never changes, so threads share it.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/vec.hpp"
#include "nav/levels/level.hpp"
#include "nav/sight/box_tree.hpp"
#include "nav/sight/sphere_sweep.hpp"

namespace throng::nav {

/// Both sides of a triangle block, and no line slips between two that share an edge or a corner. A
/// line is not blocked by a triangle that it only starts on, ends on, or lies in the plane of.
class TriangleTree {
 public:
  /// It copies what it needs: about 60 bytes for each triangle.
  explicit TriangleTree(const Level& level);

  /// Whether the level has no triangle with an area.
  bool empty() const { return nodes_.empty(); }

  bool blocks(Vec3 from, Vec3 to) const;
  /// For a sphere whose centre goes from `from` by `way`.
  std::optional<Hit> sweep(Vec3 from, Vec3 way, float radius_m) const;

 private:
  using Corners = std::array<Vec3, 3>;

  /// `visit(const Corners&)` returns the share of the way that is still of interest, or less than
  /// 0.
  template <typename Visit>
  void for_triangles_along(Vec3 from, Vec3 to, float margin_m, const Visit& visit) const;

  std::vector<BoxNode> nodes_;
  std::vector<Corners> triangles_;
};

}  // namespace throng::nav

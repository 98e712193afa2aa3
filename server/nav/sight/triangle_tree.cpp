#include "nav/sight/triangle_tree.hpp"

namespace throng::nav {
namespace {

using Exact = std::array<double, 3>;

Exact offset_of(Vec3 point, Vec3 origin) {
  return {double{point.x} - origin.x, double{point.y} - origin.y, double{point.z} - origin.z};
}

/// Twice the area long.
Exact normal_of(const std::array<Vec3, 3>& corners) {
  const Exact a = offset_of(corners[1], corners[0]);
  const Exact b = offset_of(corners[2], corners[0]);
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// With a margin that floats can hold anywhere, so that a line along a face of it counts as inside.
Bounds box_of(const std::array<Vec3, 3>& corners) {
  Bounds box;
  for (const Vec3 corner : corners) {
    const Vec3 margin = Vec3{std::abs(corner.x), std::abs(corner.y), std::abs(corner.z)} * 1e-6F +
                        Vec3{1e-4F, 1e-4F, 1e-4F};
    box.include(corner - margin);
    box.include(corner + margin);
  }
  return box;
}

class BoxProbe {
 public:
  BoxProbe(Vec3 from, Vec3 to, float margin_m = 0)
      : margin_m_(margin_m),
        from_{from.x, from.y, from.z},
        inverse_{invert(to.x - from.x), invert(to.y - from.y), invert(to.z - from.z)} {}

  /// A lane for each child, not 0 if the line is within its box before the share `limit`. Rounding
  /// errs only towards meeting it.
  auto meets(const BoxNode& node, float limit) const {
    BoxNode::Planes enters{};
    BoxNode::Planes leaves = enters + limit;
    const auto clip = [&](std::size_t axis) {
      const BoxNode::Slab& slab = node.slabs[axis];
      const bool rises = inverse_[axis] > 0;
      const float margin_m = rises ? margin_m_ : -margin_m_;
      const BoxNode::Planes near =
          (*(rises ? &slab.low : &slab.high) - (from_[axis] + margin_m)) * inverse_[axis];
      const BoxNode::Planes far =
          (*(rises ? &slab.high : &slab.low) - (from_[axis] - margin_m)) * inverse_[axis];
      enters = near > enters ? near : enters;
      leaves = far < leaves ? far : leaves;
    };
    clip(0);
    clip(1);
    clip(2);
    return enters <= leaves * 1.000001F;
  }

 private:
  /// Never infinite, as that times 0 is not a number.
  static float invert(float step) { return std::abs(step) > 1e-30F ? 1 / step : 1e30F; }

  float margin_m_;
  std::array<float, 3> from_;
  std::array<float, 3> inverse_;
};

/// The watertight test of Woop, Benthin and Wald: space is sheared until the line runs along an
/// axis. Two triangles then compute the very same products for an edge that they share.
class TriangleProbe {
 public:
  TriangleProbe(Vec3 from, Vec3 to) : from_(from) {
    const Exact step = offset_of(to, from);
    along_ = std::abs(step[0]) >= std::abs(step[2]) ? 0 : 2;
    along_ = std::abs(step[along_]) >= std::abs(step[1]) ? along_ : 1;
    first_ = (along_ + 1) % 3;
    second_ = (along_ + 2) % 3;
    shear_ = {step[first_] / step[along_], step[second_] / step[along_], step[along_]};
  }

  /// The share of the way at which the endless line meets the triangle, or 0 if it does not.
  double crossing(const std::array<Vec3, 3>& corners) const {
    const Exact a = sheared(corners[0]);
    const Exact b = sheared(corners[1]);
    const Exact c = sheared(corners[2]);
    const double u = b[0] * c[1] - b[1] * c[0];
    const double v = c[0] * a[1] - c[1] * a[0];
    const double w = a[0] * b[1] - a[1] * b[0];
    if ((std::min({u, v, w}) < 0) == (std::max({u, v, w}) > 0)) {
      return 0;
    }
    // Measured from one corner, so that a wall that is square to the line gives an exact answer.
    return (a[2] + (v * (b[2] - a[2]) + w * (c[2] - a[2])) / (u + v + w)) / shear_[2];
  }

 private:
  Exact sheared(Vec3 point) const {
    const Exact offset = offset_of(point, from_);
    return {offset[first_] - shear_[0] * offset[along_],
            offset[second_] - shear_[1] * offset[along_], offset[along_]};
  }

  Vec3 from_;
  std::size_t along_;
  std::size_t first_;
  std::size_t second_;
  Exact shear_;
};

/// A line that ends on a triangle may seem to cross it this much short of the end, by rounding.
constexpr double end_share = 1e-9;

}  // namespace

TriangleTree::TriangleTree(const Level& level) {
  const auto corners_of = [&](std::uint32_t index) {
    const Triangle& triangle = level.triangles[index];
    return Corners{level.vertices[triangle[0]], level.vertices[triangle[1]],
                   level.vertices[triangle[2]]};
  };
  std::vector<BoxedItem> items;
  items.reserve(level.triangles.size());
  for (std::uint32_t index = 0; index < level.triangles.size(); ++index) {
    if (const Corners corners = corners_of(index); normal_of(corners) != Exact{}) {
      items.push_back({box_of(corners), index});
    }
  }
  nodes_ = build_box_tree(items);
  triangles_.reserve(items.size());
  for (const BoxedItem& each : items) {
    triangles_.push_back(corners_of(each.item));
  }
}

template <typename Visit>
void TriangleTree::for_triangles_along(Vec3 from, Vec3 to, float margin_m,
                                       const Visit& visit) const {
  const BoxProbe boxes(from, to, margin_m);
  float limit = 1;
  std::array<BoxNode::Child, max_tree_depth * node_children> waiting;
  waiting[0] = {0, 0};
  for (std::size_t waiting_count = empty() ? 0 : 1; waiting_count > 0;) {
    const BoxNode::Child next = waiting[--waiting_count];
    if (next.count == 0) {
      const BoxNode& node = nodes_[next.first];
      const auto met = boxes.meets(node, limit);
      for (std::size_t child = 0; child < node_children; ++child) {
        waiting[waiting_count] = node.children[child];
        waiting_count += met[child] != 0 ? 1 : 0;
      }
    }
    for (std::uint32_t index = next.first; index < next.first + next.count; ++index) {
      if ((limit = visit(triangles_[index])) < 0) {
        return;
      }
    }
  }
}

bool TriangleTree::blocks(Vec3 from, Vec3 to) const {
  if (from == to || !std::isfinite(length_squared(to - from))) {
    return false;
  }
  const TriangleProbe probe(from, to);
  bool is_blocked = false;
  for_triangles_along(from, to, 0, [&](const Corners& triangle) {
    const double share = probe.crossing(triangle);
    is_blocked = share > end_share && share < 1 - end_share;
    return is_blocked ? -1 : static_cast<float>(1 - end_share);
  });
  return is_blocked;
}

std::optional<Hit> TriangleTree::sweep(Vec3 from, Vec3 way, float radius_m) const {
  std::optional<Hit> first;
  if (way != Vec3{} && std::isfinite(length_squared(way))) {
    // The margin also covers what the end loses in being rounded.
    for_triangles_along(from, from + way, radius_m + 0.02F, [&](const Corners& triangle) {
      first = earlier(first, sweep_to_triangle(from, way, radius_m, triangle));
      return first ? first->share : 1;
    });
  }
  return first;
}

}  // namespace throng::nav

#include "nav/graphs/straight_walk.hpp"

#include "nav/graphs/plane.hpp"

namespace throng::nav {
namespace {

struct Line {
  Vec2 start;
  Offset direction;
  double length_m;
  double slack_m;

  /// How far along the line it meets the portal, if it does.
  std::optional<double> meets(const Portal& portal) const {
    const Offset left = Offset::between(start, portal.left);
    const Offset right = Offset::between(start, portal.right);
    const double left_aside = direction.cross(left);
    const double right_aside = direction.cross(right);
    if (std::min(left_aside, right_aside) > slack_m ||
        std::max(left_aside, right_aside) < -slack_m) {
      return std::nullopt;
    }
    // Each end is drawn in along the portal until it is within the slack of the line.
    const auto drawn_in = [&](Offset end, double aside, Offset other, double other_aside) {
      const double excess = aside - std::clamp(aside, -slack_m, slack_m);
      return direction.dot(excess == 0 ? end
                                       : end + (other - end) * (excess / (aside - other_aside)));
    };
    const double one = drawn_in(left, left_aside, right, right_aside);
    const double other = drawn_in(right, right_aside, left, left_aside);
    if (std::max(one, other) < -slack_m || std::min(one, other) > length_m + slack_m) {
      return std::nullopt;
    }
    return (one + other) / 2;
  }
};

bool covers(const Polygon& polygon, Vec2 point, double slack_m) {
  bool over = polygon.contains(point);
  for (std::size_t edge = 0; edge < polygon.corner_count && !over; ++edge) {
    over = distance_to_segment(point, polygon.corners[edge],
                               polygon.corners[(edge + 1) % polygon.corner_count]) <= slack_m;
  }
  return over;
}

bool holds(const Mesh& mesh, PolyRef ref, Vec3 point, double slack_m) {
  return covers(mesh.polygon(ref), flat(point), slack_m) &&
         std::abs(mesh.height(ref, flat(point)) - point.y) <= mesh.headroom_m() / 2;
}

}  // namespace

// Polygons are convex, so any chain of portals that all touch the line covers the line. Following
// every such portal needs no choice of an exit where the line passes through a vertex.
std::optional<double> StraightWalk::cost(const Mesh& mesh, const Place& from, const Place& to) {
  const Offset whole = Offset::between(flat(from.point), flat(to.point));
  const double length_m = whole.length();
  const Line line{flat(from.point), length_m > 0 ? whole * (1 / length_m) : Offset{1, 0}, length_m,
                  std::max(rounding_m(flat(from.point)), rounding_m(flat(to.point)))};
  steps_.assign(1, {from.polygon, 0, 0});
  for (std::size_t next = 0; next < steps_.size(); ++next) {
    const Step step = steps_[next];
    const double per_metre = mesh.cost(step.polygon);
    if (to.polygon == PolyRef::none ? holds(mesh, step.polygon, to.point, line.slack_m)
                                    : step.polygon == to.polygon) {
      end_ = step.polygon;
      return step.cost + (length_m - step.along_m) * per_metre;
    }
    for (const Portal& portal : mesh.portals(step.polygon)) {
      if (const auto met_m = line.meets(portal); met_m && !has_entered(portal.to)) {
        const double along_m = std::clamp(*met_m, step.along_m, length_m);
        steps_.push_back({portal.to, along_m, step.cost + (along_m - step.along_m) * per_metre});
      }
    }
  }
  return std::nullopt;
}

Place StraightWalk::settle(const Mesh& mesh, const Place& place) {
  const Polygon& polygon = mesh.polygon(place.polygon);
  const Vec2 point = flat(place.point);
  if (covers(polygon, point, rounding_m(point) / 2)) {
    return place;
  }
  const Vec2 spot = polygon.nearest(point);
  const Place inside{at_height(spot, mesh.height(place.polygon, spot)), place.polygon};
  return cost(mesh, inside, {at_height(point, inside.point.y)}) ? Place{place.point, end_} : inside;
}

bool StraightWalk::has_entered(PolyRef polygon) const {
  return std::any_of(steps_.rbegin(), steps_.rend(),
                     [&](const Step& step) { return step.polygon == polygon; });
}

}  // namespace throng::nav

#include "nav/graphs/wall_corner.hpp"

#include <array>
#include <tuple>

namespace throng::nav {
namespace {

/// More polygons than this round one vertex means that rounding has tied the portals in a knot.
constexpr std::size_t max_fan = 64;

/// A shorter wall's direction is mostly rounding.
constexpr double least_wall_m = 0.05;

/// The sine of the bend within which a wall that seems straight, or to fall back, may really jut
/// out by enough rounding to hide one of its ends from the other.
constexpr double doubtful_bend = 0.01;

using End = Vec2 Portal::*;

End opposite(End end) {
  return end == &Portal::left ? &Portal::right : &Portal::left;
}

/// A portal is where two edges overlap, so it truly ends at a corner of one of its polygons.
Vec2 true_end(const Mesh& mesh, PolyRef from, const Portal& portal, End end) {
  Vec2 best = portal.*end;
  double best_m = HUGE_VAL;
  for (const PolyRef ref : {from, portal.to}) {
    for (const Vec2 corner : mesh.polygon(ref).corners) {
      if (corner == portal.*end) {
        return corner;
      }
      if (const double away_m = Offset::between(corner, portal.*end).length(); away_m < best_m) {
        best = corner;
        best_m = away_m;
      }
    }
  }
  return best;
}

/// One step round a vertex: anticlockwise by portals' left ends, or clockwise by their right ends.
struct FanStep {
  PolyRef to;
  Vec2 point;
  Vec2 far_end;
};

std::optional<FanStep> turn_from(const Mesh& mesh, PolyRef polygon, Vec2 point, End end) {
  std::optional<FanStep> best;
  double best_m = 2 * rounding_m(point);
  for (const Portal& portal : mesh.portals(polygon)) {
    const Vec2 near_end = true_end(mesh, polygon, portal, end);
    const double away_m = Offset::between(point, near_end).length();
    // The second test keeps a very short portal from being taken the wrong way round.
    if (away_m < best_m) {
      const Vec2 far_end = true_end(mesh, polygon, portal, opposite(end));
      if (away_m < Offset::between(point, far_end).length()) {
        best = FanStep{portal.to, near_end, far_end};
        best_m = away_m;
      }
    }
  }
  return best;
}

/// From `point` along the polygon's outline, forwards or backwards. Zero if that is in doubt.
Offset wall_direction(const Polygon& polygon, Vec2 point, bool forwards) {
  const double slack_m = 2 * rounding_m(point);
  Offset wall;
  for (std::size_t edge = 0; edge < polygon.corner_count; ++edge) {
    const Vec2 from = polygon.corners[edge];
    const Vec2 to = polygon.corners[(edge + 1) % polygon.corner_count];
    if (distance_to_segment(point, from, to) > slack_m) {
      continue;
    }
    const Offset along = Offset::between(point, forwards ? to : from);
    if (distance(from, to) < least_wall_m) {
      return {};
    }
    if (along.length() > slack_m) {
      if (along.length() < least_wall_m || wall.length() > 0) {
        return {};
      }
      wall = along;
    }
  }
  return wall;
}

}  // namespace

Vertex vertex_at(const Mesh& mesh, PolyRef polygon, const Portal& portal, End end) {
  Vertex last{true_end(mesh, polygon, portal, end), polygon};
  Vec2 least{HUGE_VALF, HUGE_VALF};
  for (std::size_t count = 0; count < max_fan; ++count) {
    const std::optional<FanStep> turn = turn_from(mesh, last.polygon, last.point, &Portal::left);
    if (!turn) {
      break;
    }
    last = {turn->point, turn->to};
    least = std::tie(last.point.x, last.point.z) < std::tie(least.x, least.z) ? last.point : least;
    if (last.polygon == polygon) {
      return {least, PolyRef::none};
    }
  }
  const std::optional<FanStep> back = turn_from(mesh, last.polygon, last.point, &Portal::right);
  return {back ? back->point : last.point, last.polygon};
}

std::optional<WallCorner> WallCorner::at(const Mesh& mesh, const Vertex& vertex) {
  if (vertex.polygon == PolyRef::none) {
    return std::nullopt;
  }
  const Offset behind = wall_direction(mesh.polygon(vertex.polygon), vertex.point, false);
  Vertex first = vertex;
  bool passes_half_turn = false;
  std::size_t count = 0;
  for (; count < max_fan; ++count) {
    const std::optional<FanStep> turn = turn_from(mesh, first.polygon, first.point, &Portal::right);
    if (!turn) {
      break;
    }
    passes_half_turn |= Offset::between(vertex.point, turn->far_end).cross(behind) < 0;
    first = {turn->point, turn->to};
  }
  const Offset ahead = wall_direction(mesh.polygon(first.polygon), vertex.point, true);

  WallCorner corner;
  corner.place_ = {at_height(vertex.point, mesh.height(vertex.polygon, vertex.point)),
                   vertex.polygon};
  const double bend = ahead.unit().cross(behind.unit());
  const bool opposed = ahead.dot(behind) < 0;
  const bool unknown = count == 0 || count == max_fan || ahead.length() * behind.length() == 0;
  // Between floors, the ground round a vertex can make a whole turn or more.
  const bool winds = bend > -doubtful_bend && (passes_half_turn || !opposed);
  if (!unknown && !passes_half_turn && bend > doubtful_bend) {
    return std::nullopt;
  }
  if (!unknown && !winds) {
    corner.ahead_ = ahead.unit();
    corner.behind_ = behind.unit();
    corner.into_wall_ =
        (corner.ahead_ + corner.behind_ + (corner.behind_ - corner.ahead_).to_left()).unit();
  }
  return corner;
}

}  // namespace throng::nav

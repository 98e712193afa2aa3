#include "nav/mesh/polygon.hpp"

#include "core/fetch.hpp"

namespace throng::nav {
namespace {

static_assert(sizeof(Polygon) == 64);

/// How far inside the outline `nearest` puts a point, so that rounding cannot leave it outside.
constexpr float inset_m = 0.02F;

/// A narrower portal is dropped.
constexpr float least_portal_m = 0.005F;

/// As a share of a facet's width.
constexpr float slight_miss = 0.002F;

/// A search asks for this many at once, or each of its steps would wait for memory.
constexpr std::size_t facets_fetched = 16;

struct Weights {
  float second;
  float third;

  /// Negative outside the facet.
  float least() const { return std::min({second, third, 1 - second - third}); }
};

Weights weigh(const Facet& facet, Vec2 point) {
  const Vec2 offset = point - flat(facet.corner);
  return {dot(offset, facet.to_second), dot(offset, facet.to_third)};
}

}  // namespace

bool narrow(Portal& portal, Vec2 right, Vec2 left, bool along_x) {
  const float Vec2::*axis = along_x ? &Vec2::x : &Vec2::z;
  const float leftwards = portal.left.*axis > portal.right.*axis ? 1 : -1;
  if ((right.*axis - portal.right.*axis) * leftwards > 0) {
    portal.right = right;
  }
  if ((left.*axis - portal.left.*axis) * leftwards < 0) {
    portal.left = left;
  }
  return (portal.left.*axis - portal.right.*axis) * leftwards > least_portal_m;
}

Vec2 Polygon::centre() const {
  Vec2 sum;
  for (std::size_t index = 1; index < corner_count; ++index) {
    sum = sum + (corners[index] - corners[0]);
  }
  return corners[0] + sum * (1.0F / static_cast<float>(corner_count));
}

float Polygon::area() const {
  float twice = 0;
  for (std::size_t index = 2; index < corner_count; ++index) {
    twice += cross(corners[index - 1] - corners[0], corners[index] - corners[0]);
  }
  return twice / 2;
}

Bounds Polygon::box() const {
  Bounds all;
  for (const Vec2 corner : corners) {
    all.include(at_height(corner, 0));
  }
  return all;
}

Vec2 Polygon::nearest_on_outline(Vec2 point) const {
  Vec2 best = corners[0];
  Vec2 from = corners[corner_count - 1];
  for (std::size_t index = 0; index < corner_count; from = corners[index++]) {
    const Vec2 candidate = nearest_on_segment(point, from, corners[index]);
    if (length_squared(candidate - point) < length_squared(best - point)) {
      best = candidate;
    }
  }
  return best;
}

Vec2 Polygon::nearest(Vec2 point) const {
  if (contains(point)) {
    return point;
  }
  const Vec2 edge = nearest_on_outline(point);
  return edge + clamp_length(centre() - edge, inset_m);
}

float Polygon::height(const Facet* facets, Vec2 point, std::uint8_t& facet) const {
  if (facet_count == 0) {
    return y;
  }
  facets += first_facet;
  facet = facet < facet_count ? facet : 0;
  Weights best = weigh(facets[facet], point);
  if (best.least() < 0) {
    fetch_bytes(facets, std::min<std::size_t>(facet_count, facets_fetched) * sizeof(Facet));
  }
  // It steps from facet to facet towards the point. Those of a file could lead in a circle.
  for (int steps = facet_count; steps > 0 && best.least() < 0; --steps) {
    const float least = best.least();
    const std::uint8_t next = facets[facet].beside[best.second == least  ? 1
                                                   : best.third == least ? 2
                                                                         : 0];
    if (next == no_facet) {
      break;
    }
    facet = next;
    best = weigh(facets[facet], point);
  }
  // A point on the outline may be in no facet, by rounding. The nearest miss then serves.
  for (std::uint8_t index = 0; index < facet_count && best.least() < -slight_miss; ++index) {
    const Weights weights = weigh(facets[index], point);
    if (weights.least() > best.least()) {
      best = weights;
      facet = index;
    }
  }
  const float second = std::clamp(best.second, 0.0F, 1.0F);
  const float third = std::clamp(best.third, 0.0F, 1 - second);
  return facets[facet].corner.y + second * facets[facet].second_rise +
         third * facets[facet].third_rise;
}

}  // namespace throng::nav

/// Where a line crosses a portal.
#pragma once

#include "nav/mesh/polygon.hpp"

namespace throng::nav {

/// `point` if it lies beyond the portal; else its mirror image there, which is as far from every
/// point of the portal.
inline Vec2 beyond(const Portal& portal, Vec2 point) {
  const Vec2 run = portal.left - portal.right;
  const float behind = cross(run, point - portal.right);
  return behind > 0 ? point - left_of(run) * (2 * behind / length_squared(run)) : point;
}

/// The point of the portal that is nearest to the line from `from` to `to`.
inline Vec2 crossing(const Portal& portal, Vec2 from, Vec2 to) {
  const float left = cross(to - from, portal.left - from);
  const float right = cross(to - from, portal.right - from);
  return left > right ? portal.right + (portal.left - portal.right) *
                                           std::clamp(right / (right - left), 0.0F, 1.0F)
                      : nearest_on_segment(from, portal.left, portal.right);
}

/// The cheapest point by which to pass between ground of two costs. The way bends there as light
/// does.
inline Vec2 cheapest_crossing(const Portal& portal, Vec2 from, float from_cost, Vec2 to,
                              float to_cost) {
  const Vec2 run = portal.left - portal.right;
  float share = 0.5F;
  for (int halvings = 2; halvings < 12; ++halvings) {
    const Vec2 point = portal.right + run * share;
    const float slope = from_cost * dot(point - from, run) / (distance(from, point) + 1e-4F) +
                        to_cost * dot(point - to, run) / (distance(to, point) + 1e-4F);
    share -= std::copysign(1 / static_cast<float>(1 << halvings), slope);
  }
  return portal.right + run * share;
}

}  // namespace throng::nav

/// Where a moving sphere first touches a shape. It is worked in doubles, from the sphere's start.
#pragma once

#include <array>
#include <optional>

#include "core/vec.hpp"

namespace throng::nav {

struct Hit {
  /// How much of the way lies before it, from 0 to 1.
  float share = 0;
  /// Of unit length, on the side that the line or the sphere came from.
  Vec3 normal;
};

// A sphere that starts in touch is stopped at once if it goes any deeper, and else is let go.

/// Against all that lies within `radius_m` of the segment. The centre starts at the origin.
std::optional<Hit> sweep_to_capsule(Vec3 way, Vec3 one_end, Vec3 other_end, float radius_m);

std::optional<Hit> sweep_to_triangle(Vec3 from, Vec3 way, float radius_m,
                                     const std::array<Vec3, 3>& corners);

inline std::optional<Hit> earlier(const std::optional<Hit>& one, const std::optional<Hit>& other) {
  return other && (!one || other->share < one->share) ? other : one;
}

}  // namespace throng::nav

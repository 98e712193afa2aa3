#include "nav/mesh/patch.hpp"

#include "core/trig.hpp"

namespace throng::nav {
namespace {

/// The tangent of 22.5 degrees: half the side of an octagon round a unit circle.
constexpr float octagon_half_side = 0.41421357F;

std::vector<Vec2> box_outline(const Solid& box, float margin_m) {
  const Vec2 ahead = direction_of(box.yaw);
  const Vec2 half{box.size.x / 2, box.size.z / 2};
  const float bevel_m = margin_m * octagon_half_side;
  std::vector<Vec2> outline;
  const auto add = [&](Vec2 signs, Vec2 margin) {
    outline.push_back(flat(box.position) + left_of(ahead) * (signs.x * (half.x + margin.x)) +
                      ahead * (signs.z * (half.z + margin.z)));
  };
  for (const Vec2 signs : {Vec2{-1, 1}, Vec2{1, 1}, Vec2{1, -1}, Vec2{-1, -1}}) {
    const bool side_first = signs.x != signs.z;
    if (margin_m < 0.1F) {
      add(signs, {margin_m, margin_m});
    } else {
      add(signs, side_first ? Vec2{margin_m, bevel_m} : Vec2{bevel_m, margin_m});
      add(signs, side_first ? Vec2{bevel_m, margin_m} : Vec2{margin_m, bevel_m});
    }
  }
  return outline;
}

std::vector<Vec2> cylinder_outline(const Solid& cylinder, float margin_m) {
  const float radius_m = cylinder.size.x / 2 + margin_m;
  // Up to a radius of 40 m, a corner is at most 0.2 m further out than the circle.
  const int sides = radius_m < 2.4F ? 8 : radius_m < 10 ? 16 : 32;
  const float turn = 360.0F / static_cast<float>(sides);
  std::vector<Vec2> outline(sides);
  for (int side = 0; side < sides; ++side) {
    outline[side] =
        flat(cylinder.position) +
        direction_of((static_cast<float>(side) + 0.5F) * turn) * (radius_m / cos_degrees(turn / 2));
  }
  return outline;
}

}  // namespace

Patch Patch::of(std::vector<Vec2> outline, float low_y, float high_y, float cost) {
  Patch patch{std::move(outline), {}, cost};
  for (const Vec2 corner : patch.outline) {
    patch.bounds.include(at_height(corner, low_y));
  }
  patch.bounds.high.y = high_y;
  return patch;
}

bool Patch::meets(Vec3 from, Vec3 to) const {
  float enters = 0;
  float leaves = 1;
  // Each is how far inside one face an end is.
  const auto clip = [&](float start, float end) {
    if (start < 0 && end < 0) {
      leaves = -1;
    } else if (start < 0) {
      enters = std::max(enters, start / (start - end));
    } else if (end < 0) {
      leaves = std::min(leaves, start / (start - end));
    }
  };
  clip(from.y - bounds.low.y, to.y - bounds.low.y);
  clip(bounds.high.y - from.y, bounds.high.y - to.y);
  Vec2 last = outline.back();
  for (const Vec2 corner : outline) {
    clip(cross(corner - last, flat(from) - last), cross(corner - last, flat(to) - last));
    last = corner;
  }
  return enters <= leaves;
}

Patch Patch::round(const Solid& solid, float margin_m, float cost) {
  return of(solid.kind == SolidKind::box ? box_outline(solid, margin_m)
                                         : cylinder_outline(solid, margin_m),
            solid.position.y, solid.position.y + solid.size.y, cost);
}

}  // namespace throng::nav

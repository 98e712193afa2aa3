/// Shapes that are laid on a mesh: the volumes of area types, obstacles and doors.
#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "core/vec.hpp"

namespace throng::nav {

/// The cost of ground that may not be entered.
constexpr float banned = HUGE_VALF;

/// The range of a solid's sides.
constexpr float least_solid_m = 0.02F;
constexpr float max_solid_m = 20000;
constexpr float usual_cylinder_height_m = 2;

enum class SolidKind : std::uint8_t { box, cylinder };

/// An upright box or cylinder.
struct Solid {
  SolidKind kind = SolidKind::box;
  /// The middle of its base.
  Vec3 position;
  /// Width, height and depth. The depth runs along its yaw. A cylinder is as deep as it is wide.
  Vec3 size;
  float yaw = 0;
  /// Whether it shuts the jumps and ladders that pass through it, as a door does.
  bool bars_links = false;

  bool operator==(const Solid&) const = default;

  /// Any fixed order will do: it makes a mesh depend on the set of its obstacles, and not on when
  /// each came.
  bool operator<(const Solid& other) const {
    const auto key = [](const Solid& solid) {
      return std::tie(solid.position.x, solid.position.y, solid.position.z, solid.size.x,
                      solid.size.y, solid.size.z, solid.yaw, solid.kind, solid.bars_links);
    };
    return key(*this) < key(other);
  }
};

/// False for NaN and infinity too.
inline bool is_valid(const Solid& solid) {
  const auto is_side = [](float side_m) {
    return side_m >= least_solid_m && side_m <= max_solid_m;
  };
  return solid.kind <= SolidKind::cylinder && is_valid_point(solid.position) &&
         is_side(solid.size.x) && is_side(solid.size.y) && is_side(solid.size.z) &&
         is_valid_coordinate(solid.yaw);
}

/// A convex prism, and what the ground inside it costs.
struct Patch {
  /// Anticlockwise from above.
  std::vector<Vec2> outline;
  Bounds bounds;
  float cost = banned;

  bool operator==(const Patch&) const = default;

  static Patch of(std::vector<Vec2> outline, float low_y, float high_y, float cost);

  /// It holds every point that is within `margin_m` of the solid.
  static Patch round(const Solid& solid, float margin_m, float cost);

  /// A body is in it if it stands on ground between these two heights. The slack at the top keeps
  /// a door that reaches the ceiling from cutting the floor above.
  float lowest_ground_y(float headroom_m) const { return bounds.low.y - 0.9F * headroom_m; }
  float highest_ground_y() const { return bounds.high.y - std::min(0.3F, bounds.size().y / 2); }

  /// Whether the segment passes through it.
  bool meets(Vec3 from, Vec3 to) const;
};

}  // namespace throng::nav

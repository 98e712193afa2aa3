#include "motion/contacts.hpp"

#include <span>

#include "core/trig.hpp"

namespace throng::motion {
namespace {

float bound_of(const Placed& placed) {
  return placed.body.circles.empty() ? placed.radius_m : placed.body.bound_m;
}

/// Calls `visit(Vec3 offset, float radius_m)`.
template <typename Visit>
void for_parts(const Placed& placed, const Visit& visit) {
  if (placed.body.circles.empty()) {
    visit(Vec3{}, placed.radius_m);
  }
  for (const Circle& circle : placed.body.circles) {
    visit(at_height(rotated(circle.offset, placed.yaw), 0), circle.radius_m);
  }
}

/// Half the length of the upright segment round which a part lies. Against a sphere, an upright
/// body has rounded ends; against another, it must not, or a shove would lift one of them.
float half_axis_m(const BodySpec& body, float radius_m, bool meets_upright) {
  return body.form != Form::walker
             ? 0
             : std::max(body.height_m / 2 - (meets_upright ? 0 : radius_m), 0.0F);
}

}  // namespace

std::optional<nav::Hit> first_contact(const Placed& mover, Vec3 way, const Placed& other,
                                      bool counts_overlap) {
  const Vec3 apart = other.middle - mover.middle;
  if (distance(nearest_on_segment(flat(apart), {}, flat(way)), flat(apart)) >
      bound_of(mover) + bound_of(other)) {
    return std::nullopt;
  }
  const bool are_upright = mover.body.form == Form::walker && other.body.form == Form::walker;
  std::optional<nav::Hit> first;
  for_parts(mover, [&](Vec3 own_offset, float own_m) {
    for_parts(other, [&](Vec3 their_offset, float their_m) {
      const Vec3 centre = apart + their_offset - own_offset;
      const Vec3 half{0,
                      half_axis_m(mover.body, own_m, are_upright) +
                          half_axis_m(other.body, their_m, are_upright),
                      0};
      const Vec3 nearest =
          at_height(flat(centre), std::clamp(0.0F, centre.y - half.y, centre.y + half.y));
      auto hit = nav::sweep_to_capsule(way, centre - half, centre + half, own_m + their_m);
      if (counts_overlap && length(nearest) < own_m + their_m) {
        hit = nav::Hit{0, unit_or(nearest * -1, {0, 1, 0})};
      }
      if (!are_upright || (hit && std::abs(hit->normal.y) < 1e-3F)) {
        first = nav::earlier(first, hit);
      }
    });
  });
  return first;
}

}  // namespace throng::motion

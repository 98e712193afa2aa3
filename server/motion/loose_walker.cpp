/// The part of LooseBody that keeps a walker to the mesh, or brings it back there.

#include "motion/forces.hpp"
#include "motion/loose_body.hpp"

namespace throng::motion {
namespace {

/// It is not left on a smaller island than this, such as the top of a wall, unless it came from it.
constexpr float least_landing_m2 = 12;
/// Past the mesh's edge, a drop of more than this is a ledge.
constexpr float least_ledge_m = 0.6F;

/// Of the side that the point lies on, pointing in. Of two at a corner, the one that `way` crosses.
Vec2 wall_normal(const nav::Polygon& polygon, Vec2 point, Vec2 way) {
  Vec2 normal = way * (-1 / length(way));
  float least_m = HUGE_VALF;
  Vec2 start = polygon.corners.back();
  for (const Vec2 end : polygon.corners) {
    const float away_m = distance(nearest_on_segment(point, start, end), point);
    if (cross(way, end - start) > 0 && away_m < least_m) {
      least_m = away_m;
      normal = left_of(end - start) * (1 / distance(start, end));
    }
    start = end;
  }
  return normal;
}

}  // namespace

bool LooseBody::is_overdue() const {
  return arena_.now.tick >= arena_.kinetics.force_until[row_] &&
         arena_.now.seconds_since(arena_.kinetics.since[row_]) > longest_tumble_s;
}

void LooseBody::recover() {
  velocity_ = {};
  entities_.stance.set(row_, Stance::afoot);
  job_.outcomes.recovered.push_back(row_);
  is_done_ = true;
}

bool LooseBody::land(nav::Reach reach) {
  const nav::Mesh& mesh = arena_.mesh_of(row_);
  const nav::Island home = mesh.island(arena_.walkers.polygon[row_]);
  const auto ground = nav::Query(mesh).nearest(position(), reach, [&](nav::PolyRef polygon) {
    return mesh.island(polygon) == home || mesh.area_of(mesh.island(polygon)) >= least_landing_m2;
  });
  if (!ground) {
    return false;
  }
  const Vec3 knee{0, std::max(to_sphere_.y, 0.5F), 0};
  const bool is_walled_off =
      arena_.atlas.sight().sweep(position() + knee, ground->point - position(), 0.01F).has_value();
  if (is_walled_off && reach.across_m != nav::anywhere.across_m) {
    return false;
  }
  entities_.position.set(row_, ground->point);
  arena_.walkers.polygon.set(row_, ground->polygon);
  entities_.stance.set(row_, Stance::sliding);
  is_done_ = true;
  return true;
}

/// The level's own triangles give it, as the mesh's heights are only as fine as its voxels.
Vec3 LooseBody::slope_under_feet() const {
  const auto floor =
      arena_.atlas.sight().sweep(position() + Vec3{0, 0.6F, 0}, {0, -1.5F, 0}, 0.01F);
  return floor && floor->normal.y > 0.3F ? floor->normal : Vec3{0, 1, 0};
}

void LooseBody::leave_ledge_or_rebound(Vec2 normal, float left_s) {
  const nav::LineOfSight& sight = arena_.atlas.sight();
  const Vec3 waist = position() + Vec3{0, 0.5F, 0};
  const Vec3 out = at_height(normal * -(arena_.mesh_of(row_).radius_m() + 1), 0);
  const float depth_m = waist.y - arena_.mesh_of(row_).bounds().low.y + 2;
  const auto floor = sight.sweep(waist + out, {0, -depth_m, 0}, 0.01F);
  if (floor && floor->share * depth_m > 0.5F + least_ledge_m && !sight.sweep(waist, out, 0.05F)) {
    // It must be able to get to the brink, or it would land where it is, again and again.
    const float reach_m = square(dot(flat(velocity_), normal)) /
                          (2 * body_.kinetic_friction * length(acceleration_) + 1e-6F);
    const bool is_driven =
        -dot(flat(acceleration_), normal) > body_.kinetic_friction * -acceleration_.y;
    if (is_driven || reach_m > length(out) - 0.5F) {
      arena_.walkers.anchor.set(row_, position());
      entities_.stance.set(row_, Stance::falling);
      velocity_.y = std::max(velocity_.y, std::min(length(acceleration_) * length(out) /
                                                       (2 * length(flat(velocity_)) + 1e-6F),
                                                   4.0F));
      return fly_free(left_s);
    }
  }
  if (-dot(flat(velocity_), normal) >= 1) {
    report(no_row, 0);
  }
  velocity_ = reflected(velocity_, at_height(normal, 0), body_.restitution);
}

void LooseBody::scrape_along_wall(const Slip& step) {
  const nav::Mesh& mesh = arena_.mesh_of(row_);
  const Vec2 from = flat(position());
  const Vec2 way = clamp_length(flat(step.way), 1);
  nav::Trail trail;
  const Vec2 end =
      nav::Query(mesh).slide({position(), arena_.walkers.polygon[row_]}, from + way, trail);
  entities_.position.update(row_, mesh.place_at(trail.last(), end).point);
  arena_.walkers.polygon.update(row_, trail.last());
  velocity_ = step.velocity * std::min(distance(from, end) / (length(way) + 1e-9F), 1.0F);
}

void LooseBody::slide_on_mesh() {
  const nav::Mesh& mesh = arena_.mesh_of(row_);
  const Vec3 start = position();
  const Vec3 normal = slope_under_feet();
  float left_s = arena_.now.step_s();
  if (dot(acceleration_, normal) > 0) {
    arena_.walkers.anchor.set(row_, start);
    entities_.stance.set(row_, Stance::falling);
    return fly_free(left_s);
  }
  bool is_held = false;
  bool has_met_wall = false;
  for (int contact = 0;
       contact < 4 && left_s > 0 && entities_.stance[row_] == Stance::sliding && !is_done_;
       ++contact) {
    const Slip step = slip(body_, velocity_, acceleration_, normal, left_s);
    is_held = step.is_held;
    const Vec2 way = clamp_length(flat(step.way), max_speed_mps * left_s);
    const std::optional<Meeting> met = first_body(at_height(way, 0), left_s);
    const float body_share = met ? met->hit.share : 1;
    const nav::Place from{position(), arena_.walkers.polygon[row_]};
    nav::PolyRef polygon = from.polygon;
    const float open = nav::Query(mesh).walk(from, flat(from.point) + way * body_share,
                                             [&](const nav::Portal& portal) {
                                               polygon = portal.to;
                                               return true;
                                             });
    const float share = open * body_share;
    const Vec2 end = mesh.polygon(polygon).nearest(flat(from.point) + way * share);
    entities_.position.update(row_, mesh.place_at(polygon, end).point);
    arena_.walkers.polygon.update(row_, polygon);
    velocity_ = velocity_ + (step.velocity - velocity_) * share;
    left_s *= 1 - share;
    if (open < 1 && way != Vec2{}) {
      has_met_wall = true;
      leave_ledge_or_rebound(wall_normal(mesh.polygon(polygon), end, way), left_s);
    } else if (met) {
      meet_body(*met);
    }
  }
  if (has_met_wall && left_s > 0 && entities_.stance[row_] == Stance::sliding && !is_done_) {
    scrape_along_wall(slip(body_, velocity_, acceleration_, normal, left_s));
  }
  const bool is_pinned =
      has_met_wall && length(velocity_) < 0.3F && force_per_kg(arena_, row_) == Vec3{};
  if (entities_.stance[row_] == Stance::sliding && (is_held || is_pinned || is_overdue())) {
    recover();
  }
}

}  // namespace throng::motion

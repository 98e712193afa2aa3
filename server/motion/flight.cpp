#include "motion/flight.hpp"

#include "motion/arrival.hpp"
#include "motion/steering.hpp"

namespace throng::motion {
namespace {

constexpr float gives_up_after_s = 10;

/// Returns where it ends, and takes out of `velocity` what went into the level.
Vec3 slide_along_level(const nav::LineOfSight& sight, Vec3 from, Vec3 way, float radius_m,
                       Vec3& velocity) {
  for (int surface = 0; surface < 3; ++surface) {
    const std::optional<nav::Hit> hit = sight.sweep(from, way, radius_m);
    if (!hit) {
      return from + way;
    }
    from = back_off(from, way, *hit);
    way = without(way * (1 - hit->share), hit->normal);
    velocity = dot(velocity, hit->normal) < 0 ? without(velocity, hit->normal) : velocity;
  }
  return from;
}

}  // namespace

Vec3 above_floor(const nav::LineOfSight& sight, Vec3 point, float radius_m) {
  const Vec3 top = point + Vec3{0, 0.3F, 0};
  const float reach_m = 0.3F + radius_m + 0.05F;
  const auto floor = sight.sweep(top, {0, -reach_m, 0}, 0.01F);
  // On a slope, a sphere touches before its lowest point does.
  return floor ? top + Vec3{0,
                            radius_m / std::max(floor->normal.y, 0.5F) + 0.04F -
                                floor->share * reach_m,
                            0}
               : point;
}

void guide_to_goal(const Arena& arena, Row row, Steers& steers) {
  Walkers& walkers = arena.walkers;
  const Vec3 here = arena.entities.position[row];
  const Vec3 offset = walkers.goal[row] - here;
  const float radius_m = arena.entities.radius[row];
  const float left_m = length(offset) - walkers.stop_distance[row];
  const bool brakes = walkers.form[row] == Form::flyer;
  const float step_s = arena.now.step_s();
  if (left_m <= arrival_tolerance_m(radius_m) + (brakes ? 0 : walkers.pace[row] * step_s) &&
      walkers.goal_speed[row] == 0) {
    end_move(walkers, row, Move::arrived);
    return;
  }
  const float gained_m =
      walkers.progress[row] + dot(velocity_of(arena.entities, row), unit_or(offset, {})) * step_s;
  const bool has_progressed = gained_m > 0.5F || left_m <= 0;
  walkers.progress.set(row, has_progressed ? 0 : std::max(gained_m, -1e6F));
  walkers.stall.set(row, has_progressed ? 0 : walkers.stall[row] + step_s);
  if (walkers.stall[row] > gives_up_after_s) {
    end_move(walkers, row, Move::stuck);
    return;
  }
  const float braking = braking_share * walkers.acceleration[row];
  const float room_m = std::max(left_m, 0.0F);
  const float speed_mps =
      brakes ? std::min(walkers.pace[row],
                        walkers.goal_speed[row] +
                            std::min(std::sqrt(2 * braking * room_m), room_m / step_s / 2))
             : walkers.pace[row];
  const Vec3 ahead = unit_or(offset, {});
  const auto wall =
      arena.atlas.sight().sweep(here, ahead * std::min(room_m, 1 + speed_mps), radius_m);
  Vec3 heading = ahead;
  if (wall) {
    // It goes up a wall, and along a roof.
    heading = std::abs(wall->normal.y) < 0.5F ? unit_or(ahead * wall->share + Vec3{0, 1, 0}, ahead)
                                              : unit_or(without(ahead, wall->normal), ahead);
  }
  steers.set(row, {Drive::eased, heading * speed_mps});
}

void fly(const Arena& arena, Row row, const Steer* steer, const Reaction& reaction) {
  Entities& entities = arena.entities;
  const float step_s = arena.now.step_s();
  const Steer wanted = steer != nullptr ? *steer : Steer{};
  Vec3 way = wanted.velocity * step_s;
  Vec3 velocity = wanted.end_velocity;
  if (wanted.drive != Drive::forced) {
    const float most =
        wanted.drive == Drive::eased ? arena.walkers.acceleration[row] * step_s : 1e6F;
    const float climb =
        entities.climb[row] + std::clamp(wanted.velocity.y - entities.climb[row], -most, most);
    way = at_height(reaction.stride, climb * step_s);
    velocity = at_height(reaction.velocity, climb) + (wanted.end_velocity - wanted.velocity);
  }
  const Vec3 from = entities.position[row];
  const Vec3 whole = way;
  if (const Tether tether = arena.walkers.tether(row); tether.holds(flat(from))) {
    const Vec2 inside = clamp_length(flat(from + way) - tether.centre, 0.999F * tether.radius_m);
    way = tether.holds(flat(from + way)) ? way
                                         : at_height(tether.centre + inside - flat(from), way.y);
  }
  Vec3 to = way == Vec3{}
                ? from
                : slide_along_level(arena.atlas.sight(), from, way, entities.radius[row], velocity);
  to = is_valid_point(to) ? to : from;
  entities.position.update(row, to);
  set_velocity(entities, row, velocity);
  entities.stance.update(row, wanted.stance == Stance::afoot ? Stance::flying : wanted.stance);
  face_as_steered(entities, row, wanted, step_s);
  const bool is_thwarted = dot(to - from, whole) < 0.75F * length_squared(whole) - 1e-6F;
  arena.kinetics.thwarted.update(row, is_thwarted ? arena.kinetics.thwarted[row] + step_s : 0);
}

}  // namespace throng::motion

#include "motion/leaps.hpp"
#include "motion/forces.hpp"

namespace throng::motion {

Arc arc_of_height(Vec3 from, Vec3 to, float height_m, float gravity_mps2) {
  const auto fall_s = [&](float y) {
    return std::sqrt(2 * (std::max(from.y, to.y) - y + height_m) / gravity_mps2);
  };
  return {from, to, fall_s(from.y) + fall_s(to.y), gravity_mps2};
}

std::optional<Arc> arc_of_angle(Vec3 from, Vec3 to, float degrees, float gravity_mps2) {
  const Vec2 slope = direction_of(degrees);
  const float drop_m = distance(flat(from), flat(to)) * slope.x / slope.z - (to.y - from.y);
  return drop_m > 1e-3F
             ? std::optional(Arc{from, to, std::sqrt(2 * drop_m / gravity_mps2), gravity_mps2})
             : std::nullopt;
}

Vec3 throw_at(Vec3 offset, float speed_mps, float gravity_mps2) {
  const float across_m = length(flat(offset));
  if (gravity_mps2 == 0 || across_m < 1e-3F) {
    return unit_or(offset, {0, 1, 0}) * speed_mps;
  }
  const double squared = square(speed_mps);
  const double pull = gravity_mps2;
  const double spare =
      squared * squared - pull * (pull * square(across_m) + 2 * offset.y * squared);
  const auto rise_m =
      spare < 0 ? across_m : static_cast<float>((squared - std::sqrt(spare)) / pull);
  return unit_or(at_height(flat(offset), rise_m), {}) * speed_mps;
}

bool is_arc_clear(const Arc& arc, float rise_m, const nav::LineOfSight& sight) {
  constexpr int chords = 16;
  Vec3 last = arc.from + Vec3{0, rise_m, 0};
  for (int chord = 1; chord <= chords; ++chord) {
    const Vec3 next =
        arc.point_at(arc.seconds * static_cast<float>(chord) / chords) + Vec3{0, rise_m, 0};
    if (!is_valid_point(next) || sight.sweep(last, next - last, 0.05F)) {
      return false;
    }
    last = next;
  }
  return true;
}

void begin_leap(const Arena& arena, Row row, const Steer& steer) {
  arena.entities.stance.set(row, Stance::leaping);
  arena.walkers.link_start.set(row, arena.entities.position[row]);
  arena.walkers.anchor.set(row, steer.landing.point);
  arena.walkers.polygon.set(row, steer.landing.polygon);
  end_move(arena.walkers, row);
  arena.kinetics.since.set(row, Tick{raw(arena.now.tick) - 1});
  arena.kinetics.airtime.set(row, steer.airtime_s);
}

void continue_leap(const Arena& arena, Row row) {
  const Arc arc{arena.walkers.link_start[row], arena.walkers.anchor[row],
                arena.kinetics.airtime[row], leaping_gravity(arena.physics)};
  const float time_s = arena.now.seconds_since(arena.kinetics.since[row]);
  const bool has_landed = time_s >= arc.seconds || !is_valid_point(arc.point_at(time_s));
  const Vec3 from = arena.entities.position[row];
  // A door may have shut since it left.
  if (arena.atlas.sight().sweep(from + Vec3{0, leap_knee_m, 0},
                                (has_landed ? arc.to : arc.point_at(time_s)) - from, 0.01F)) {
    set_velocity(arena.entities, row, arc.velocity_at(time_s - arena.now.step_s()));
    knock_loose(arena, row, Stance::falling);
    return;
  }
  arena.entities.position.set(row, has_landed ? arc.to : arc.point_at(time_s));
  set_velocity(arena.entities, row, has_landed ? Vec3{} : arc.velocity_at(time_s));
  face_as_steered(arena.entities, row, {}, arena.now.step_s());
  if (has_landed) {
    arena.entities.stance.set(row, Stance::afoot);
  }
}

}  // namespace throng::motion

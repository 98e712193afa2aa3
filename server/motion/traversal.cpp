#include "motion/traversal.hpp"

#include "core/trig.hpp"

namespace throng::motion {
namespace {

/// A parabola that peaks a little above its higher end.
Vec3 jump_point(Vec3 from, Vec3 to, float share) {
  const float peak_y = std::max(from.y, to.y) + 0.3F + 0.15F * distance(flat(from), flat(to));
  const float rise = std::sqrt(peak_y - from.y);
  const float fall = std::sqrt(peak_y - to.y);
  return at_height(flat(from + (to - from) * share), peak_y - square(rise - share * (rise + fall)));
}

/// It climbs at the foot of the ladder, and steps across at its head.
Vec3 ladder_point(Vec3 from, Vec3 to, float share) {
  const Vec3 head = from.y < to.y ? at_height(flat(from), to.y) : at_height(flat(to), from.y);
  const float first_m = distance(from, head);
  const float second_m = distance(head, to);
  const float along_m = share * (first_m + second_m);
  return along_m < first_m ? from + (head - from) * (along_m / first_m)
                           : head + (to - head) * ((along_m - first_m) / (second_m + 1e-6F));
}

}  // namespace

void begin_traversal(Entities& entities, Walkers& walkers, Row row, const nav::Mesh& mesh,
                     const Moment& now) {
  const nav::Link& link = mesh.link(walkers.leg_passage[row]);
  const nav::Place& end = mesh.end_of(walkers.leg_passage[row]);
  const Vec2 way = flat(end.point - entities.position[row]);
  entities.link.set(row, link.kind);
  entities.link_end.set(row, end.point);
  entities.link_ends_at.set(row, std::max(now.after(link.duration_s), now.tick + 1));
  entities.velocity.set(row, {});
  if (link.kind != LinkKind::teleport && way != Vec2{}) {
    entities.yaw.set(row, yaw_of(way));
  }
  walkers.link_start.set(row, entities.position[row]);
  walkers.link_began_at.set(row, now.tick);
  walkers.polygon.set(row, end.polygon);
  walkers.corridor_end.set(row, 0);
  walkers.stall.update(row, 0);
  walkers.shove.update(row, 0);
  walkers.blocker.update(row, Blocker::none);
  request_next_leg(walkers, row);
}

void continue_traversal(Entities& entities, Walkers& walkers, Row row, const Moment& now) {
  const LinkKind kind = entities.link[row];
  const Vec3 from = walkers.link_start[row];
  const Vec3 to = entities.link_end[row];
  if (now.tick >= entities.link_ends_at[row]) {
    entities.position.set(row, to);
    entities.velocity.set(row, kind == LinkKind::jump
                                   ? clamp_length(entities.velocity[row], walkers.pace[row] / 2)
                                   : Vec2{});
    entities.link.set(row, LinkKind::none);
    entities.link_end.set(row, {});
    entities.link_ends_at.set(row, {});
  } else if (kind != LinkKind::teleport) {
    const float share = static_cast<float>(now.tick - walkers.link_began_at[row]) /
                        static_cast<float>(entities.link_ends_at[row] - walkers.link_began_at[row]);
    const Vec3 point =
        kind == LinkKind::jump ? jump_point(from, to, share) : ladder_point(from, to, share);
    entities.velocity.set(
        row,
        clamp_length(flat(point - entities.position[row]) * (1 / now.step_s()), max_speed_mps));
    entities.position.set(row, point);
  }
}

}  // namespace throng::motion

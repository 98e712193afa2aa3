#include "motion/stride.hpp"

#include "core/trig.hpp"
#include "motion/arrival.hpp"
#include "motion/following.hpp"
#include "motion/steering.hpp"

namespace throng::motion {
namespace {

constexpr float turn_rate_degrees_per_s = 540;
/// Gaining this much counts as progress, or half a second's walk if that is less.
constexpr float progress_m = 0.5F;
/// A push of less does not move one who stands, so that a packed crowd stops and does not creep.
constexpr float least_push_m = 0.0015F;
constexpr float replan_after_s = 3;
constexpr float stuck_after_s = 10;
/// Past `replan_after_s`, waiting behind others who are on the move counts for this share.
constexpr float queueing_share = 0.05F;
/// One who has not got round standing bodies by now tries shouldering through them, for this long
/// at a time.
constexpr float shove_after_s = 1.5F;
constexpr float shove_s = 1.5F;

class Strider {
 public:
  explicit Strider(const StrideJob& job)
      : job_(job),
        entities_(job.entities),
        walkers_(job.walkers),
        mesh_(job.query.mesh()),
        step_s_(job.now.step_s()),
        often_(job.now, 0.2F),
        seldom_(job.now, 2) {}

  void take(Row row) {
    const Reaction& reaction = job_.reactions[row];
    const bool walking = walkers_.has_route(row);
    if (!walking && length_squared(reaction.stride) < square(least_push_m) &&
        entities_.velocity[row] == Vec2{}) {
      return;
    }
    const Vec2 from = flat(entities_.position[row]);
    const Outcome outcome = move_to(row, from + reaction.stride);
    const Vec2 stride = flat(entities_.position[row]) - from;
    entities_.velocity.set(
        row, outcome.hindered ? clamp_length(stride * (1 / step_s_), length(reaction.velocity))
                              : reaction.velocity);
    if (walking) {
      turn_towards(row, reaction.facing);
      // By distance and not by heading, which would count circling the corner as a gain.
      const Vec2 to_corner = walkers_.corner[row] - from;
      const float gained_m = length(to_corner) - length(to_corner - stride);
      keep_course(row, outcome);
      judge(row, gained_m, outcome.hindered);
    }
  }

 private:
  struct Outcome {
    /// By a wall or the tether.
    bool hindered = false;
    bool changed_polygon = false;
  };

  Outcome move_to(Row row, Vec2 to) {
    const nav::Place from{entities_.position[row], walkers_.polygon[row]};
    const Tether tether = walkers_.tether(row);
    const bool tethered = tether.holds(flat(from.point));
    Outcome outcome;
    if (tethered && !tether.holds(to)) {
      to = tether.centre + clamp_length(to - tether.centre, 0.999F * tether.radius_m);
      outcome.hindered = true;
    }
    const nav::Polygon* polygon = &mesh_.polygon(from.polygon);
    if (outcome.hindered || !polygon->contains(to)) {
      nav::Trail trail;
      const Vec2 end = cross_portal(from, to, trail) ? to : slide(from, to, trail);
      if (tethered && !tether.holds(end)) {
        return {true, false};
      }
      outcome = {outcome.hindered || end != to, trail.count > 1};
      to = end;
      if (outcome.changed_polygon) {
        walkers_.polygon.set(row, trail.last());
        polygon = &mesh_.polygon(trail.last());
        if (walkers_.has_route(row)) {
          follow_trail(walkers_, job_.routes, row, trail);
        }
      }
    }
    std::uint8_t facet = walkers_.facet[row];
    entities_.position.set(row, at_height(to, mesh_.height(*polygon, to, facet)));
    walkers_.facet.update(row, facet);
    return outcome;
  }

  /// The common way to leave a polygon, which needs none of Detour's data: straight into the next.
  bool cross_portal(const nav::Place& from, Vec2 to, nav::Trail& trail) const {
    const Vec2 start = flat(from.point);
    for (const nav::Portal& portal : mesh_.portals(from.polygon)) {
      if (cross(to - start, portal.left - start) > 0 &&
          cross(to - start, portal.right - start) < 0 && mesh_.polygon(portal.to).contains(to)) {
        trail.polygons[0] = from.polygon;
        trail.polygons[1] = portal.to;
        trail.count = 2;
        return true;
      }
    }
    return false;
  }

  /// Round a corner, the nearest point of a wall can be further off than the stride was long.
  Vec2 slide(const nav::Place& from, Vec2 to, nav::Trail& trail) const {
    const Vec2 start = flat(from.point);
    const Vec2 end = job_.query.slide(from, to, trail);
    const float stride_m = distance(start, to);
    return distance(start, end) <= stride_m
               ? end
               : job_.query.slide(from, start + clamp_length(end - start, 0.9F * stride_m), trail);
  }

  void turn_towards(Row row, float facing) {
    if (facing != no_facing) {
      const float yaw = entities_.yaw[row];
      const float most = turn_rate_degrees_per_s * step_s_;
      entities_.yaw.set(row,
                        wrap_degrees(yaw + std::clamp(wrap_degrees(facing - yaw), -most, most)));
    }
  }

  /// Inside one polygon the corner seldom changes, so it is looked for again only when it may have.
  void keep_course(Row row, Outcome outcome) {
    const Vec3 position = entities_.position[row];
    const bool at_turn = walkers_.run_out[row] > 0 && often_.is_due(row) &&
                         length_squared(walkers_.corner[row] - flat(position)) < square(2.0F);
    // Advancing along the last leg changes nothing; straying from it rewinds the corridor to 0.
    const bool rerouted =
        outcome.changed_polygon && (walkers_.run_out[row] > 0 || walkers_.corridor_at[row] == 0);
    if (walkers_.has_route(row) &&
        (outcome.hindered || rerouted || at_turn || seldom_.is_due(row))) {
      aim(walkers_, job_.routes, row, position, entities_.radius[row], job_.query,
          Shortcut::at_new_corner);
    }
  }

  void judge(Row row, float gained_m, bool hindered) {
    const Reaction& reaction = job_.reactions[row];
    // In a jam, who is in the way changes from step to step; the walker is still in the queue.
    const bool jammed = walkers_.blocker[row] == Blocker::mover && walkers_.stall[row] > 1;
    const Blocker mover = reaction.movers > 0 || jammed ? Blocker::mover : Blocker::none;
    const Blocker blocker = reaction.standers > 0 ? Blocker::stander : mover;
    walkers_.blocker.set(row, blocker);
    if (!walkers_.has_route(row) || walkers_.request[row] != Request::none) {
      return;
    }
    if (is_at_route_end(row)) {
      if (walkers_.route_end[row] == flat(walkers_.goal[row])) {
        end_move(walkers_, row, Move::arrived);
      } else {
        request_route(walkers_, row);
      }
    } else if (blocker != Blocker::none && often_.is_due(row) && is_in_crowd_at_goal(row)) {
      end_move(walkers_, row, Move::arrived);
    } else {
      track_progress(row, gained_m, hindered);
    }
  }

  /// Near enough, and slow enough to stop without sliding out again.
  bool is_at_route_end(Row row) const {
    if (walkers_.run_out[row] > 0 || walkers_.goal_speed[row] > 0) {
      return false;
    }
    const float tolerance = arrival_tolerance_m(entities_.radius[row]);
    const float within = tolerance + walkers_.stop_distance[row];
    return length_squared(walkers_.corner[row] - flat(entities_.position[row])) <= square(within) &&
           length_squared(entities_.velocity[row]) <= 4 * walkers_.acceleration[row] * within;
  }

  bool is_in_crowd_at_goal(Row row) const {
    const float stall_s = walkers_.stall[row];
    // Among others on the move, it goes on for as long as it gets nearer.
    if (walkers_.goal_speed[row] > 0 ||
        (walkers_.blocker[row] == Blocker::mover && stall_s < go_round_after_s)) {
      return false;
    }
    // While it can still run round the crowd's edge, it may find a nearer place.
    const bool hemmed_in =
        length_squared(entities_.velocity[row]) < square(0.15F * walkers_.pace[row]);
    const bool resigned = stall_s > (hemmed_in ? replan_after_s : 0.8F * stuck_after_s);
    return has_joined_crowd({entities_.position[row], entities_.radius[row], walkers_.goal[row],
                             walkers_.stop_distance[row], walkers_.run_out[row] == 0, resigned},
                            job_.bodies, walkers_.goal, job_.floor_gap_m);
  }

  void track_progress(Row row, float gained_m, bool hindered) {
    const Blocker blocker = walkers_.blocker[row];
    // Gains are measured to a corner that changes, so pacing about adds up to a small false one.
    const bool pacing = blocker != Blocker::mover && walkers_.stall[row] > go_round_after_s;
    const float progress =
        walkers_.progress[row] + gained_m - (pacing ? 0.06F * walkers_.pace[row] * step_s_ : 0);
    const bool progressed = progress > std::min(progress_m, walkers_.pace[row] / 2);
    walkers_.progress.set(row, progressed ? 0 : progress);
    if (const float shove = walkers_.shove[row]; shove > 0) {
      const bool is_working = progressed && blocker == Blocker::stander;
      walkers_.shove.set(row, is_working ? shove_s : std::max(shove - step_s_, 0.0F));
    }
    if (progressed) {
      walkers_.stall.set(row, 0);
      return;
    }
    const float before = walkers_.stall[row];
    // With nothing in its way, it is not stalled while it makes up lost ground, or while a heavy
    // body slowly turns about.
    if (blocker == Blocker::none && !hindered &&
        (gained_m > walkers_.pace[row] * step_s_ / 2 ||
         walkers_.acceleration[row] < walkers_.pace[row] / 2)) {
      return;
    }
    if (blocker == Blocker::stander && before >= shove_after_s && before < replan_after_s) {
      walkers_.shove.set(row, replan_after_s - before);
    }
    const bool queueing = blocker == Blocker::mover && before >= replan_after_s;
    const float stall = before + (queueing ? queueing_share : 1) * step_s_;
    walkers_.stall.set(row, stall);
    if (stall >= stuck_after_s) {
      end_move(walkers_, row, Move::stuck);
      job_.notices.raise({row, EventKind::stuck});
    } else if (before < replan_after_s && stall >= replan_after_s) {
      request_route(walkers_, row);
    }
  }

  const StrideJob& job_;
  Entities& entities_;
  Walkers& walkers_;
  const nav::Mesh& mesh_;
  float step_s_;
  Rota often_;
  Rota seldom_;
};

}  // namespace

void take_strides(const StrideJob& job, const RowRange& rows) {
  Strider strider(job);
  const nav::Mesh& mesh = job.query.mesh();
  for (Row row = rows.begin; row < rows.end; ++row) {
    // Not in a function of its own, which GCC would drop for having no effect.
    const nav::PolyRef coming =
        job.walkers.polygon[std::min(row + prefetch_rows, job.walkers.rows() - 1)];
    if (coming != nav::PolyRef::none) {
      __builtin_prefetch(&mesh.polygon(coming));
    }
    if (job.walkers.polygon[row] != nav::PolyRef::none) {
      strider.take(row);
    }
  }
}

}  // namespace throng::motion

#include "motion/progress.hpp"

#include "motion/arrival.hpp"
#include "motion/steering.hpp"
#include "motion/traversal.hpp"

namespace throng::motion {
namespace {

/// The share of its pace that one who is held up must make good, over time, to be making progress.
constexpr float pacing_toll = 0.06F;
constexpr float replan_after_s = 3;
constexpr float stuck_after_s = 10;
/// Past `replan_after_s`, waiting behind others who are on the move counts for this share.
constexpr float queueing_share = 0.05F;
/// One who has not got round standing bodies by now tries shouldering through them, for this long
/// at a time.
constexpr float shove_after_s = 1.5F;
constexpr float shove_s = 1.5F;

class Judge {
 public:
  explicit Judge(const StrideJob& job)
      : job_(job), entities_(job.entities), walkers_(job.walkers), step_s_(job.now.step_s()) {}

  void judge(Row row, float gained_m, bool hindered) {
    const Reaction& reaction = job_.reactions[row];
    // In a jam, who is in the way changes from step to step; the walker is still in the queue.
    const bool jammed = walkers_.blocker[row] == Blocker::mover && walkers_.stall[row] > 1;
    const Blocker mover = reaction.movers > 0 || jammed ? Blocker::mover : Blocker::none;
    const Blocker blocker = reaction.standers > 0 ? Blocker::stander : mover;
    walkers_.blocker.update(row, blocker);
    if (!walkers_.has_route(row) || walkers_.request[row] != Request::none) {
      return;
    }
    if (walkers_.leg_run_out[row] > 0 && is_at_stop(row)) {
      pass_stop(row);
    } else if (is_at_route_end(row) || (blocker != Blocker::none && job_.crowd_checks.is_due(row) &&
                                        is_in_crowd_at_goal(row))) {
      end_move(walkers_, row, Move::arrived);
    } else {
      track_progress(row, gained_m, hindered);
    }
  }

 private:
  bool is_at_stop(Row row) const {
    const bool is_link = walkers_.leg_passage[row] != nav::Passage::none;
    const bool is_crowded = walkers_.blocker[row] != Blocker::none;
    const bool is_held_up = is_crowded && walkers_.stall[row] > go_round_after_s;
    const float radius_m = entities_.radius[row];
    const float crowd_m = is_link ? (is_held_up ? 3 * radius_m + 0.5F : 0)
                                  : (is_held_up   ? 8 + 8 * radius_m
                                     : is_crowded ? 4 * radius_m
                                                  : 0);
    const float within_m =
        std::max(0.15F + radius_m / 2, crowd_m) + length(entities_.velocity[row]) * step_s_;
    const float away_m = distance(walkers_.route_end[row], flat(entities_.position[row]));
    return away_m <= within_m && is_in_view(row, walkers_.route_end[row]);
  }

  /// So that a stop behind a wall or on another floor, however near, is not passed.
  bool is_in_view(Row row, Vec2 end) const {
    return walkers_.route_next[row] == no_row && distance(walkers_.corner[row], end) < 0.1F;
  }

  void pass_stop(Row row) {
    if (walkers_.leg_passage[row] != nav::Passage::none) {
      begin_traversal(job_.entities, walkers_, row, job_.mesh_of(row), job_.now);
    } else {
      request_next_leg(walkers_, row);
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
    const float progress = walkers_.progress[row] + gained_m -
                           (pacing ? pacing_toll * walkers_.pace[row] * step_s_ : 0);
    // One who keeps up with a goal that moves gains nothing on it.
    const bool keeps_up =
        walkers_.goal_speed[row] > 0 && !hindered &&
        length(entities_.velocity[row]) > keeping_up_share * walkers_.goal_speed[row];
    const bool progressed = keeps_up || progress > std::min(progress_m, walkers_.pace[row] / 2);
    walkers_.progress.set(row, progressed ? 0 : progress);
    if (const float shove = walkers_.shove[row]; shove > 0) {
      const bool is_working = progressed && blocker == Blocker::stander;
      walkers_.shove.set(row, is_working ? shove_s : std::max(shove - step_s_, 0.0F));
    }
    if (progressed) {
      walkers_.stall.update(row, 0);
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
  const Entities& entities_;
  Walkers& walkers_;
  float step_s_;
};

}  // namespace

void judge_progress(const StrideJob& job, std::span<const Row> rows,
                    std::span<const Stride> strides) {
  Judge judge(job);
  for (std::size_t place = 0; place < rows.size(); ++place) {
    judge.judge(rows[place], strides[place].gained_m, strides[place].hindered);
  }
}

}  // namespace throng::motion

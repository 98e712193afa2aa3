#include "mind/escape.hpp"

#include "mind/walking.hpp"
#include "nav/mesh/query.hpp"

namespace throng::mind {
namespace {

/// Where a straight run ends, at a wall or else after `run_m`, at the height where it began.
nav::Place run_end(const Agent& agent, const nav::Place& from, float yaw, float run_m) {
  const Vec2 run = direction_of(yaw) * run_m;
  if (agent.is_free()) {
    const auto wall =
        agent.world.atlas->sight().sweep(from.point, at_height(run, 0), agent.body().radius_m);
    return {from.point + at_height(run * (wall ? 0.98F * wall->share : 1), 0)};
  }
  nav::Trail trail;
  const nav::Mesh& mesh = agent.mesh();
  const float open = nav::Query(mesh).cast(from, flat(from.point) + run, trail);
  const Vec2 end = mesh.polygon(trail.last()).nearest(flat(from.point) + run * open);
  return {at_height(end, from.point.y), trail.last()};
}

/// Of the straight runs that gain on the threat, the one from whose end a second run could get
/// farthest from it. A run into a corner has no second.
std::optional<nav::Place> find_escape(const Agent& agent, Vec2 threat, float run_m) {
  const nav::Place from = agent.place();
  const Vec2 away = flat(from.point) - threat;
  const float away_yaw = away == Vec2{} ? agent.world.yaws[agent.row] : yaw_of(away);
  const auto gap_m = [&](const nav::Place& place) { return distance(flat(place.point), threat); };
  const float open_ground_m = length(away) + 2 * run_m - 0.01F;
  std::optional<nav::Place> best;
  float best_m = 0;
  for (const float turn : {0.0F, 30.0F, -30.0F, 60.0F, -60.0F, 90.0F, -90.0F, 125.0F, -125.0F}) {
    const nav::Place end = run_end(agent, from, away_yaw + turn, run_m);
    if (gap_m(end) <= length(away) + 0.25F) {
      continue;
    }
    // To double back is no way out: the threat will be there by then.
    float onward_m = gap_m(end);
    for (const float bend : {0.0F, 45.0F, -45.0F, 90.0F, -90.0F}) {
      if (onward_m < open_ground_m) {
        onward_m = std::max(onward_m, gap_m(run_end(agent, end, away_yaw + turn + bend, run_m)));
      }
    }
    if (onward_m + gap_m(end) / 2 > best_m) {
      best_m = onward_m + gap_m(end) / 2;
      best = end;
    }
    if (onward_m >= open_ground_m) {
      break;
    }
  }
  return best && !agent.is_free() ? agent.mesh().place_at(best->polygon, flat(best->point)) : best;
}

}  // namespace

void run_away(const Agent& agent, const Danger& danger, float speed_mps) {
  // Runs are long enough to show which way is open, and short enough to be cast in one go.
  const auto escape =
      find_escape(agent, danger.heading_for, std::clamp(danger.wanted_m, 6.0F, 16.0F));
  if (escape) {
    const float gain_m =
        distance(escape->point, danger.place) - distance(agent.position(), danger.place);
    const float spare = gain_m > danger.wanted_m ? 1 - danger.wanted_m / gain_m : 0;
    motion::walk_to(agent.world.walkers, agent.row, *escape,
                    {speed_mps, spare * distance(escape->point, agent.position())});
  } else {
    motion::end_move(agent.world.walkers, agent.row);
  }
  set_stage(agent, escape ? Stage::going : Stage::going_short);
}

}  // namespace throng::mind

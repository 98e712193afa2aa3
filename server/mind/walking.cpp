#include "mind/walking.hpp"

#include "core/trig.hpp"
#include "motion/arrival.hpp"
#include "motion/flight.hpp"
#include "motion/following.hpp"
#include "motion/goals.hpp"

namespace throng::mind {
namespace {

using motion::Move;

std::optional<motion::Goal> goal_for(const Agent& agent, Vec3 point) {
  if (agent.is_free()) {
    return motion::Goal{free_goal(agent, point)};
  }
  return motion::find_goal(agent.mesh(), agent.world.atlas->sight(), agent.place().polygon, point);
}

/// Whether a door or an obstacle has just changed which ground stands for the point.
bool has_goal_shifted(const Agent& agent, Vec3 point) {
  const Vec3 taken = agent.world.walkers.goal[agent.row];
  if (!agent.world.has_new_atlas ||
      (stage_of(agent) == Stage::going && flat(taken) == flat(point))) {
    return agent.move() == Move::interrupted;
  }
  const auto goal = goal_for(agent, point);
  return agent.move() == Move::interrupted ||
         (goal && (distance(goal->place.point, taken) > 0.25F ||
                   goal->falls_short != (stage_of(agent) == Stage::going_short)));
}

float tolerance_m(const Agent& agent) {
  return 2 * motion::arrival_tolerance_m(agent.world.entities.radius[agent.row]);
}

}  // namespace

nav::Place free_goal(const Agent& agent, Vec3 point) {
  return {motion::above_floor(agent.world.atlas->sight(), point, agent.body().radius_m)};
}

void free_body(const Situation& world, Row row) {
  world.dozes.rouse(row);
  world.minds.mover.update(row, no_task);
  world.minds.step.update(row, raw(Stage::fresh));
  world.targets.update(row, EntityId::none);
  motion::end_move(world.walkers, row);
  motion::set_tether(world.walkers, row, {});
  world.kinetics.thwarted.update(row, 0);
}

void restart_body(const Situation& world, Row row) {
  const EntityId target = world.targets[row];
  const bool keeps_target =
      world.minds.order[row] != OrderKind::none || target == world.combat.fighters.victim.ids[row];
  free_body(world, row);
  world.targets.update(row, keeps_target ? target : EntityId::none);
}

void set_off(const Agent& agent, Vec3 point, motion::Gait gait) {
  const Situation& world = agent.world;
  if (!agent.is_free() && motion::head_straight_for(world.entities, world.walkers, agent.row,
                                                    agent.mesh(), point, gait)) {
    set_stage(agent, Stage::going);
    return;
  }
  const auto goal = goal_for(agent, point);
  set_stage(agent, goal && !goal->falls_short ? Stage::going : Stage::going_short);
  if (!goal) {
    motion::end_move(world.walkers, agent.row, Move::unreachable);
    return;
  }
  // The distance to keep is from the point, which may lie off the mesh.
  gait.stop_distance_m =
      std::max(gait.stop_distance_m - distance(flat(point), flat(goal->place.point)), 0.0F);
  if (agent.is_free() || !motion::mend_route(world.entities, world.walkers, world.routes, agent.row,
                                             agent.mesh(), goal->place, gait)) {
    motion::walk_to(world.walkers, agent.row, goal->place, gait);
  }
}

void keep_pace(const Agent& agent, Vec2 velocity, Vec2 direction) {
  const float speed = dot(velocity, direction) / (length(direction) + 1e-6F);
  const bool matters = agent.move() == Move::under_way && speed > 0.2F;
  agent.world.walkers.goal_speed.update(agent.row, matters ? speed : 0);
}

bool take_target(const Agent& agent, Row target) {
  if (target == no_row) {
    motion::end_move(agent.world.walkers, agent.row);
    set_stage(agent, Stage::fresh);
  }
  agent.world.targets.update(agent.row,
                             target == no_row ? EntityId::none : agent.world.entities.id[target]);
  agent.world.minds.target_row.update(agent.row, target);
  return target != no_row;
}

bool has_slipped_leash(const Agent& agent) {
  const bool has_slipped = distance(agent.position(), agent.home()) > agent.temperament.leash_m &&
                           !agent.world.entities.has(agent.row, flag::engaged);
  if (has_slipped) {
    agent.intend(Withdrawal{Reason::leash});
  }
  return has_slipped;
}

void turn_to(const Agent& agent, Vec3 point, float turn_rate) {
  const Vec2 offset = flat(point - agent.position());
  if (agent.move() != Move::under_way && offset != Vec2{}) {
    Column<float>& yaws = agent.world.yaws;
    const float yaw =
        motion::turned(yaws[agent.row], yaw_of(offset), agent.world.now.step_s(), turn_rate);
    agent.is_hurried = agent.is_hurried || yaw != yaws[agent.row];
    yaws.update(agent.row, yaw);
  }
}

bool is_beside(const Agent& agent, Vec3 point, float distance_m) {
  nav::Trail trail;
  return distance(agent.position(), point) <= distance_m + tolerance_m(agent) &&
         (agent.is_free() ? agent.world.atlas->sight().is_clear(agent.position(), point)
                          : nav::Query(agent.mesh()).cast(agent.place(), flat(point), trail) >= 1);
}

Status travel(const Agent& agent, Vec3 point, motion::Gait gait) {
  const bool is_over = agent.move() != Move::under_way && agent.move() != Move::interrupted;
  if (stage_of(agent) == Stage::fresh ||
      ((!is_over || stage_of(agent) == Stage::going_short) && has_goal_shifted(agent, point))) {
    set_off(agent, point, gait);
  }
  if (agent.move() == Move::under_way) {
    return Status::running;
  }
  const bool near_enough =
      stage_of(agent) == Stage::going || distance(agent.position(), point) <= gait.stop_distance_m;
  return agent.move() == Move::arrived && near_enough ? Status::done : Status::failed;
}

Status pursue(const Agent& agent, const senses::Glimpse& quarry, motion::Gait gait) {
  const Vec3 there = quarry.position;
  const float away_m = distance(agent.position(), there);
  const bool walking = agent.move() == Move::under_way;

  // The farther the target, the more it may move before the route is worth renewing.
  const bool moved =
      distance(there, agent.world.minds.mark[agent.row]) > std::max(0.25F, away_m / 10);

  const motion::Walkers& walkers = agent.world.walkers;
  // A target that stands off the mesh is reached at the nearest ground.
  const bool at_goal = agent.move() == Move::arrived && stage_of(agent) == Stage::going && !moved;
  const bool beside = at_goal && distance(agent.position(), walkers.goal[agent.row]) <=
                                     walkers.stop_distance[agent.row] + tolerance_m(agent);
  const bool near = beside || (at_goal && away_m <= gait.stop_distance_m + tolerance_m(agent)) ||
                    is_beside(agent, there, gait.stop_distance_m);
  const bool started = stage_of(agent) == Stage::going || stage_of(agent) == Stage::going_short;
  if ((walking || !near) && (!started || moved || (!walking && is_awake(agent)) ||
                             has_goal_shifted(agent, agent.world.minds.mark[agent.row]))) {
    set_off(agent, there, gait);
    agent.world.minds.mark.set(agent.row, there);
    wake_after(agent, 2);
  }
  keep_pace(agent, stage_of(agent) == Stage::going ? quarry.velocity : Vec2{},
            flat(there - agent.position()));
  if (near) {
    return Status::done;
  }
  const bool no_way = agent.move() == Move::unreachable || agent.move() == Move::stuck ||
                      (agent.move() == Move::arrived && stage_of(agent) == Stage::going_short);
  return no_way ? Status::failed : Status::running;
}

}  // namespace throng::mind

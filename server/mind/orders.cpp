#include "mind/orders.hpp"

#include "combat/threat.hpp"
#include "mind/assessment.hpp"
#include "mind/casting.hpp"
#include "mind/engagement.hpp"
#include "mind/steering.hpp"

namespace throng::mind {
namespace {

/// An order's leader is followed by the truth, and not by the senses.
Status follow_leader(const Agent& agent, Row leader) {
  constexpr float gap_m = 1;
  const Entities& entities = agent.world.entities;
  return pursue(agent, {entities.position[leader], entities.velocity[leader]},
                {.stop_distance_m = span_m(agent, leader, gap_m)});
}

Notice fail(const Agent& agent, Reason reason) {
  end_order(agent.world, agent.row);
  return {agent.row, EventKind::order_failed, reason};
}

Notice finish(const Agent& agent) {
  if (agent.world.minds.order_keeps_home[agent.row] == 0) {
    agent.world.minds.home.set(agent.row, agent.place().point);
    agent.world.combat.fighters.base.update(agent.row, agent.place().point);
  }
  end_order(agent.world, agent.row);
  return {agent.row, EventKind::order_done};
}

std::optional<Notice> follow_stick(const Agent& agent) {
  const Minds& minds = agent.world.minds;
  if (is_awake(agent)) {
    return finish(agent);
  }
  steer(agent, {.velocity = minds.mark[agent.row] * agent.top_speed_mps(),
                .facing = minds.order_facing[agent.row]});
  return std::nullopt;
}

/// For a walk that stands so. Doors that are about to open may yet clear its way.
std::optional<Notice> judge_walk(const Agent& agent, Status status) {
  if (status != Status::failed) {
    return std::nullopt;
  }
  if (agent.world.now.tick <= agent.world.minds.order_waits_until[agent.row]) {
    set_stage(agent, Stage::fresh);
    return std::nullopt;
  }
  return fail(agent, Reason::no_path);
}

std::optional<Notice> go_to(const Agent& agent, Vec3 goal) {
  const Status status = travel(agent, goal, {});
  return status == Status::done ? finish(agent) : judge_walk(agent, status);
}

/// Fights the victim, unless that is no_row. Between fighting and walking, its body starts afresh.
bool fight_on_order(const Agent& agent, Row victim) {
  const Situation& world = agent.world;
  if (const bool fights = victim != no_row; fights != (world.minds.order_fights[agent.row] != 0)) {
    world.minds.order_fights.set(agent.row, fights ? 1 : 0);
    free_body(world, agent.row);
    leave_place(world, agent.row);
  }
  if (victim != no_row) {
    take_target(agent, victim);
    close_with(agent, victim);
    try_skills(agent);
  }
  return victim != no_row;
}

void take_on(const Agent& agent, Row foe) {
  if (combat::is_fair_target(agent.world.combat, agent.row, foe) &&
      combat::entry_of(agent.world.combat, agent.row, foe) == no_row) {
    agent.intend(Provocation{foe, 0, Reason::command});
  }
}

bool is_barred(const Agent& agent, Row foe) {
  const Row entry = combat::entry_of(agent.world.combat, agent.row, foe);
  return entry != no_row && agent.world.combat.threats->access[entry] == combat::Access::barred;
}

std::optional<Notice> attack_target(const Agent& agent, Row target) {
  const Entities& entities = agent.world.entities;
  if (target == no_row || !entities.is_alive(target)) {
    return finish(agent);
  }
  if (!entities.is_exposed(target) || !agent.brain.fights ||
      agent.world.factions.is_friendly(agent.faction(), entities.faction[target])) {
    return fail(agent, Reason::target_lost);
  }
  if (is_barred(agent, target)) {
    return judge_walk(agent, Status::failed);
  }
  take_on(agent, target);
  const bool is_listed = combat::entry_of(agent.world.combat, agent.row, target) != no_row;
  // One that is too far off to be listed is walked to.
  if (fight_on_order(agent, is_listed ? agent.victim() : no_row) ||
      combat::is_fair_target(agent.world.combat, agent.row, target)) {
    return std::nullopt;
  }
  return judge_walk(agent, follow_leader(agent, target));
}

std::optional<Notice> escort_ward(const Agent& agent, Row ward) {
  const Situation& world = agent.world;
  if (ward == no_row || !world.entities.is_alive(ward)) {
    return fail(agent, Reason::target_lost);
  }
  const Vec3 there = world.entities.position[ward];
  const float slack_m = world.minds.order_slack[agent.row];
  const Row victim = agent.victim();
  if (agent.brain.fights) {
    take_on(agent, present_foe_of(world, ward));
  }
  const bool is_at_hand = victim != no_row && !is_barred(agent, victim) &&
                          distance(world.entities.position[victim], there) <= slack_m;
  if (fight_on_order(agent, is_at_hand ? victim : no_row)) {
    return std::nullopt;
  }
  const Vec3 goal = world.minds.order_goal[agent.row];
  if (!is_valid_point(goal)) {
    take_target(agent, ward);
    return judge_walk(agent, follow_leader(agent, ward));
  }
  // It goes on once its ward has made up half of the gap, or has gone ahead.
  const bool is_waiting = stage_of(agent) == Stage::pausing;
  if (distance(agent.position(), there) > (is_waiting ? slack_m / 2 : slack_m) &&
      distance(there, goal) > distance(agent.position(), goal)) {
    motion::end_move(world.walkers, agent.row);
    set_stage(agent, Stage::pausing);
    turn_to(agent, there);
    return std::nullopt;
  }
  set_stage(agent, is_waiting ? Stage::fresh : stage_of(agent));
  return go_to(agent, goal);
}

std::optional<Notice> hold_still(const Agent& agent, Row faced) {
  if (faced == no_row && agent.world.minds.order_target.ids[agent.row] != EntityId::none) {
    return fail(agent, Reason::target_lost);
  }
  if (is_awake(agent)) {
    return finish(agent);
  }
  if (take_target(agent, faced)) {
    turn_to(agent, agent.world.entities.position[faced]);
  }
  return std::nullopt;
}

void begin_order(const Situation& world, Row row, OrderKind kind, Row target, bool keep_home) {
  free_body(world, row);
  leave_place(world, row);
  world.minds.order.update(row, kind);
  world.minds.order_target.update(row, Mention::of(world.entities, target));
  world.minds.order_keeps_home.update(row, keep_home ? 1 : 0);
  world.minds.order_fights.update(row, 0);
}

}  // namespace

void order_move(const Situation& world, Row row, Vec3 goal, bool keep_home) {
  begin_order(world, row, OrderKind::move, no_row, keep_home);
  world.minds.mark.set(row, goal);
}

void order_steer(const Situation& world, Row row, Vec3 stick, float facing, Tick until,
                 bool keep_home) {
  begin_order(world, row, OrderKind::steer, no_row, keep_home);
  world.minds.mark.set(row, stick);
  world.minds.order_facing.set(row, facing);
  world.minds.wake_at.set(row, until);
}

void order_follow(const Situation& world, Row row, Row target) {
  begin_order(world, row, OrderKind::follow, target, false);
}

void order_attack(const Situation& world, Row row, Row target, bool keep_home) {
  begin_order(world, row, OrderKind::attack, target, keep_home);
}

void order_escort(const Situation& world, Row row, Row ward, Vec3 goal, float slack_m,
                  bool keep_home) {
  begin_order(world, row, OrderKind::escort, ward, keep_home);
  world.minds.order_goal.set(row, goal);
  world.minds.order_slack.set(row, slack_m);
}

void order_hold(const Situation& world, Row row, Row faced, Tick until) {
  begin_order(world, row, OrderKind::hold, faced, true);
  world.minds.wake_at.set(row, until);
}

void end_order(const Situation& world, Row row) {
  begin_order(world, row, OrderKind::none, no_row, false);
}

std::optional<Notice> obey(const Agent& agent) {
  const Situation& world = agent.world;
  const Row target = world.minds.order_target[agent.row].find(world.entities);
  if (agent.move() == motion::Move::stuck && world.minds.order_fights[agent.row] == 0) {
    return fail(agent, Reason::stuck);
  }
  switch (world.minds.order[agent.row]) {
    case OrderKind::move: {
      agent.begin_doze();
      const std::optional<Notice> ended = go_to(agent, world.minds.mark[agent.row]);
      agent.end_doze();
      return ended;
    }
    case OrderKind::follow:
      return take_target(agent, target) ? judge_walk(agent, follow_leader(agent, target))
                                        : fail(agent, Reason::target_lost);
    case OrderKind::steer:
      return follow_stick(agent);
    case OrderKind::attack:
      return attack_target(agent, target);
    case OrderKind::escort:
      return escort_ward(agent, target);
    case OrderKind::hold:
      return hold_still(agent, target);
    case OrderKind::none:
      break;
  }
  return std::nullopt;
}

}  // namespace throng::mind

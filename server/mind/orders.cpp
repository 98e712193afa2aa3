#include "mind/orders.hpp"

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

Notice fail(const Agent& agent, Failure failure) {
  end_order(agent.world, agent.row);
  return {agent.row, EventKind::order_failed, failure};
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

}  // namespace

void order_move(const Situation& world, Row row, Vec3 goal, bool keep_home) {
  free_body(world, row);
  world.minds.order.update(row, OrderKind::move);
  world.minds.mark.set(row, goal);
  world.minds.order_keeps_home.update(row, keep_home ? 1 : 0);
}

void order_steer(const Situation& world, Row row, Vec3 stick, float facing, Tick until,
                 bool keep_home) {
  order_move(world, row, stick, keep_home);
  world.minds.order.update(row, OrderKind::steer);
  world.minds.order_facing.set(row, facing);
  world.minds.wake_at.set(row, until);
}

void order_follow(const Situation& world, Row row, Row target) {
  free_body(world, row);
  world.minds.order.update(row, OrderKind::follow);
  world.minds.target_row.set(row, target);
  world.targets.set(row, world.entities.id[target]);
}

void end_order(const Situation& world, Row row) {
  free_body(world, row);
  world.minds.order.update(row, OrderKind::none);
}

std::optional<Notice> obey(const Agent& agent) {
  const Situation& world = agent.world;
  const Row row = agent.row;
  if (world.minds.order[row] == OrderKind::steer) {
    return follow_stick(agent);
  }
  const bool is_move = world.minds.order[row] == OrderKind::move;
  if (!is_move && !world.entities.holds(world.minds.target_row[row], world.targets[row])) {
    return fail(agent, Failure::target_gone);
  }
  if (agent.move() == motion::Move::stuck) {
    return fail(agent, Failure::stuck);
  }
  const Status status = is_move ? travel(agent, world.minds.mark[row], {})
                                : follow_leader(agent, world.minds.target_row[row]);
  if (status == Status::failed && world.now.tick <= world.minds.order_waits_until[row]) {
    set_stage(agent, Stage::fresh);
    return std::nullopt;
  }
  if (status == Status::failed) {
    return fail(agent, Failure::unreachable);
  }
  if (status == Status::running || !is_move) {
    return std::nullopt;
  }
  return finish(agent);
}

}  // namespace throng::mind

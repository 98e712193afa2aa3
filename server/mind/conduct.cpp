#include "mind/conduct.hpp"

#include "mind/assessment.hpp"
#include "mind/casting.hpp"
#include "mind/escape.hpp"
#include "mind/frame.hpp"
#include "mind/steering.hpp"
#include "mind/walking.hpp"

namespace throng::mind {
namespace {

/// Its brain is stopped, and starts afresh once it is home.
void go_home(Agent& agent, bool has_footing) {
  const Situation& world = agent.world;
  combat::Fighters& fighters = world.combat.fighters;
  const Row row = agent.row;
  if (world.minds.cursor[row] != no_task) {
    halt_branch(agent, 0, world.minds.cursor[row]);
    world.minds.cursor.set(row, no_task);
    free_body(world, row);
  }
  world.states.update(row, evading_label);
  world.minds.pending.update(row, 0);
  if (!has_footing) {
    return;
  }
  const Vec3 base = fighters.base[row];
  const Row owner = agent.owner();
  agent.begin_doze();
  const Status status = agent.top_speed_mps() == 0 ? Status::done
                        : owner != no_row
                            ? pursue(agent, {base}, {.stop_distance_m = span_m(agent, owner, 2)})
                            : travel(agent, base, {});
  if (status == Status::done) {
    agent.intend(Homecoming{});
  } else if (status == Status::failed) {
    fighters.gives_up_at.set(row, world.now.tick);
    agent.stir();
  }
  agent.end_doze();
}

void run_in_fear(const Agent& agent) {
  const Situation& world = agent.world;
  slacken_leash(agent);
  if (stage_of(agent) != Stage::fresh && !Rota(world.now, 0.5F).is_due(agent.row)) {
    return;
  }
  Vec3 danger = agent.position() - at_height(direction_of(world.yaws[agent.row]), 0);
  const auto& auras = world.combat.auras;
  for (const Row aura : auras.of(agent.row)) {
    const Row source = auras->source[aura].find(world.entities);
    if ((world.combat.book[auras->effect[aura]].controls & flag::feared) != 0 && source != no_row) {
      danger = world.entities.position[source];
    }
  }
  run_away(agent, {danger, flat(danger), 16}, motion::max_speed_mps);
}

}  // namespace

bool heed_fray(Agent& agent, bool is_looking) {
  const Situation& world = agent.world;
  const Entities& entities = world.entities;
  const Row row = agent.row;
  if (const Row owner = agent.owner(); owner != no_row) {
    world.minds.home.update(row, entities.position[owner]);
    world.combat.fighters.base.update(row, entities.position[owner]);
  }
  const bool has_footing = agent.has_footing();
  if (entities.has(row, flag::evading)) {
    go_home(agent, has_footing);
    return true;
  }
  if (!has_footing) {
    slacken_leash(agent);
  }
  if (agent.brain.fights) {
    assess(agent, is_looking);
  }
  if (!has_footing) {
    return true;
  }
  if (entities.has(row, flag::stunned)) {
    stand_facing(agent, world.yaws[row]);
  } else if (entities.has(row, flag::feared)) {
    run_in_fear(agent);
  } else if (entities.has(row, flag::casting) && !world.combat.skill_of(row).is_mobile &&
             world.combat.casts.stage[row] != combat::CastStage::waiting) {
    perform_cast(agent);
  } else {
    return false;
  }
  return true;
}

void settle_fray(const Agent& agent) {
  const Situation& world = agent.world;
  const Row row = agent.row;
  // One that only runs home is its walk's to wake.
  if (world.entities.flags[row] != flag::evading ||
      world.combat.fighters.owner.ids[row] != EntityId::none) {
    agent.stir();
  }
  if (world.entities.has(row, flag::rooted) && !world.entities.has(row, flag::evading)) {
    const motion::Steer* wish = world.steers.of(row);
    motion::Steer held{.drive = motion::Drive::forced, .facing = world.yaws[row]};
    if (wish != nullptr && wish->facing != motion::no_facing) {
      held.facing = wish->facing;
      held.turn_rate = wish->turn_rate;
    }
    world.steers.set(row, held);
  }
  if (const Row victim = agent.victim(); victim != no_row && world.targets[row] == EntityId::none &&
                                         world.minds.order[row] == OrderKind::none) {
    take_target(agent, victim);
  }
}

}  // namespace throng::mind

#include "mind/decide.hpp"

#include "mind/frame.hpp"
#include "mind/orders.hpp"
#include "mind/post.hpp"
#include "senses/perception.hpp"

namespace throng::mind {
namespace {

void sense(const Agent& agent) {
  const Situation& world = agent.world;
  const Row row = agent.row;
  if (!agent.is_due && world.percepts.contacts[row] == 0 && world.percepts.has_looked[row] != 0) {
    return;
  }
  const senses::Awareness mind = agent.awareness();
  const senses::News news = senses::perceive(
      mind,
      {world.rosters, world.factions.enemies_of(world.entities.faction[row]), world.atlas->sight()},
      agent.is_due, world.targets[row]);
  for (const auto& [event, other] :
       {std::pair{EventId::sighted, news.sighted}, std::pair{EventId::lost, news.lost}}) {
    if (other != no_row) {
      notify(agent, event, other, no_row, mind.belief_of(other).position, 0);
    }
  }
}

void think(Agent& agent) {
  const Situation& world = agent.world;
  TaskIndex cursor = world.minds.cursor[agent.row];
  run_branch(agent, 0, cursor);
  world.minds.cursor.update(agent.row, cursor);
  if (agent.label != StateId::none) {
    world.states.update(agent.row, agent.label);
  }
}

}  // namespace

void decide(const Situation& world, WorkerPool& pool, Notices& notices) {
  const Rota looking(world.now, senses::look_period_s);
  notices.prepare(world.entities.rows());
  world.intents.prepare(world.entities.rows());
  pool.for_rows(world.entities.rows(), [&](const RowRange& rows) {
    for (Row row = rows.begin; row < rows.end; ++row) {
      if (!has_brain(world.entities.kind[row]) || world.entities.hp[row] <= 0) {
        continue;
      }
      Agent agent(world, row);
      agent.is_due = looking.is_due(row);
      if (agent.brain.reads_enemies) {
        sense(agent);
      }
      if (world.minds.order[row] == OrderKind::none) {
        think(agent);
      } else if (const std::optional<Notice> ended = obey(agent)) {
        notices.raise(*ended);
      }
      if (!agent.brain.events.empty()) {
        world.minds.pending.update(
            row, agent.has_changed_state ? world.minds.pending[row] & ~agent.events_noticed : 0);
      }
    }
  });
}

}  // namespace throng::mind

#include "mind/decide.hpp"

#include "mind/machine.hpp"
#include "mind/orders.hpp"

namespace throng::mind {
namespace {

void sense(const Agent& agent) {
  const Situation& world = agent.world;
  const Temperament& temperament = agent.temperament();
  world.percepts.has_looked.update(agent.row, 1);
  if (world.library.brains[temperament.brain].reads_enemy) {
    senses::look_round(world.percepts, agent.row, world.entities, world.rosters,
                       world.factions.enemies_of(world.entities.faction[agent.row]),
                       temperament.senses, world.atlas->sight(), world.now);
  }
}

}  // namespace

void decide(const Situation& world, WorkerPool& pool, Notices& notices) {
  const Rota looking(world.now, senses::look_period_s);
  notices.prepare(world.entities.rows());
  pool.for_rows(world.entities.rows(), [&](const RowRange& rows) {
    for (Row row = rows.begin; row < rows.end; ++row) {
      if (!has_brain(world.entities.kind[row]) || world.entities.hp[row] <= 0) {
        continue;
      }
      const Agent agent{world, row};
      if (looking.is_due(row) || world.percepts.has_looked[row] == 0) {
        sense(agent);
      }
      if (world.minds.order[row] == OrderKind::none) {
        run_brain(agent);
      } else if (const std::optional<Notice> ended = obey(agent)) {
        notices.raise(*ended);
      }
    }
  });
}

}  // namespace throng::mind

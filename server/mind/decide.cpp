#include "mind/decide.hpp"

#include <utility>

#include "mind/assessment.hpp"
#include "mind/conduct.hpp"
#include "mind/forethought.hpp"
#include "mind/frame.hpp"
#include "mind/orders.hpp"
#include "mind/post.hpp"
#include "mind/thinkers.hpp"
#include "senses/perception.hpp"

namespace throng::mind {
namespace {

void sense(const Agent& agent, bool is_due) {
  const Situation& world = agent.world;
  const Row row = agent.row;
  if (!is_due && world.percepts.contacts[row] == 0 && world.percepts.has_looked[row] != 0) {
    return;
  }
  const senses::Awareness mind = agent.awareness();
  const senses::News news = senses::perceive(
      mind,
      {world.rosters, world.factions.enemies_of(world.entities.faction[row]), world.atlas->sight()},
      is_due, world.targets[row]);
  for (const auto& [event, other] :
       {std::pair{EventId::sighted, news.sighted}, std::pair{EventId::lost, news.lost}}) {
    if (other != no_row) {
      notify(agent, event, other, no_row, mind.belief_of(other).position, 0);
    }
  }
}

void think(Agent& agent) {
  const Situation& world = agent.world;
  agent.begin_doze();
  TaskIndex cursor = world.minds.cursor[agent.row];
  run_branch(agent, 0, cursor);
  world.minds.cursor.update(agent.row, cursor);
  agent.end_doze();
  if (agent.label != StateId::none) {
    world.states.update(agent.row, agent.label);
  }
}

void take_own_turn(Agent& agent, Notices& notices) {
  const Situation& world = agent.world;
  const Row row = agent.row;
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

/// For one whom no fight can take its turn from.
void take_plain_turn(Agent& agent, Notices& notices) {
  agent.tell(&Witness::begins_turn);
  take_own_turn(agent, notices);
  agent.tell(&Witness::ends_turn);
}

/// For one that dozes. If its senses give it nothing to think about, it dozes on.
bool dozes_through_look(const Agent& agent, Doze doze, bool is_due) {
  const Situation& world = agent.world;
  const Row row = agent.row;
  const bool has_contacts = world.percepts.contacts[row] > 0;
  if (world.minds.pending[row] != 0 || (has_contacts && doze.has_read_senses)) {
    return false;
  }
  world.dozes[row] = doze;
  if (has_contacts && agent.brain.fights && world.entities.flags[row] == 0) {
    assess(agent, is_due);
  }
  world.dozes[row].has_read_senses = doze.has_read_senses;
  return true;
}

void decide_for(const Situation& world, Row row, bool is_due, bool is_awake, Notices& notices) {
  const Doze doze = world.dozes[row];
  Agent agent(world, row);
  if (agent.brain.reads_enemies) {
    sense(agent, is_due);
  }
  if (!is_awake && dozes_through_look(agent, doze, is_due)) {
    return;
  }
  agent.tell(&Witness::begins_turn);
  const bool is_fraying = is_in_fray(agent);
  // What it has yet to notice waits until it has its own say again.
  if (is_fraying ? !heed_fray(agent, is_due) : agent.has_footing()) {
    take_own_turn(agent, notices);
  }
  if (is_caught_up(agent)) {
    settle_fray(agent);
  }
  agent.tell(&Witness::ends_turn);
  // Alarms are state, so they must not depend on dozing: one who skips thoughts never dozes.
  if (world.activity.spec != nullptr && world.activity.wakes.skips[row] != 0) {
    const bool is_busy = agent.is_hurried || agent.has_changed_state || is_fraying ||
                         world.steers.of(row) != nullptr || world.percepts.contacts[row] > 0;
    world.activity.wakes.alarm.update(row, is_busy ? world.now.tick : agent.alarm);
    agent.stir();
  }
}

/// A sleeper's thought, for a timer or an event. It senses nothing, and what it means to do with
/// its body waits until it wakes.
void dream(const Situation& world, Row row, Notices& notices) {
  // A tree that polls moves on at every thought, and must still come to rest.
  constexpr std::uint8_t most_in_a_row = 4;
  Wakes& wakes = world.activity.wakes;
  if (wakes.alarm[row] > world.now.tick || !world.entities.is_alive(row) ||
      !world.activity.is_asleep(row)) {
    return;
  }
  Agent agent(world, row);
  take_plain_turn(agent, notices);
  const bool goes_on =
      (agent.has_changed_state || agent.has_moved_on) && wakes.dreams[row] < most_in_a_row;
  wakes.dreams.update(row, goes_on ? wakes.dreams[row] + 1 : 0);
  wakes.alarm.update(row, goes_on ? world.now.tick : agent.alarm);
}

}  // namespace

void prepare_to_decide(const Situation& world) {
  world.intents.prepare(world.entities.rows());
  world.steers.clear(world.entities.rows());
  world.dozes.resize(world.entities.rows());
}

void think_for_squad(Agent& squad) {
  Notices none;
  take_plain_turn(squad, none);
}

void decide(const Situation& world, WorkerPool& pool, Notices& notices) {
  const Rota looking(world.now, senses::look_period_s);
  notices.prepare(world.entities.rows());
  world.activity.dreamers.for_jobs(pool, [&](std::span<const RowBlock> blocks) {
    for (const RowBlock block : blocks) {
      for (const Row row : block) {
        dream(world, row, notices);
      }
    }
  });
  world.activity.awake.for_jobs(pool, [&](std::span<const RowBlock> blocks) {
    Thinkers thinkers;
    list_thinkers(world, blocks, looking, thinkers);
    constexpr std::size_t lead = 4;
    for (std::size_t place = 0; place < thinkers.count + 3 * lead; ++place) {
      // One that is before the first wraps round.
      const auto behind = [&](std::size_t steps) {
        return place - steps * lead < thinkers.count ? &thinkers.all[place - steps * lead]
                                                     : nullptr;
      };
      if (const Thinker* next = behind(0)) {
        fetch_columns(world, next->row, next->is_awake);
      }
      if (const Thinker* next = behind(1)) {
        fetch_lists(world, next->row, next->is_awake);
      }
      if (const Thinker* next = behind(2); next != nullptr && next->is_awake) {
        fetch_ground(world, next->row);
      }
      if (behind(3) == nullptr) {
        continue;
      }
      const auto [row, is_awake] = *behind(3);
      if (has_brain(world.entities.kind[row]) && world.entities.hp[row] > 0) {
        decide_for(world, row, looking.is_due(row), is_awake, notices);
      }
    }
  });
  world.dozes.has_shared_changed = false;
}

}  // namespace throng::mind

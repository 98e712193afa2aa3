#include "mind/decide.hpp"

#include <bit>
#include <utility>

#include "mind/assessment.hpp"
#include "mind/conduct.hpp"
#include "mind/frame.hpp"
#include "mind/orders.hpp"
#include "mind/post.hpp"
#include "senses/perception.hpp"

namespace throng::mind {
namespace {

/// Up to 64 rows. A set of them is a bit for each.
struct Batch {
  Row first;
  Row count;
};

/// An NPC that must sense, and then think if it `is_awake` or finds an enemy.
struct Thinker {
  Row row;
  bool is_awake;
};

/// It has no branches, since those who wake are few and scattered.
std::uint64_t find_awake(const Situation& world, Batch batch) {
  const Doze* dozes = &world.dozes[batch.first];
  const float* hp = &world.entities.hp[batch.first];
  const motion::Move* moves = &world.walkers.move[batch.first];
  const Tick now = world.has_new_atlas ? senses::never : world.now.tick;
  const auto shared = static_cast<unsigned>(world.dozes.has_shared_changed);
  std::uint64_t awake = 0;
  for (Row place = 0; place < batch.count; ++place) {
    const Doze& doze = dozes[place];
    awake |= std::uint64_t{static_cast<unsigned>(now >= doze.until) |
                           static_cast<unsigned>(std::bit_cast<std::uint32_t>(doze.hp) !=
                                                 std::bit_cast<std::uint32_t>(hp[place])) |
                           static_cast<unsigned>(doze.move != moves[place]) |
                           (static_cast<unsigned>(doze.has_read_shared) & shared)}
             << place;
  }
  return awake;
}

/// Those whose turn it is to look round, and who may have an enemy in range.
std::uint64_t find_watchful(const Situation& world, Batch batch, const Rota& looking) {
  std::uint64_t watchful = 0;
  ArchetypeId last = ArchetypeId::none;
  float range_m = 0;
  for (Row row = looking.first_due(batch.first); row < batch.first + batch.count;
       row += looking.period()) {
    if (world.percepts.attention[row] == 0) {
      continue;
    }
    if (std::exchange(last, world.entities.archetype[row]) != world.entities.archetype[row]) {
      const senses::SenseSpec& senses = world.library.temperaments[raw(last)].senses;
      range_m = std::max(senses.sight_m, senses.hearing_m);
    }
    const bool may_see =
        world.rosters.may_have_any(world.factions.enemies_of(world.entities.faction[row]),
                                   world.entities.position[row], range_m);
    watchful |= static_cast<std::uint64_t>(may_see) << (row - batch.first);
  }
  return watchful;
}

/// Of those that doze among enemies, the ones whose senses have work at this tick.
std::uint64_t find_alerted(const Situation& world, RowBlock dozing, const Rota& looking) {
  const RowBlock aware = dozing.only(pick_with_bits(&world.percepts.contacts[dozing.first]));
  RowBlock alerted = aware;
  for (const Row row : aware.only(~looking.due_among(aware.first))) {
    const Temperament& temperament = world.library.temperaments[raw(world.entities.archetype[row])];
    if (senses::is_uneventful({world.percepts, world.contacts, world.trails, world.entities,
                               temperament.senses, world.now, row})) {
      alerted.erase(row);
    }
  }
  return alerted.bits;
}

/// Thinkers are scattered, so each would otherwise wait for memory a dozen times over.
void prefetch_columns(const Situation& world, Row row) {
  const auto fetch = [row](const auto&... columns) { (__builtin_prefetch(&columns[row]), ...); };
  const Minds& minds = world.minds;
  fetch(minds.memory, minds.pending, minds.cursor, minds.order, minds.mover, minds.step,
        minds.wake_at, world.states, world.entities.kind, world.entities.max_hp,
        world.percepts.contacts, world.percepts.has_looked, world.entities.flags);
}

void prefetch_memory(const Situation& world, Row row) {
  constexpr Row words_per_line = 16;
  const Row block = world.minds.memory[row];
  if (block != no_row && block + words_per_line < world.memory.rows()) {
    __builtin_prefetch(&world.memory.word[block]);
    __builtin_prefetch(&world.memory.word[block + words_per_line]);
  }
}

struct Slowed {
  std::uint64_t all = 0;
  std::uint64_t due = 0;
};

/// Of those who skip thoughts.
Slowed find_slowed(const Situation& world, Batch batch, std::uint64_t present) {
  const Wakes& wakes = world.activity.wakes;
  Slowed slowed;
  for (; present != 0; present &= present - 1) {
    const int place = std::countr_zero(present);
    const Row row = batch.first + place;
    const std::uint64_t is_slowed = wakes.skips[row] != 0 ? 1 : 0;
    const bool is_due = ((raw(world.now.tick) + row) & wakes.skips[row]) == 0 ||
                        wakes.alarm[row] <= world.now.tick || world.has_new_atlas;
    slowed.all |= is_slowed << place;
    slowed.due |= (is_due ? is_slowed : 0) << place;
  }
  return slowed;
}

void list_thinkers(const Situation& world, std::span<const RowBlock> blocks, const Rota& looking,
                   std::vector<Thinker>& thinkers) {
  thinkers.clear();
  for (const auto [first, present] : blocks) {
    const Batch batch{first, std::min<Row>(world.entities.rows() - first, 64)};
    const Slowed slowed =
        world.activity.spec != nullptr ? find_slowed(world, batch, present) : Slowed{};
    const std::uint64_t keen = present & ~slowed.all;
    const std::uint64_t awake = (keen != 0 ? find_awake(world, batch) & keen : 0) | slowed.due;
    const RowBlock dozing{first, keen & ~awake};
    const std::uint64_t sensing = dozing.bits == 0
                                      ? 0
                                      : (find_watchful(world, batch, looking) & dozing.bits) |
                                            find_alerted(world, dozing, looking);
    for (const Row row : RowBlock{first, awake | sensing}) {
      thinkers.push_back({row, RowBlock{first, awake}.has(row)});
      prefetch_columns(world, row);
    }
  }
}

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
  if (is_fraying && is_caught_up(agent)) {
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
    // Scratch space, which keeps its capacity.
    thread_local std::vector<Thinker> thinkers;
    list_thinkers(world, blocks, looking, thinkers);
    for (std::size_t place = 0; place < thinkers.size(); ++place) {
      prefetch_memory(world, thinkers[std::min(place + 2, thinkers.size() - 1)].row);
      const auto [row, is_awake] = thinkers[place];
      if (has_brain(world.entities.kind[row]) && world.entities.hp[row] > 0) {
        decide_for(world, row, looking.is_due(row), is_awake, notices);
      }
    }
  });
  world.dozes.has_shared_changed = false;
}

}  // namespace throng::mind

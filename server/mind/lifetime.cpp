#include "mind/lifetime.hpp"

#include "mind/blackboard.hpp"
#include "mind/walking.hpp"

namespace throng::mind {
namespace {

bool is_untouched(const Memory& memory, Row at, Holds holds, Value first) {
  switch (holds) {
    case Holds::text:
      return memory.get<std::uint32_t>(at) == index_of(first);
    case Holds::point:
      return memory.get<Value>(at) == first;
    case Holds::number:
    case Holds::truth:
      return memory.get<float>(at) == first.x;
    default:
      return false;
  }
}

void carry_events(const Former& former, const Brain& old_brain, const Agent& agent) {
  const Row row = agent.row;
  std::uint64_t pending = 0;
  for (std::size_t place = 0; place < agent.brain.events.size(); ++place) {
    const EventSlot& event = agent.brain.events[place];
    const std::size_t old_id =
        content::position_of(former.library.events, agent.world.library.events[raw(event.event)]);
    const std::size_t old_place = old_brain.place_of(static_cast<EventId>(old_id));
    if (old_place < old_brain.events.size()) {
      agent.note(event.slot, former.memory.get<EventRecord>(former.minds.memory[row] +
                                                            old_brain.events[old_place].slot));
      pending |= (former.minds.pending[row] >> old_place & 1U) << place;
    }
  }
  agent.world.minds.pending.update(row, pending);
}

void carry_contacts(const Former& former, const Situation& world, Row row) {
  const std::uint8_t count = std::min(former.percepts.contacts[row], world.percepts.attention[row]);
  world.percepts.contacts.update(row, count);
  for (Row place = 0; place < count; ++place) {
    world.contacts.copy_row(world.percepts.first_contact[row] + place, former.contacts,
                            former.percepts.first_contact[row] + place);
  }
}

/// Returns the tasks that go on running.
std::vector<TaskIndex> carry_tasks(const Former& former, const Succession& brains,
                                   const Agent& agent) {
  std::vector<TaskIndex> running;
  const Blocks blocks{former.memory,      former.minds.memory[agent.row],
                      agent.world.memory, agent.memory,
                      agent.world.now,    running};
  for (std::size_t task = 0; task < brains.heirs.size(); ++task) {
    if (brains.heirs[task] != no_task) {
      Transplant{brains, blocks, static_cast<TaskIndex>(task), brains.heirs[task]}.carry_kept();
    }
  }
  const TaskIndex cursor = former.minds.cursor[agent.row];
  agent.world.minds.cursor.update(
      agent.row,
      cursor == not_begun ? cursor : Transplant{brains, blocks, 0, 0}.carry_branch(0, cursor, 0));
  // A skill's motion is no part of the root's branch.
  if (const TaskIndex motion = former.minds.mover[agent.row];
      motion >= brains.before.tasks[0].end && motion < brains.heirs.size() &&
      brains.heirs[motion] != no_task) {
    Transplant{brains, blocks, 0, 0}.carry_branch(motion, motion, brains.heirs[motion]);
  }
  return running;
}

}  // namespace

std::uint32_t renumber_text(const Library& before, const Library& after, std::uint32_t number) {
  const std::size_t place = number < before.texts.size()
                                ? content::position_of(after.texts, before.texts[number])
                                : after.texts.size();
  return place < after.texts.size() ? static_cast<std::uint32_t>(place) : other_text;
}

void start_mind(const Situation& world, const MindPools& pools, Row row,
                std::span<const Setting> settings) {
  const Temperament& temperament = world.library.temperaments[raw(world.entities.archetype[row])];
  const Brain& brain = world.library.brains[temperament.brain];
  world.dozes.rouse(row);
  const Row block = pools.memory.take(world.memory, brain.words);
  world.minds.memory.set(row, block);
  write_initial(world, block, brain.board);
  write_settings(world, block, temperament.settings);
  write_settings(world, block, settings);
  world.minds.home.set(row, world.entities.position[row]);
  world.minds.born.set(row, world.now.tick);
  world.states.set(row, brain.first_label);
  world.percepts.stealth.update(row, temperament.senses.stealth);
  open_senses(world, pools.contacts, row);
}

void release_mind(const Situation& world, const MindPools& pools, Row row) {
  pools.memory.give_back(world.memory, world.minds.memory[row], Agent(world, row).brain.words);
  close_senses(world, pools.contacts, row);
}

void open_senses(const Situation& world, FreeRuns& contacts, Row row) {
  const Agent agent(world, row);
  const auto attention =
      static_cast<std::uint8_t>(agent.brain.reads_enemies && !world.activity.is_asleep(row)
                                    ? agent.temperament.senses.attention
                                    : 0);
  world.percepts.attention.update(row, attention);
  world.percepts.first_contact.update(row, contacts.take(world.contacts, attention));
}

void close_senses(const Situation& world, FreeRuns& contacts, Row row) {
  senses::Percepts& percepts = world.percepts;
  contacts.give_back(world.contacts, percepts.first_contact[row], percepts.attention[row]);
  percepts.first_contact.update(row, no_row);
  percepts.attention.update(row, 0);
  percepts.contacts.update(row, 0);
  percepts.has_looked.update(row, 0);
}

Value FirstValues::of(const Variable& variable) const {
  Value first = variable.initial;
  for (const std::span<const Setting> list : {settings, later_settings}) {
    for (const Setting& setting : list) {
      first = setting.address == variable.address ? setting.value : first;
    }
  }
  return first;
}

void carry_variables(const Former& former, Row old_block, const FirstValues& old_first,
                     const Situation& world, Row new_block, const Board& new_board) {
  for (const Variable& variable : new_board.variables) {
    const Holds holds = variable.address.holds;
    const Variable* old = old_first.board.find(variable.name);
    if (old == nullptr || old->address.holds != holds ||
        is_untouched(former.memory, old_block + old->address.slot, holds, old_first.of(*old))) {
      continue;
    }
    for (Slot word = 0; word < words_of(holds); ++word) {
      const auto value = former.memory.get<std::uint32_t>(old_block + old->address.slot + word);
      world.memory.put(
          new_block + variable.address.slot + word,
          holds == Holds::text ? renumber_text(former.library, world.library, value) : value);
    }
  }
}

bool carry_mind(const Former& former, const FirstValues& old_first, const Succession& brains,
                const Situation& world, Row row) {
  const Agent agent(world, row);
  world.minds.home.update(row, former.minds.home[row]);
  world.minds.born.update(row, former.minds.born[row]);
  carry_variables(former, former.minds.memory[row], old_first, world, agent.memory,
                  agent.brain.board);
  carry_events(former, brains.before, agent);
  carry_contacts(former, world, row);
  const std::vector<TaskIndex> running = carry_tasks(former, brains, agent);

  const auto running_heir = [&](TaskIndex old) {
    const TaskIndex heir = old < brains.heirs.size() ? brains.heirs[old] : no_task;
    return std::find(running.begin(), running.end(), heir) != running.end() ? heir : no_task;
  };

  const TaskIndex old_mover = former.minds.mover[row];
  if (running_heir(old_mover) != no_task && brains.is_unedited[old_mover]) {
    world.minds.mover.update(row, running_heir(old_mover));
  } else if (old_mover != no_task) {
    free_body(world, row);
  }
  world.minds.asker.update(row, running_heir(former.minds.asker[row]));
  return world.minds.asker[row] != no_task || !former.minds.awaits_answer(row);
}

}  // namespace throng::mind

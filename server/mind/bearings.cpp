#include "mind/bearings.hpp"

#include "mind/active_tasks.hpp"
#include "mind/outline.hpp"
#include "mind/tasks/machine.hpp"

namespace throng::mind {
namespace {

Handle relinked(const Bearings& bearings, Handle handle) {
  if (handle.id() != EntityId::none) {
    handle.row = bearings.find(handle.id()) & 0x7FFFFFFFU;
  }
  return handle;
}

/// These two do nothing for `no_slot`.
void rebase_word(const Bearings& bearings, Memory& memory, Row first, Slot slot) {
  if (slot != no_slot) {
    memory.put(first + slot, rebased(memory.get<Tick>(first + slot), bearings.was, bearings.is));
  }
}

void relink_word(const Bearings& bearings, Memory& memory, Row first, Slot slot) {
  if (slot != no_slot) {
    memory.put(first + slot, relinked(bearings, memory.get<Handle>(first + slot)));
  }
}

}  // namespace

void take_bearings(const Bearings& bearings, const Board& board, Memory& memory, Row block) {
  for (const Variable& variable : board.variables) {
    if (variable.address.holds == Holds::timer) {
      rebase_word(bearings, memory, block, variable.address.slot);
    } else if (variable.address.holds == Holds::entity) {
      relink_word(bearings, memory, block, variable.address.slot);
    }
  }
}

void take_bearings(const Bearings& bearings, const Brain& brain, const Minds& minds, Memory& memory,
                   Row row) {
  const Row block = minds.memory[row];
  take_bearings(bearings, brain.board, memory, block);
  for (const EventSlot& event : brain.events) {
    auto record = memory.get<EventRecord>(block + event.slot);
    record.at = rebased(record.at, bearings.was, bearings.is);
    record.source = relinked(bearings, record.source);
    record.subject = relinked(bearings, record.subject);
    memory.put(block + event.slot, record);
  }
  // Tasks that cannot run at once share their scratch words, so only those that run are asked.
  const std::vector<bool> active = active_tasks(brain, minds, memory, row);
  for (std::size_t index = 0; index < brain.tasks.size(); ++index) {
    const Task& task = brain.tasks[index];
    rebase_word(bearings, memory, block + task.kept, task.spec->kept_tick_at);
    if (!active[index]) {
      continue;
    }
    rebase_word(bearings, memory, block, task.began);
    rebase_word(bearings, memory, block + task.scratch, task.spec->tick_at);
    relink_word(bearings, memory, block + task.scratch, task.spec->handle_at);
    if (machine_of(brain, static_cast<TaskIndex>(index)) != nullptr) {
      for (Slot slot = entered_slot(0); slot < brain.sources[index].scratch_words;
           slot += words_in<Tick>) {
        rebase_word(bearings, memory, block + task.scratch, slot);
      }
    }
  }
}

}  // namespace throng::mind

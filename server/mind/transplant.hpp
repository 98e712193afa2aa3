/// Moves an NPC's memory from one version of its brain to the next, task by task.
#pragma once

#include <vector>

#include "core/moment.hpp"
#include "mind/minds.hpp"

namespace throng::mind {

/// Which task of a new brain each task of an old one has become.
struct Succession {
  Succession(const Brain& old_brain, const Brain& new_brain);

  const Brain& before;
  const Brain& after;
  /// By old task; no_task for one that is gone.
  std::vector<TaskIndex> heirs;
  /// By old task: whether its heir's arguments are written as its own were.
  std::vector<bool> is_unedited;
};

struct Blocks {
  const Memory& old_memory;
  Row old_block;
  Memory& new_memory;
  Row new_block;
  const Moment& now;
  /// The new tasks that go on running are added to this.
  std::vector<TaskIndex>& running;
};

/// An old task and its heir, for one NPC.
class Transplant {
 public:
  const Succession& brains;
  const Blocks& blocks;
  TaskIndex from;
  TaskIndex to;

  const Task& old_task() const { return brains.before.tasks[from]; }
  const Task& new_task() const { return brains.after.tasks[to]; }

  template <typename T>
  T recall(Slot slot) const {
    return blocks.old_memory.get<T>(blocks.old_block + slot);
  }

  template <typename T>
  void note(Slot slot, const T& value) const {
    blocks.new_memory.put(blocks.new_block + slot, value);
  }

  void copy(Slot old_slot, Slot new_slot, Slot words) const;

  /// The heir of a child of the old task, if that is a child of the new one; else no_task.
  TaskIndex heir_of_child(TaskIndex child) const;

  /// Moves what runs in a branch. Returns the new cursor: no_task if it must start afresh.
  TaskIndex carry_branch(TaskIndex old_top, TaskIndex old_cursor, TaskIndex new_top) const;

  /// For a task whose first argument is the time until the tick at `offset` in its scratch words.
  /// If that was a plain number and is now another, the tick moves by the difference.
  void carry_deadline(Slot offset) const;

  void carry_kept() const;
};

/// The `carry` of a task whose first scratch word is a Branch. The other words are copied.
bool carry_child(const Transplant& move);

}  // namespace throng::mind

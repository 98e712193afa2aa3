#include "mind/active_tasks.hpp"

#include "mind/outline.hpp"
#include "mind/tasks/machine.hpp"
#include "mind/tasks/strands.hpp"

namespace throng::mind {
namespace {

struct BranchMarker {
  const Brain& brain;
  const Memory& memory;
  Row block;
  std::vector<bool>& active;

  /// Marks the tasks from `top` down to `cursor`, and then those of the cursor's own branches.
  void mark(TaskIndex top, TaskIndex cursor) const {
    if (cursor < top || cursor >= brain.tasks[top].end) {
      return;
    }
    for (TaskIndex at = cursor; at != brain.tasks[top].parent; at = brain.tasks[at].parent) {
      active[at] = true;
    }
    const Task& task = brain.tasks[cursor];
    Row scratch = block + task.scratch;
    if (const Machine* machine = machine_of(brain, cursor)) {
      if (const auto own = memory.get<MachineMemory>(scratch); own.state < machine->states.size()) {
        mark_child(cursor, {machine->states[own.state].task, own.cursor});
      }
    } else if (task.spec->scratch_words_per_child > 0) {
      for (TaskIndex child = cursor + 1; child < task.end; child = brain.tasks[child].end) {
        mark(child, memory.get<Strand>(scratch++).cursor);
      }
    } else if (task.spec->run != nullptr && !task.spec->is_leaf()) {
      mark_child(cursor, memory.get<Branch>(scratch));
    }
  }

  void mark_child(TaskIndex parent, Branch branch) const {
    if (branch.child < brain.tasks[parent].end && brain.tasks[branch.child].parent == parent) {
      mark(branch.child, branch.cursor);
    }
  }
};

}  // namespace

std::vector<bool> active_tasks(const Brain& brain, const Minds& minds, const Memory& memory,
                               Row row) {
  std::vector<bool> active(brain.tasks.size());
  const BranchMarker marker{brain, memory, minds.memory[row], active};
  marker.mark(0, minds.cursor[row]);
  // A skill's motion is no part of the root's branch.
  if (const TaskIndex mover = minds.mover[row];
      mover >= brain.tasks[0].end && mover < brain.tasks.size()) {
    marker.mark(mover, mover);
  }
  return active;
}

}  // namespace throng::mind

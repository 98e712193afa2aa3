/// Moves a machine's memory to its next version. States are told by their names.

#include "mind/tasks/machine.hpp"
#include "mind/transplant.hpp"

namespace throng::mind {
namespace {

class MachineMove {
 public:
  explicit MachineMove(const Transplant& move)
      : move_(move),
        before_(move.brains.before.machines[move.old_task().detail]),
        after_(move.brains.after.machines[move.new_task().detail]) {}

  /// If the innermost state is gone, it goes to the nearest parent that is not.
  bool carry() const {
    const auto old_memory = move_.recall<MachineMemory>(move_.old_task().scratch);
    const StateIndex survivor = nearest_heir(old_memory.state);
    if (survivor == no_state) {
      return false;
    }
    const State& old_state = before_.states[old_memory.state];
    MachineMemory memory{.state = innermost_initial(after_, survivor)};
    for (StateIndex at = memory.state; at != no_state; at = after_.states[at].parent) {
      const State* same = &old_state;
      while (same != nullptr && same->name != after_.states[at].name) {
        same = same->parent == no_state ? nullptr : &before_.states[same->parent];
      }
      move_.copy(
          move_.old_task().scratch + entered_slot((same != nullptr ? *same : old_state).depth),
          move_.new_task().scratch + entered_slot(after_.states[at].depth), words_in<Tick>);
      if (same != nullptr) {
        memory.latches |= carry_transitions(*same, after_.states[at], old_memory.latches);
      }
    }
    const TaskIndex task = after_.states[memory.state].task;
    memory.cursor = move_.carry_branch(old_state.task, old_memory.cursor, task);
    // What had ended is not done a second time.
    if (move_.brains.heirs[old_state.task] == task &&
        (old_memory.cursor == no_task || memory.cursor != no_task)) {
      memory.status = old_memory.status;
    }
    move_.note(move_.new_task().scratch, memory);
    return true;
  }

  void carry_history() const {
    for (const State& state : before_.states) {
      const StateIndex heir = state.history == History::none ? no_state : heir_of(state);
      if (heir != no_state && after_.states[heir].history != History::none) {
        const auto noted = move_.recall<std::uint32_t>(move_.old_task().kept + state.history_slot);
        const StateIndex last = nearest_heir(static_cast<StateIndex>(noted - 1));
        move_.note(move_.new_task().kept + after_.states[heir].history_slot,
                   last == no_state ? 0 : std::uint32_t{last} + 1);
      }
    }
  }

 private:
  StateIndex heir_of(const State& old_state) const {
    const auto found = std::find_if(after_.states.begin(), after_.states.end(),
                                    [&](const State& each) { return each.name == old_state.name; });
    return found == after_.states.end() ? no_state
                                        : static_cast<StateIndex>(found - after_.states.begin());
  }

  StateIndex nearest_heir(StateIndex at) const {
    while (at < before_.states.size()) {
      if (const StateIndex heir = heir_of(before_.states[at]); heir != no_state) {
        return heir;
      }
      at = before_.states[at].parent;
    }
    return no_state;
  }

  /// A reload must not give every NPC a second roll. Transitions are told by their conditions.
  std::uint64_t carry_transitions(const State& old_state, const State& state,
                                  std::uint64_t old_latches) const {
    std::uint64_t latches = 0;
    std::vector<bool> is_taken(old_state.transitions.size());
    for (const Transition& transition : state.transitions) {
      for (std::size_t place = 0; place < is_taken.size(); ++place) {
        const Transition& old = old_state.transitions[place];
        if (is_taken[place] || old.when.text() != transition.when.text() ||
            old.after_s.text() != transition.after_s.text() ||
            (old.on == 0) != (transition.on == 0)) {
          continue;
        }
        is_taken[place] = true;
        latches |= (old_latches & old.latch) != 0 ? transition.latch : 0;
        if (old.again != no_slot && transition.again != no_slot) {
          move_.copy(move_.old_task().scratch + old.again,
                     move_.new_task().scratch + transition.again, words_in<Tick>);
        }
        break;
      }
    }
    return latches;
  }

  const Transplant& move_;
  const Machine& before_;
  const Machine& after_;
};

}  // namespace

bool carry_machine(const Transplant& move) {
  return MachineMove(move).carry();
}

void carry_history(const Transplant& move) {
  MachineMove(move).carry_history();
}

}  // namespace throng::mind

/// The task that is a hierarchical state machine: what its reader and its runner share.
#pragma once

#include "mind/frame.hpp"

namespace throng::mind {

constexpr std::size_t max_state_depth = 16;

/// A machine's scratch words begin with this. For each depth the tick follows at which the active
/// state there was entered, and then a tick for each transition with `every`.
struct MachineMemory {
  /// A bit for each transition that has fired since its condition became true.
  std::uint64_t latches = 0;
  /// The innermost.
  StateIndex state = no_state;
  TaskIndex cursor = no_task;
  /// Of what the state does.
  Status status = Status::running;
  std::array<std::uint8_t, 3> unused{};
};

static_assert(std::has_unique_object_representations_v<MachineMemory>);

constexpr Slot entered_slot(std::size_t depth) {
  return static_cast<Slot>(words_in<MachineMemory> + depth * words_in<Tick>);
}

/// Whether `outer` is `inner` or one of its ancestors.
inline bool encloses(const Machine& machine, StateIndex outer, StateIndex inner) {
  while (inner != no_state && inner != outer) {
    inner = machine.states[inner].parent;
  }
  return inner == outer;
}

inline StateIndex innermost_initial(const Machine& machine, StateIndex state) {
  while (machine.states[state].initial != no_state) {
    state = machine.states[state].initial;
  }
  return state;
}

void read_machine(BrainReader& reader, const content::Node& body, TaskIndex task);
bool carry_machine(const Transplant& move);
void carry_history(const Transplant& move);

}  // namespace throng::mind

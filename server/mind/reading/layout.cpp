#include "mind/reading/layout.hpp"

#include <utility>

#include <fmt/core.h>

#include "mind/stations.hpp"
#include "mind/tasks/machine.hpp"
#include "mind/tasks/positioning.hpp"
#include "mind/words.hpp"

namespace throng::mind {
namespace {

bool draws_at_random(const Brain& brain, const Task& task) {
  for (std::size_t place = 0; place < task.argument_count; ++place) {
    for (const content::Instruction& at :
         brain.arguments[task.first_argument + place].expression.code) {
      if (at.op == content::Op::word && words()[at.index].signature.is_random) {
        return true;
      }
    }
  }
  return false;
}

/// Returns the end of the words that the task and its children take, from `first` on.
std::size_t place_scratch(Brain& brain, TaskIndex index, std::size_t first) {
  Task& task = brain.tasks[index];
  task.scratch = static_cast<Slot>(first);
  first += brain.sources[index].scratch_words;
  if (task.spec->form > Form::assignments && draws_at_random(brain, task)) {
    task.began = static_cast<Slot>(first);
    first += words_in<Tick>;
  }
  std::size_t end = first;
  for (TaskIndex child = index + 1; child < task.end; child = brain.tasks[child].end) {
    end = std::max(end,
                   place_scratch(brain, child, task.spec->has_concurrent_children ? end : first));
  }
  return end;
}

void find_gates(Brain& brain) {
  for (std::size_t index = brain.tasks.size(); index-- > 0;) {
    Task& task = brain.tasks[index];
    if (task.spec->gate == Gate::first_child) {
      task.gate = brain.tasks[index + 1].gate;
    } else if (task.spec->gate == Gate::first_argument) {
      // A second argument says whether a false condition is a success.
      const bool fails = task.argument_count == 1 ||
                         brain.arguments[task.first_argument + 1].expression.code[0].constant == 0;
      task.gate = fails ? task.first_argument : no_argument;
    }
  }
}

void check_blends(const Brain& brain, content::Diagnostics& faults) {
  TaskIndex blend_end = 0;
  for (std::size_t index = 0; index < brain.tasks.size(); ++index) {
    const Task& task = brain.tasks[index];
    if (index < blend_end && task.spec->body_use == BodyUse::walks) {
      faults.error(brain.sources[index].at,
                   fmt::format("'{}' needs the whole body, so it cannot be blended; use a motion "
                               "that steers, such as seek, avoid, orbit or drift",
                               task.spec->name));
    }
    blend_end = task.spec->body_use == BodyUse::blends ? std::max(blend_end, task.end) : blend_end;
  }
}

void check_queries(const Brain& brain, content::Diagnostics& faults) {
  for (std::size_t index = 0; index < brain.tasks.size(); ++index) {
    const Task& task = brain.tasks[index];
    const auto given = [&](Ask ask) -> const Expression& {
      return brain.arguments[task.first_argument + raw(ask)].expression;
    };
    if (is_position_query(task) && !given(Ask::tag).empty() &&
        content::index_of({given(Ask::from).code[0].constant}) != raw(Candidates::points)) {
      faults.error(brain.sources[index].at,
                   "only tactical points have tags; remove 'tag', or 'from'");
    }
  }
}

StateId first_label(const Brain& brain) {
  TaskIndex root = 0;
  while (!brain.sources[root].callee.empty()) {
    ++root;
  }
  if (brain.tasks[root].spec != machine_specs().data()) {
    return StateId::none;
  }
  const Machine& machine = brain.machines[brain.tasks[root].detail];
  return machine.states[innermost_initial(machine, machine.initial)].label;
}

}  // namespace

void lay_out(Brain& brain, const content::Location& at, content::Diagnostics& faults) {
  std::size_t words = brain.board.words;
  for (EventSlot& event : brain.events) {
    event.slot = static_cast<Slot>(std::exchange(words, words + words_in<EventRecord>));
  }
  for (std::size_t task = 0; task < brain.tasks.size(); ++task) {
    brain.tasks[task].kept =
        static_cast<Slot>(std::exchange(words, words + brain.sources[task].kept_words));
  }
  // Skills' motions come after the root, and run one at a time.
  const std::size_t first_for_motions = words = place_scratch(brain, 0, words);
  for (const Technique& technique : brain.techniques) {
    if (technique.motion != no_task) {
      words = std::max(words, place_scratch(brain, technique.motion, first_for_motions));
    }
  }
  if (words >= no_slot) {
    faults.error(at,
                 fmt::format("an NPC with this brain would need over {} KiB of memory; split it up",
                             no_slot * sizeof(std::uint32_t) / 1024));
  }
  brain.words = static_cast<Slot>(words);
  check_blends(brain, faults);
  check_queries(brain, faults);
  find_gates(brain);
  brain.first_label = first_label(brain);
}

}  // namespace throng::mind

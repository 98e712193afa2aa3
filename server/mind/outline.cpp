#include "mind/outline.hpp"

#include "mind/tasks/machine.hpp"

namespace throng::mind {
namespace {

template <typename Detail>
const Detail* detail_of(const Task& task, std::span<const TaskSpec> kinds,
                        const std::vector<Detail>& details) {
  const bool is_one = std::any_of(kinds.begin(), kinds.end(),
                                  [&](const TaskSpec& kind) { return &kind == task.spec; });
  return is_one ? &details[task.detail] : nullptr;
}

bool is_named_within(const Brain& brain, TaskIndex task, const Part& part,
                     const std::string& name) {
  const Machine* machine = machine_of(brain, task);
  if (machine == nullptr) {
    return part.name == name;
  }
  const auto* state = static_cast<const State*>(&part);
  while (state->name != name && state->parent != no_state) {
    state = &machine->states[state->parent];
  }
  return state->name == name;
}

}  // namespace

const Machine* machine_of(const Brain& brain, TaskIndex task) {
  return detail_of(brain.tasks[task], machine_specs(), brain.machines);
}

const Planner* planner_of(const Brain& brain, TaskIndex task) {
  return detail_of(brain.tasks[task], planner_specs(), brain.planners);
}

const Chooser* chooser_of(const Brain& brain, TaskIndex task) {
  return detail_of(brain.tasks[task], chooser_specs(), brain.choosers);
}

std::vector<const Part*> parts_of(const Brain& brain, TaskIndex task) {
  std::vector<const Part*> parts;
  const auto add = [&](const auto& list) {
    for (const Part& part : list) {
      parts.push_back(&part);
    }
  };
  if (const Machine* machine = machine_of(brain, task)) {
    add(machine->states);
  } else if (const Chooser* chooser = chooser_of(brain, task)) {
    add(chooser->options);
  } else if (const Planner* planner = planner_of(brain, task)) {
    add(planner->steps);
    add(std::span(&planner->idle, planner->idle.task == no_task ? 0 : 1));
  }
  return parts;
}

std::set<StateId> labels_under(const Brain& brain, TaskIndex task) {
  std::set<StateId> labels;
  for (TaskIndex inner = task; task != no_task && inner < brain.tasks[task].end; ++inner) {
    labels.insert(brain.tasks[inner].label);
    for (const Part* part : parts_of(brain, inner)) {
      labels.insert(part->label);
    }
  }
  labels.erase(StateId::none);
  return labels;
}

std::set<StateId> labels_within(const Library& library, const Brain& brain,
                                const std::string& name) {
  std::set<StateId> labels;
  for (TaskIndex task = 0; task < brain.tasks[0].end; ++task) {
    const StateId own = brain.tasks[task].label;
    if (brain.sources[task].name == name ||
        (own != StateId::none && library.labels[raw(own)] == name)) {
      labels.merge(labels_under(brain, task));
    }
    for (const Part* part : parts_of(brain, task)) {
      if (is_named_within(brain, task, *part, name)) {
        labels.insert(part->label);
        labels.merge(labels_under(brain, part->task));
      }
    }
  }
  return labels;
}

}  // namespace throng::mind

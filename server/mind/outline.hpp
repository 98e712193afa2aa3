/// The shape of a compiled brain, for those who show it or ask about it.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "mind/library.hpp"

namespace throng::mind {

/// Each is null unless the task is one.
const Machine* machine_of(const Brain& brain, TaskIndex task);
const Planner* planner_of(const Brain& brain, TaskIndex task);
const Chooser* chooser_of(const Brain& brain, TaskIndex task);

/// Its states, steps or options.
std::vector<const Part*> parts_of(const Brain& brain, TaskIndex task);

/// All that an NPC's state can be called while the task runs.
std::set<StateId> labels_under(const Brain& brain, TaskIndex task);

/// The same while a part or a task of this name is active.
std::set<StateId> labels_within(const Library& library, const Brain& brain,
                                const std::string& name);

}  // namespace throng::mind

#include "mind/task.hpp"

#include <vector>

namespace throng::mind {

std::span<const TaskSpec* const> task_specs() {
  static const std::vector<const TaskSpec*> all = [] {
    std::vector<const TaskSpec*> list;
    for (const std::span<const TaskSpec> family :
         {movement_specs(),  fighting_specs(),   engaging_specs(),    fleeing_specs(),
          closing_specs(),   dashing_specs(),    leaping_specs(),     shape_specs(),
          straying_specs(),  footwork_specs(),   thought_specs(),     speech_specs(),
          throwing_specs(),  afflicting_specs(), positioning_specs(), commanding_specs(),
          composite_specs(), blending_specs(),   decorator_specs(),   patrol_specs(),
          machine_specs(),   planner_specs(),    chooser_specs()}) {
      for (const TaskSpec& spec : family) {
        list.push_back(&spec);
      }
    }
    return list;
  }();
  return all;
}

const TaskSpec* find_task_spec(std::string_view name) {
  for (const TaskSpec* spec : task_specs()) {
    if (spec->name == name) {
      return spec;
    }
  }
  return nullptr;
}

}  // namespace throng::mind

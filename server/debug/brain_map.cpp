#include "debug/brain_map.hpp"

#include <fmt/format.h>

#include "authoring/captions.hpp"
#include "mind/active_tasks.hpp"
#include "mind/outline.hpp"
#include "mind/tasks/machine.hpp"
#include "mind/tasks/planner.hpp"

namespace throng::debug {
namespace {

using mind::TaskIndex;

/// The innermost active state of a machine that is running; no_state if its memory names none.
mind::StateIndex state_in(const mind::Frame& frame, const mind::Machine& machine) {
  const mind::StateIndex state = frame.get<mind::MachineMemory>().state;
  return state < machine.states.size() ? state : mind::no_state;
}

std::vector<bool> active_tasks(const mind::Agent& agent) {
  return mind::active_tasks(agent.brain, agent.world.minds, agent.world.memory, agent.row);
}

class BrainMapper {
 public:
  BrainMapper(const mind::Agent& agent, v1::Portrait& out)
      : agent_(agent),
        brain_(agent.brain),
        captions_(agent.world.library, brain_),
        active_(active_tasks(agent)),
        out_(out) {}

  void add_task(TaskIndex task, std::optional<int> parent) {
    const mind::TaskSource& source = brain_.sources[task];
    const int node =
        add_node(parent, brain_.tasks[task].spec->name,
                 source.name.empty() ? source.callee : source.name, source.at, active_[task]);
    add_details(node, captions_.arguments(brain_.tasks[task]));
    if (const mind::Machine* machine = mind::machine_of(brain_, task)) {
      add_machine(task, *machine, node);
    } else if (const mind::Planner* planner = mind::planner_of(brain_, task)) {
      add_planner(task, *planner, node);
    } else if (const mind::Chooser* chooser = mind::chooser_of(brain_, task)) {
      add_chooser(task, *chooser, node);
    } else {
      for (TaskIndex child = task + 1; child < brain_.tasks[task].end;
           child = brain_.tasks[child].end) {
        add_task(child, node);
      }
    }
  }

 private:
  int add_node(std::optional<int> parent, std::string_view kind, const std::string& name,
               const content::Location& at, bool is_active) {
    v1::BrainNode& node = *out_.add_nodes();
    if (parent) {
      node.set_parent(*parent);
    }
    node.set_kind(std::string(kind));
    node.set_name(name);
    node.set_place(place_of(at));
    node.set_is_active(is_active);
    return out_.nodes_size() - 1;
  }

  void add_details(int node, const authoring::Lines& lines) {
    out_.mutable_nodes(node)->mutable_details()->Add(lines.begin(), lines.end());
  }

  int add_part(const mind::Part& part, std::string_view kind, int parent, bool is_active) {
    if (is_active) {
      out_.add_state_path(part.name);
    }
    return add_node(parent, kind, part.name, part.at, is_active);
  }

  /// A step or an option, and what that does.
  void add_choice(TaskIndex owner, const mind::Part& part, std::string_view kind, int parent,
                  const authoring::Lines& details) {
    const bool is_active =
        active_[owner] && mind::Frame(agent_, owner).get<mind::Branch>().child == part.task;
    const int node = add_part(part, kind, parent, is_active);
    add_details(node, details);
    add_task(part.task, node);
  }

  void add_machine(TaskIndex task, const mind::Machine& machine, int parent) {
    const mind::StateIndex present =
        active_[task] ? state_in(mind::Frame(agent_, task), machine) : mind::no_state;
    std::vector<int> nodes;
    for (const mind::State& state : machine.states) {
      const auto index = static_cast<mind::StateIndex>(nodes.size());
      nodes.push_back(add_part(state, "state",
                               state.parent == mind::no_state ? parent : nodes[state.parent],
                               mind::encloses(machine, index, present)));
    }
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      const mind::State& state = machine.states[index];
      authoring::Lines lines;
      captions_.add_script(lines, "enter", state.enter);
      captions_.add_script(lines, "exit", state.exit);
      add_details(nodes[index], lines);
      for (const mind::Transition& transition : state.transitions) {
        v1::BrainEdge& edge = *out_.mutable_nodes(nodes[index])->add_transitions();
        edge.set_cause(fmt::format("{}", fmt::join(captions_.transition(transition), ", ")));
        for (const mind::Destination& destination : transition.destinations) {
          edge.add_to(nodes[destination.state]);
        }
      }
      const bool has_own_work =
          state.task != mind::no_task && state.result == mind::Status::running &&
          (state.parent == mind::no_state || state.task != machine.states[state.parent].task);
      if (has_own_work) {
        add_task(state.task, nodes[index]);
      }
    }
  }

  void add_planner(TaskIndex task, const mind::Planner& planner, int parent) {
    const auto plan = agent_.recall<mind::Plan>(brain_.tasks[task].kept);
    const bool has_plan = active_[task] && plan.has_step(planner);
    for (const mind::Goal& goal : planner.goals) {
      authoring::Lines lines;
      authoring::add_written(lines, "when", goal.when);
      authoring::add_written(lines, "priority", goal.priority);
      add_details(add_node(parent, "goal", goal.name, goal.at,
                           has_plan && &goal == &planner.goals[plan.goal]),
                  lines);
    }
    if (active_[task]) {
      add_plan(planner, plan, *out_.add_plans());
    }
    for (const mind::Step& step : planner.steps) {
      authoring::Lines lines;
      authoring::add_written(lines, "when", step.when);
      authoring::add_written(lines, "cost", step.cost);
      add_choice(task, step, "step", parent, lines);
    }
    if (planner.idle.task != mind::no_task) {
      add_choice(task, planner.idle, "step", parent, {"with no plan"});
    }
  }

  static void add_plan(const mind::Planner& planner, const mind::Plan& plan, v1::Plan& out) {
    for (std::size_t fact = 0; fact < planner.facts.size(); ++fact) {
      add_reading(*out.mutable_facts(), planner.facts[fact].name,
                  (plan.facts >> fact & 1U) != 0 ? "true" : "false");
    }
    if (plan.has_step(planner)) {
      out.set_goal(planner.goals[plan.goal].name);
      out.set_done(plan.next);
      for (std::size_t place = 0; place < plan.length; ++place) {
        out.add_steps(planner.steps[plan.steps[place] % planner.steps.size()].name);
      }
    }
  }

  void add_chooser(TaskIndex task, const mind::Chooser& chooser, int parent) {
    for (const mind::Option& option : chooser.options) {
      authoring::Lines lines;
      authoring::add_written(lines, "when", option.when);
      for (const mind::Expression& score : option.scores) {
        authoring::add_written(lines, "score", score);
      }
      add_choice(task, option, "option", parent, lines);
    }
  }

  mind::Agent agent_;
  const mind::Brain& brain_;
  authoring::Captions captions_;
  std::vector<bool> active_;
  v1::Portrait& out_;
};

}  // namespace

void map_brain(const mind::Agent& agent, v1::Portrait& out) {
  BrainMapper(agent, out).add_task(0, std::nullopt);
}

std::vector<Tick> entries_of_states(const mind::Agent& agent) {
  mind::Agent own = agent;
  const std::vector<bool> active = active_tasks(agent);
  std::vector<Tick> ticks;
  for (std::size_t task = 0; task < active.size(); ++task) {
    const mind::Frame frame(own, static_cast<TaskIndex>(task));
    const mind::Machine* machine = mind::machine_of(agent.brain, frame.index);
    for (mind::StateIndex state = active[task] && machine != nullptr ? state_in(frame, *machine)
                                                                     : mind::no_state;
         state != mind::no_state; state = machine->states[state].parent) {
      ticks.push_back(frame.get<Tick>(mind::entered_slot(machine->states[state].depth)));
    }
  }
  return ticks;
}

bool is_in_tree(const mind::Brain& brain, TaskIndex task) {
  TaskIndex parent = brain.tasks[task].parent;
  while (parent != mind::no_task && !brain.sources[parent].callee.empty()) {
    parent = brain.tasks[parent].parent;
  }
  return parent != mind::no_task && brain.tasks[parent].spec->form != mind::Form::brain;
}

std::set<std::string> kinds_in_play(const mind::Agent& agent) {
  const mind::Brain& brain = agent.brain;
  const std::vector<bool> active = active_tasks(agent);
  std::set<std::string> kinds;
  for (std::size_t place = 0; place < active.size(); ++place) {
    const auto task = static_cast<TaskIndex>(place);
    const TaskIndex parent = brain.tasks[task].parent;
    if (!active[task] || parent == mind::no_task) {
      continue;
    }
    if (const mind::Planner* planner = mind::planner_of(brain, parent)) {
      kinds.insert("step");
      if (agent.recall<mind::Plan>(brain.tasks[parent].kept).has_step(*planner)) {
        kinds.insert("plan");
      }
    } else if (mind::chooser_of(brain, parent) != nullptr) {
      kinds.insert("choice");
    } else if (brain.tasks[task].spec->is_leaf() && is_in_tree(brain, task)) {
      kinds.insert("branch");
    }
  }
  return kinds;
}

}  // namespace throng::debug

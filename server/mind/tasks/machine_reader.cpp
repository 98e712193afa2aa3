#include <fmt/core.h>

#include "mind/reading/brain_reader.hpp"
#include "mind/tasks/machine.hpp"

namespace throng::mind {
namespace {

using content::Entry;
using content::Fields;
using content::Node;
using content::Type;

constexpr std::size_t max_states = 8192;

class MachineReader {
 public:
  MachineReader(BrainReader& reader, TaskIndex task)
      : reader_(reader), faults_(reader.faults()), task_(task) {}

  void read(const Node& body) {
    const std::size_t errors = faults_.error_count();
    Fields fields(body, "a machine", faults_);
    const Node* states = fields.required("states");
    declare(states, no_state, 0);
    if (states != nullptr && names_.empty()) {
      faults_.error(states->at, "a machine needs at least one state");
    }
    scratch_words_ = entered_slot(depths_);
    machine_.initial = read_initial(fields, no_state);
    for (std::size_t state = 0; state < bodies_.size(); ++state) {
      read_state(static_cast<StateIndex>(state));
    }
    if (faults_.error_count() == errors && !names_.empty()) {
      warn_of_unreachable();
    }
    reader_.set_words(task_, scratch_words_, kept_words_);
    reader_.attach(task_, reader_.brain().machines, std::move(machine_));
  }

 private:
  /// Numbers every state first, since a transition may lead to one that is written later.
  void declare(const Node* states, StateIndex parent, std::uint8_t depth) {
    for (const Entry& entry : content::read_entries(states, "states", faults_)) {
      const std::string& name = entry.name->text;
      if (names_.size() == max_states) {
        faults_.error(entry.name->at,
                      fmt::format("a machine may have at most {} states", max_states));
        return;
      }
      if (content::position_of(names_, name) < names_.size()) {
        faults_.error(entry.name->at,
                      fmt::format("this machine already has a state named '{}'; rename one", name));
      } else if (depth == max_state_depth) {
        faults_.error(entry.name->at,
                      fmt::format("states may be nested at most {} deep", max_state_depth));
      } else {
        names_.push_back(name);
        bodies_.push_back(entry.body);
        machine_.states.push_back({reader_.make_part(*entry.name), parent, no_state, depth});
        depths_ = std::max<std::size_t>(depths_, depth + 1);
        declare(entry.body->find("states"), static_cast<StateIndex>(names_.size() - 1), depth + 1);
      }
    }
  }

  /// The child that `initial` names, or else the first.
  StateIndex read_initial(Fields& fields, StateIndex parent) {
    std::vector<std::string> names;
    std::vector<StateIndex> children;
    for (std::size_t state = 0; state < names_.size(); ++state) {
      if (machine_.states[state].parent == parent) {
        names.push_back(names_[state]);
        children.push_back(static_cast<StateIndex>(state));
      }
    }
    const Node* named = fields.optional("initial");
    const std::size_t chosen =
        named == nullptr ? 0 : content::read_choice(*named, "state", names, faults_).value_or(0);
    return children.empty() ? no_state : children[chosen];
  }

  void read_state(StateIndex index) {
    State& state = machine_.states[index];
    Fields fields(*bodies_[index], "a state", faults_);
    fields.optional("states");
    state.initial = read_initial(fields, index);
    if (state.parent != no_state) {
      state.task = machine_.states[state.parent].task;
      state.latches = machine_.states[state.parent].latches;
    }
    state.enter = reader_.read_script(fields.optional("enter"));
    if (const Node* work = fields.optional("do")) {
      state.task = reader_.read_part_task(*work, task_, state);
    } else if (state.task == no_task && state.initial == no_state) {
      state.task = reader_.read_part_task(scalar_at(state.at, "stand"), task_, state);
    }
    state.exit = reader_.read_script(fields.optional("exit"));
    for (const Node& transition : content::read_list(fields.optional("transitions"))) {
      state.transitions.push_back(read_transition(transition, state));
    }
    read_history(fields, state);
    read_result(fields, state);
  }

  void read_history(Fields& fields, State& state) {
    constexpr std::array<std::string_view, 5> kinds{"none", "shallow", "deep", "false", "true"};
    state.history = static_cast<History>(fields.choice("history", kinds) % 3);
    if (state.history != History::none) {
      state.history_slot = static_cast<Slot>(kept_words_++);
      if (state.initial == no_state) {
        faults_.error(state.at, "only a state with states inside it can have history");
      }
    }
  }

  void read_result(Fields& fields, State& state) {
    constexpr std::array<std::string_view, 2> results{"success", "failure"};
    const std::size_t result = fields.choice("result", results);
    const Node& body = *bodies_[&state - machine_.states.data()];
    if (body.find("result") == nullptr) {
      return;
    }
    state.result = status_of(result == 0);
    if (body.find("do") != nullptr || state.initial != no_state || !state.transitions.empty()) {
      faults_.error(state.at,
                    "a state with a result ends its machine, so it cannot have 'do', 'states' or "
                    "'transitions'");
    }
  }

  StateIndex read_target(const Node& name) {
    return static_cast<StateIndex>(
        content::read_choice(name, "state", names_, faults_).value_or(0));
  }

  std::vector<Destination> read_destinations(const Node* to) {
    if (to != nullptr && to->keys.empty()) {
      return {{read_target(*to)}};
    }
    std::vector<Destination> destinations;
    for (const Entry& entry : content::read_entries(to, "to", faults_)) {
      destinations.push_back(
          {read_target(*entry.name), reader_.compile_number(*entry.body, "a weight", {0, 1e9F})});
    }
    return destinations;
  }

  Expression read_time(Fields& fields, std::string_view key) {
    const Node* time = fields.optional(key);
    return time == nullptr ? Expression()
                           : reader_.compile_number(*time, key, content::any_duration);
  }

  Transition read_transition(const Node& node, State& owner) {
    Fields fields(node, "a transition", faults_);
    Transition transition{node.at};
    const Node* on = fields.optional("on");
    if (on != nullptr && content::read_list(on).empty()) {
      faults_.error(on->at, "'on' names no event; to fire without one, remove the key");
    }
    for (const Node& event : content::read_list(on)) {
      if (event.text == "done" || event.text == "failed") {
        faults_.error(event.at, fmt::format("'{0}' is no event; write 'when: {0}'", event.text));
        continue;
      }
      transition.on |= std::uint64_t{1} << reader_.heed(event);
    }
    transition.when = reader_.compile_optional(fields, "when", Type::truth);
    transition.after_s = read_time(fields, "after");
    transition.every_s = read_time(fields, "every");
    const Node* deeds = fields.optional("do");
    transition.deeds = reader_.read_script(deeds);
    transition.destinations =
        read_destinations(deeds != nullptr ? fields.optional("to") : fields.required("to"));
    if (!transition.every_s.empty()) {
      transition.again = static_cast<Slot>(scratch_words_);
      scratch_words_ += words_in<Tick>;
    }
    if (transition.on == 0 && (transition.is_weighted() || transition.destinations.empty() ||
                               !transition.every_s.empty())) {
      transition.latch = owner.latches + 1;
      owner.latches |= transition.latch;
      if (transition.latch == 0) {
        faults_.error(node.at,
                      "a state and its parents may have at most 64 transitions that are weighted, "
                      "have 'every' or lack 'to'");
      }
    }
    return transition;
  }

  static bool is_never(const Expression& expression) {
    return expression.is_constant() && expression.code[0].constant == 0;
  }

  static bool always_leaves(const Transition& transition) {
    return transition.on == 0 && transition.when.empty() && transition.after_s.empty() &&
           transition.latch == 0;
  }

  void warn_of_unreachable() const {
    std::vector<bool> is_reached(names_.size());
    std::vector<StateIndex> targets{machine_.initial};
    while (!targets.empty()) {
      StateIndex at = innermost_initial(machine_, targets.back());
      targets.pop_back();
      for (; at != no_state && !is_reached[at]; at = machine_.states[at].parent) {
        is_reached[at] = true;
        for (const Transition& transition : machine_.states[at].transitions) {
          for (const Destination& destination : transition.destinations) {
            if (!is_never(transition.when) && !is_never(destination.weight)) {
              targets.push_back(destination.state);
            }
          }
          if (machine_.states[at].initial == no_state && always_leaves(transition)) {
            break;
          }
        }
      }
    }
    for (std::size_t index = 0; index < names_.size(); ++index) {
      const State& state = machine_.states[index];
      if (!is_reached[index] && (state.parent == no_state || is_reached[state.parent])) {
        faults_.warning(state.at, fmt::format("the state '{}' is unreachable; add a transition to "
                                              "it, or remove it",
                                              state.name));
      }
    }
  }

  BrainReader& reader_;
  content::Diagnostics& faults_;
  TaskIndex task_;
  Machine machine_;
  std::vector<std::string> names_;
  std::vector<const Node*> bodies_;
  std::size_t depths_ = 0;
  std::size_t scratch_words_ = 0;
  std::size_t kept_words_ = 0;
};

}  // namespace

void read_machine(BrainReader& reader, const Node& body, TaskIndex task) {
  MachineReader(reader, task).read(body);
}

}  // namespace throng::mind

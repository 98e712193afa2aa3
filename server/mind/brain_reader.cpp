#include "mind/brain_reader.hpp"

#include <fmt/core.h>

#include "mind/action.hpp"
#include "mind/words.hpp"

namespace throng::mind {
namespace {

using content::Fields;
using content::Node;
using content::Type;

constexpr std::size_t max_states = raw(StateId::none);

class BrainReader {
 public:
  BrainReader(const content::Vocabulary& vocabulary, Library& library, content::Diagnostics& faults)
      : vocabulary_(vocabulary),
        library_(library),
        faults_(faults),
        first_(library.states.size()),
        used_(vocabulary.variables.size()) {}

  std::vector<bool> read(Fields& fields) {
    const Node* states = fields.required("states");
    declare(states, StateId::none, 0);
    if (states != nullptr && names_.empty()) {
      faults_.error(states->at, "a brain needs at least one state");
    }
    brain_.initial = read_initial(fields, StateId::none);
    // Parents come before their children, which inherit from them.
    for (std::size_t index = 0; index < bodies_.size(); ++index) {
      read_state(index);
    }
    library_.brains.push_back(brain_);
    return used_;
  }

 private:
  StateId id_of(std::size_t index) const { return static_cast<StateId>(first_ + index); }

  /// Numbers every state first, since a transition may lead to one that is written later.
  void declare(const Node* states, StateId parent, std::uint8_t depth) {
    for (const content::Entry& entry : content::read_entries(states, "states", faults_)) {
      const std::string& name = entry.name->text;
      if (content::position_of(names_, name) < names_.size()) {
        faults_.error(entry.name->at,
                      fmt::format("this brain already has a state named '{}'; rename one", name));
      } else if (depth == max_state_depth) {
        faults_.error(entry.name->at,
                      fmt::format("states may be nested at most {} deep", max_state_depth));
      } else if (library_.states.size() == max_states) {
        faults_.error(entry.name->at,
                      fmt::format("a world may have at most {} states", max_states));
      } else {
        names_.push_back(name);
        bodies_.push_back(entry.body);
        library_.states.push_back({name, static_cast<std::uint32_t>(library_.brains.size()), parent,
                                   StateId::none, depth});
        declare(entry.body->find("states"), id_of(names_.size() - 1),
                static_cast<std::uint8_t>(depth + 1));
      }
    }
  }

  /// The child that `initial` names, or else the first.
  StateId read_initial(Fields& fields, StateId parent) {
    std::vector<std::string> names;
    std::vector<StateId> children;
    for (std::size_t index = 0; index < names_.size(); ++index) {
      if (library_[id_of(index)].parent == parent) {
        names.push_back(names_[index]);
        children.push_back(id_of(index));
      }
    }
    const Node* named = fields.optional("initial");
    const std::size_t chosen =
        named == nullptr ? 0 : content::read_choice(*named, "state", names, faults_).value_or(0);
    return children.empty() ? StateId::none : children[chosen];
  }

  void read_state(std::size_t index) {
    State& state = library_.states[first_ + index];
    Fields fields(*bodies_[index], "a state", faults_);
    fields.optional("states");
    state.initial = read_initial(fields, id_of(index));
    state.action = {actions().front()};
    if (state.parent != StateId::none) {
      state.action = library_[state.parent].action;
      state.roll_bits = library_[state.parent].roll_bits;
    }
    if (const Node* action = fields.optional("do")) {
      state.action = read_action(*action);
    }
    for (const Node& transition : content::read_list(fields.optional("transitions"))) {
      state.transitions.push_back(read_transition(transition, state));
    }
  }

  content::Expression compile(const Node& source, Type type) {
    content::Expression expression =
        content::compile_expression(source, type, vocabulary_, faults_);
    note_reads(expression, brain_);
    for (const content::Instruction& instruction : expression) {
      if (instruction.op == content::Op::variable) {
        used_[instruction.index] = true;
      }
    }
    return expression;
  }

  content::Expression compile_number(const Node& source, std::string_view what,
                                     content::Range range) {
    return content::parse_number(source.text)
               ? content::constant_expression(content::read_number(source, what, range, faults_))
               : compile(source, Type::number);
  }

  /// `name`, or `{name: {parameter: value}}`.
  Action read_action(const Node& node) {
    const bool has_arguments = node.kind == Node::Kind::map && node.keys.size() == 1;
    if (!has_arguments && node.kind != Node::Kind::scalar) {
      faults_.error(node.at, "'do' takes one action, such as {wander: {radius: 10}}");
      return {actions().front()};
    }
    std::vector<std::string> names;
    for (const ActionSpec* spec : actions()) {
      names.emplace_back(spec->name);
    }
    const auto chosen =
        content::read_choice(has_arguments ? node.keys[0] : node, "action", names, faults_);
    Action action{actions()[chosen.value_or(0)]};
    if (chosen) {
      const Node nothing{Node::Kind::empty, node.at};
      Fields fields(has_arguments ? node.items[0] : nothing, action.spec->name, faults_);
      for (const Parameter& parameter : action.spec->parameters) {
        const Node fallback{Node::Kind::scalar, node.at, std::string(parameter.fallback)};
        const Node* given = fields.optional(parameter.name);
        action.arguments.push_back(read_argument(given != nullptr ? *given : fallback, parameter));
      }
    }
    return action;
  }

  Argument read_argument(const Node& node, const Parameter& parameter) {
    switch (parameter.kind) {
      case ParameterKind::number:
        return {compile_number(node, parameter.name, parameter.range)};
      case ParameterKind::entity:
        return {compile(node, Type::entity)};
      case ParameterKind::place:
        break;
    }
    return node.text == "home"
               ? Argument{}
               : Argument{{}, content::read_point(node, "a place other than home", faults_)};
  }

  StateId read_target(const Node& name) {
    return id_of(content::read_choice(name, "state", names_, faults_).value_or(0));
  }

  Transition read_transition(const Node& node, State& owner) {
    Fields fields(node, "a transition", faults_);
    Transition transition;
    if (const Node* when = fields.optional("when")) {
      transition.when = compile(*when, Type::truth);
    }
    if (const Node* after = fields.optional("after")) {
      transition.after_s = compile_number(*after, "after", content::any_duration);
    }
    const Node* to = fields.required("to");
    if (to != nullptr && to->keys.empty()) {
      transition.choices.push_back({read_target(*to)});
    } else if (to != nullptr) {
      for (const content::Entry& entry : content::read_entries(to, "to", faults_)) {
        transition.choices.push_back(
            {read_target(*entry.name), compile_number(*entry.body, "a weight", {0, 1e9F})});
      }
      transition.roll_bit = owner.roll_bits + 1;
      owner.roll_bits |= transition.roll_bit;
      if (transition.roll_bit == 0) {
        faults_.error(node.at, "a state and its parents may have at most 64 weighted transitions");
      }
    }
    return transition;
  }

  const content::Vocabulary& vocabulary_;
  Library& library_;
  content::Diagnostics& faults_;
  std::size_t first_;
  std::vector<bool> used_;
  std::vector<std::string> names_;
  std::vector<const Node*> bodies_;
  Brain brain_;
};

}  // namespace

std::vector<bool> read_brain(Fields& fields, const content::Vocabulary& vocabulary,
                             Library& library) {
  return BrainReader(vocabulary, library, fields.faults()).read(fields);
}

}  // namespace throng::mind

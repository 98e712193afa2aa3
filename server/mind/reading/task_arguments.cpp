/// The part of BrainReader that reads expressions, arguments and scripts.

#include <fmt/core.h>

#include "combat/reading.hpp"
#include "content/compile.hpp"
#include "content/tokens.hpp"
#include "mind/reading/brain_reader.hpp"
#include "mind/reading/keyframes.hpp"
#include "mind/reading/variables.hpp"
#include "mind/words.hpp"

namespace throng::mind {
namespace {

using content::Fields;
using content::Node;
using content::Type;

constexpr std::size_t max_deeds = 16384;
constexpr std::size_t max_assignments = 1024;

/// A constant that keeps the words from which it was read.
Expression numbered(std::size_t number, const Node& source) {
  Expression expression = content::constant_expression(content::index_value(number), Type::number);
  expression.source =
      std::make_shared<const content::Source>(content::Source{source.at, source.text});
  return expression;
}

bool names_entity(std::string_view text) {
  const content::Lexicon& all = lexicon();
  const auto is_named = [&](const content::Shorthand& each) { return each.name == text; };
  return std::any_of(all.words.begin(), all.words.end(),
                     [&](const content::Signature& word) {
                       return word.result == Type::entity && word.usage == text;
                     }) ||
         std::any_of(all.selectors.begin(), all.selectors.end(), is_named) ||
         std::any_of(all.shorthands.begin(), all.shorthands.end(), is_named);
}

/// Refuses those that would do nothing, or be rounded. A default that is written out does not
/// count, since Groot2 writes them all.
void refuse_idle_arguments(const TaskSpec& spec, Fields& fields) {
  const auto given = [&](std::string_view name) -> const Node* {
    const auto found = std::find_if(spec.parameters.begin(), spec.parameters.end(),
                                    [&](const Parameter& each) { return each.name == name; });
    const Node* node = found == spec.parameters.end() ? nullptr : fields.optional(name);
    const std::optional<double> number =
        node == nullptr ? std::nullopt : content::parse_number(node->text);
    const bool is_default =
        node != nullptr && node->kind == Node::Kind::scalar &&
        (number ? number == content::parse_number(found->fallback) : node->text == found->fallback);
    return is_default ? nullptr : node;
  };
  for (const Parameter& parameter : spec.parameters) {
    const Node* node = given(parameter.name);
    if (node == nullptr) {
      continue;
    }
    if (given(parameter.rival) != nullptr) {
      fields.faults().error(node->at,
                            fmt::format("give either {} or {}", parameter.name, parameter.rival));
    }
    if (const Node* law = given("by");
        !parameter.law.empty() && (law == nullptr || law->text != parameter.law)) {
      fields.faults().error(node->at,
                            fmt::format("{} needs 'by: {}'", parameter.name, parameter.law));
    }
    if (const double number = content::parse_number(node->text).value_or(0);
        parameter.is_whole && number != std::floor(number)) {
      fields.faults().error(node->at, fmt::format("{} must be a whole number", parameter.name));
    }
  }
}

}  // namespace

Expression BrainReader::compile(const Node& source, Type type) {
  Expression expression = content::compile_expression(source, type, scope_, faults());
  note_reads(expression, brain_);
  context_.count_instructions(expression.code.size(), source.at);
  return expression;
}

Expression BrainReader::compile_optional(Fields& fields, std::string_view key, Type type) {
  const Node* source = fields.optional(key);
  return source == nullptr ? Expression() : compile(*source, type);
}

Expression BrainReader::compile_number(const Node& source, std::string_view what,
                                       content::Range range) {
  if (!content::parse_number(source.text)) {
    return compile(source, Type::number);
  }
  Expression number = numbered(0, source);
  number.code[0].constant = content::read_number(source, what, range, faults());
  return number;
}

Expression BrainReader::compile_number(Fields& fields, std::string_view key, float fallback,
                                       content::Range range) {
  const Node* source = fields.optional(key);
  return source == nullptr ? content::constant_expression({fallback}, Type::number)
                           : compile_number(*source, key, range);
}

std::size_t BrainReader::heed(const Node& event) {
  const std::string name = content::read_text(event, "an event", faults());
  return name.empty() ? 0 : scope_.heed(name, event.at);
}

Script BrainReader::read_script(const Node* actions) {
  const auto begin = static_cast<std::uint16_t>(brain_.deeds.size());
  for (const Node& action : content::read_list(actions)) {
    const Written written = identify(action, {});
    if (written.spec == nullptr) {
      continue;
    }
    if (written.spec->form > Form::assignments) {
      faults().error(
          written.kind->at,
          fmt::format("'{}' can take time, so it belongs in a state's 'do' or in a tree; "
                      "here go actions such as set, emit and send",
                      written.spec->name));
    } else if (brain_.deeds.size() == max_deeds) {
      faults().error(action.at, fmt::format("a brain may have at most {} such actions", max_deeds));
      faults().throw_if_errors();
    } else {
      read_leaf(written, brain_.deeds.emplace_back(Task{written.spec}));
    }
  }
  return {begin, static_cast<std::uint16_t>(brain_.deeds.size())};
}

/// What is no map stands for the first parameter.
void BrainReader::read_leaf(const Written& written, Task& task) {
  const TaskSpec& spec = *written.spec;
  brain_.fights = brain_.fights || spec.fights;
  Node body = written.body != nullptr ? *written.body : Node{Node::Kind::empty, written.kind->at};
  if (spec.form == Form::assignments) {
    std::vector<Argument> assignments;
    for (const content::Entry& entry : content::read_entries(&body, spec.name, faults())) {
      assignments.push_back(read_assignment(entry, spec.name == "add"));
    }
    if (body.kind == Node::Kind::empty || assignments.size() > max_assignments) {
      faults().error(body.at,
                     fmt::format("{0} takes 1 to {1} variables, as in {{{0}: {{count: 1}}}}",
                                 spec.name, max_assignments));
    }
    store_arguments(std::move(assignments), task);
    return;
  }
  if ((body.kind == Node::Kind::scalar || body.kind == Node::Kind::list) &&
      !spec.parameters.empty()) {
    body = map_at(spec.parameters[0].name, body);
  }
  Fields fields(body, spec.name, faults());
  read_arguments(spec, fields, task);
}

void BrainReader::read_arguments(const TaskSpec& spec, Fields& fields, Task& task) {
  std::vector<Argument> arguments;
  for (const Parameter& parameter : spec.parameters) {
    const bool is_required = parameter.fallback == required;
    if (const Node* given =
            is_required ? fields.required(parameter.name) : fields.optional(parameter.name)) {
      arguments.push_back(read_argument(*given, parameter));
    } else if (is_required || parameter.fallback.empty()) {
      arguments.emplace_back();
    } else {
      arguments.push_back(read_argument(scalar_at(fields.at(), parameter.fallback), parameter));
      arguments.back().expression.source.reset();
    }
  }
  refuse_idle_arguments(spec, fields);
  store_arguments(std::move(arguments), task);
}

Argument BrainReader::read_argument(const Node& node, const Parameter& parameter) {
  switch (parameter.kind) {
    case ParameterKind::number:
      return {compile_number(node, parameter.name, parameter.range)};
    case ParameterKind::condition:
      return {compile(node, Type::truth)};
    case ParameterKind::entity:
      return {compile(node, Type::entity)};
    case ParameterKind::point:
      return {compile(node, Type::point)};
    case ParameterKind::text:
      return {compile(node, Type::text)};
    case ParameterKind::choice: {
      const std::vector<std::string> names(parameter.choices.begin(), parameter.choices.end());
      return {numbered(content::read_choice(node, "choice", names, faults()).value_or(0), node)};
    }
    case ParameterKind::message:
      return {numbered(
          raw(context_.send_event(content::read_text(node, parameter.name, faults()), node.at)),
          node)};
    case ParameterKind::variable:
      return {.variable = read_assignable(node)};
    case ParameterKind::projectile:
    case ParameterKind::creature:
      return {numbered(
          raw(combat::read_archetype_name(node, parameter.kind == ParameterKind::projectile,
                                          context_.archetypes, context_.forms, faults())),
          node)};
    case ParameterKind::skill: {
      const auto skill = content::read_choice(node, "skill", context_.book.skill_names, faults());
      learn(skill ? static_cast<combat::SkillId>(*skill) : combat::SkillId::none);
      return {numbered(skill.value_or(0), node)};
    }
    case ParameterKind::effect:
      return {numbered(
          content::read_choice(node, "effect", context_.book.effect_names, faults()).value_or(0),
          node)};
    case ParameterKind::layer:
    case ParameterKind::stored_layer:
      return {numbered(
          raw(context_.playbook.read_layer_name(node, context_.factions, faults(),
                                                parameter.kind == ParameterKind::stored_layer)),
          node)};
    case ParameterKind::tag:
      return {numbered(
          content::read_choice(node, "tag", context_.playbook.tags, faults()).value_or(0), node)};
    case ParameterKind::formation:
      return {numbered(
          content::read_choice(node, "formation", context_.playbook.formation_names(), faults())
              .value_or(0),
          node)};
    case ParameterKind::curve:
      return {read_curve(node)};
    case ParameterKind::keyframes:
      return {read_keyframes(node, context_)};
    case ParameterKind::script:
      break;
  }
  return {.script = read_script(&node)};
}

Expression BrainReader::read_curve(const Node& node) {
  const Node name = scalar_at(node.at, "t");
  const auto word = std::find_if(words().begin(), words().end(), [](const Word& each) {
    return each.signature.usage == "curve_time";
  });
  const content::Instruction time{.op = content::Op::word,
                                  .index = static_cast<std::uint32_t>(word - words().begin())};
  scope_.bindings.insert(scope_.bindings.begin(), {&name, {{time}, Type::number}});
  Expression curve = compile(node, Type::point);
  scope_.bindings.erase(scope_.bindings.begin());
  return curve;
}

/// Empty after a fault.
Expression BrainReader::read_assignable(const Node& name) {
  if (content::is_plain_name(name.text) && !scope_.find(name.text, name.at)) {
    faults().error(name.at, content::unknown_name("variable", name.text, scope_.names()) +
                                " (a new one must be declared under 'vars')");
    return {};
  }
  const std::size_t errors = faults().error_count();
  Expression variable = compile(name, Type::none);
  const std::optional<Address> address = address_of(variable);
  if (!address && faults().error_count() == errors) {
    faults().error(name.at,
                   fmt::format("'{}' is no variable, so it cannot be set; declare one under 'vars'",
                               name.text));
  }
  if (address && address->scope == Scope::npc) {
    may_change_[address->slot] = true;
  }
  return address ? variable : Expression();
}

Argument BrainReader::read_assignment(const content::Entry& entry, bool adds) {
  Expression variable = read_assignable(*entry.name);
  if (adds && !variable.empty() && variable.type != Type::number) {
    faults().error(entry.name->at, fmt::format("'{}' is {}, so it cannot be added to; use set",
                                               entry.name->text, content::describe(variable.type)));
  }
  if (variable.type == Type::text && names_entity(entry.body->text)) {
    faults().warning(entry.body->at,
                     fmt::format("'{0}' holds text, so this stores the word '{1}'; to hold an "
                                 "entity, start it as nobody",
                                 entry.name->text, entry.body->text));
  }
  return {variable.empty() ? Expression() : compile(*entry.body, variable.type), {}, variable};
}

void BrainReader::store_arguments(std::vector<Argument> arguments, Task& task) {
  task.first_argument = static_cast<std::uint32_t>(brain_.arguments.size());
  task.argument_count = static_cast<std::uint16_t>(arguments.size());
  std::move(arguments.begin(), arguments.end(), std::back_inserter(brain_.arguments));
}

}  // namespace throng::mind

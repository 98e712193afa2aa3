#include "mind/reading/brain_scope.hpp"

#include <fmt/core.h>

#include "combat/formula.hpp"
#include "mind/words.hpp"

namespace throng::mind {

const Variable* find_variable(const Library& library, const Brain& brain, std::string_view name) {
  if (name.starts_with("world.") || name.starts_with("squad.")) {
    return (name.starts_with("world.") ? library.world : library.squad)
        .find(name.substr(name.find('.') + 1));
  }
  return brain.board.find(name);
}

std::vector<std::string> variable_names(const Library& library, const Brain& brain) {
  std::vector<std::string> names = brain.board.names();
  for (const Variable& variable : library.world.variables) {
    names.push_back("world." + variable.name);
  }
  for (const Variable& variable : library.squad.variables) {
    names.push_back("squad." + variable.name);
  }
  return names;
}

Expression reading_of(const Variable& variable) {
  return {{variable.address.instruction()}, type_of(variable.address.holds)};
}

std::size_t BrainScope::heed(const std::string& event, const content::Location& at) {
  constexpr std::size_t max_events = 64;
  const EventId id = context_.heed_event(event, at);
  const std::size_t place = brain_.place_of(id);
  if (place == max_events) {
    context_.faults.error(at, fmt::format("a brain may heed at most {} events", max_events));
    return 0;
  }
  if (place == brain_.events.size()) {
    brain_.events.push_back({id, no_slot});
  }
  brain_.reads_enemies = brain_.reads_enemies || id == EventId::sighted || id == EventId::lost;
  return place;
}

const content::Lexicon& BrainScope::lexicon() const {
  return mind::lexicon();
}

std::optional<Expression> BrainScope::find(const std::string& name, const content::Location& at) {
  if (name.starts_with("event.")) {
    return content::constant_expression(
        content::index_value(heed(name.substr(name.find('.') + 1), at)), content::Type::event);
  }
  for (Binding& binding : bindings) {
    if (binding.name->text == name) {
      binding.is_used = true;
      return binding.value;
    }
  }
  const Variable* variable = find_variable(context_.library, brain_, name);
  if (variable != nullptr && variable->address.scope == Scope::npc) {
    used_[variable->address.slot] = true;
  }
  return variable == nullptr ? combat::find_figure(context_.book, name)
                             : std::optional(reading_of(*variable));
}

std::optional<std::size_t> BrainScope::find_layer(std::string_view name) {
  const auto layer = context_.playbook.use_layer(name, context_.factions);
  return layer ? std::optional<std::size_t>(raw(*layer)) : std::nullopt;
}

std::vector<std::string> BrainScope::layers() const {
  std::vector<std::string> known = context_.playbook.layer_names();
  known.insert(known.end(), context_.factions.begin(), context_.factions.end());
  return known;
}

std::vector<std::string> BrainScope::names() const {
  std::vector<std::string> known = variable_names(context_.library, brain_);
  const std::vector<std::string> figures = combat::figure_names(context_.book);
  known.insert(known.end(), figures.begin(), figures.end());
  for (const Binding& binding : bindings) {
    known.push_back(binding.name->text);
  }
  return known;
}

}  // namespace throng::mind

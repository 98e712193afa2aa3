#include "scenario/vocabulary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "content/fields.hpp"
#include "mind/outline.hpp"
#include "sim/content.hpp"

namespace throng::scenario {

Vocabulary::Vocabulary(const World& world) : world_(world) {
  const Entities& entities = world.start->entities;
  for (Row row = 0; row < entities.rows(); ++row) {
    add_key(std::string(key_of(entities, world.start->keys, row)),
            std::string(names().of(entities.archetype[row])));
  }
}

void Vocabulary::add_key(const std::string& key, const std::string& archetype) {
  if (key.empty()) {
    return;
  }
  Archetypes& archetypes = keys_[key];
  if (const std::size_t index = content::position_of(names().archetypes, archetype);
      index < names().archetypes.size()) {
    archetypes.insert(static_cast<ArchetypeId>(index));
  } else if (!archetype.empty()) {
    // The spawn will be refused, and that names the fault better than its states could.
    archetypes = all_archetypes();
  }
}

std::string Vocabulary::read_key(const content::Node& node, content::Diagnostics& faults) {
  std::vector<std::string> known;
  known.reserve(keys_.size());
  for (const auto& [key, archetypes] : keys_) {
    known.push_back(key);
  }
  content::read_choice(node, "entity", known, faults);
  mentions_.push_back(node);
  return node.text;
}

std::string Vocabulary::read_key_or_none(const content::Node& node, content::Diagnostics& faults) {
  return node.text == "none" && !node.quoted ? "" : read_key(node, faults);
}

Archetypes Vocabulary::archetypes_of(const std::string& key) const {
  const auto found = keys_.find(key);
  return found != keys_.end() ? found->second : all_archetypes();
}

Archetypes Vocabulary::all_archetypes() const {
  Archetypes all;
  for (std::size_t index = 0; index < names().archetypes.size(); ++index) {
    all.insert(static_cast<ArchetypeId>(index));
  }
  return all;
}

std::vector<bool> Vocabulary::read_states(const content::Node& node, const Archetypes& owners,
                                          content::Diagnostics& faults) const {
  const mind::Library& library = content().library;
  std::set<std::string> names{library.labels[raw(mind::evading_label)]};
  for (const ArchetypeId owner : owners) {
    for (const StateId label : mind::labels_under(library.brain_of(owner), 0)) {
      names.insert(library.labels[raw(label)]);
    }
  }
  const std::vector<std::string> known(names.begin(), names.end());
  std::vector<bool> accepted(library.labels.size());
  for (const content::Node& name : read_alternatives(node, "state", faults)) {
    content::read_choice(name, "state", known, faults);
    if (name.text == library.labels[raw(mind::evading_label)]) {
      accepted[raw(mind::evading_label)] = true;
    }
    for (const ArchetypeId owner : owners) {
      for (const StateId label : mind::labels_within(library, library.brain_of(owner), name.text)) {
        accepted[raw(label)] = true;
      }
    }
  }
  return accepted;
}

std::span<const content::Node> read_alternatives(const content::Node& node, std::string_view what,
                                                 content::Diagnostics& faults) {
  const std::span<const content::Node> values = content::read_list(&node);
  if (values.empty()) {
    faults.error(node.at, fmt::format("{} is empty; give a value, or a list of them", what));
  }
  return values;
}

}  // namespace throng::scenario

#include "mind/library_reader.hpp"

#include <fmt/core.h>

#include "mind/brain_reader.hpp"
#include "mind/words.hpp"

namespace throng::mind {

using content::Entry;

LibraryReader::LibraryReader(std::vector<Entry> brains, content::Diagnostics& faults)
    : brains_(std::move(brains)), faults_(faults) {
  for (const Entry& brain : brains_) {
    brain_names_.push_back(brain.name->text);
  }
}

void LibraryReader::add_archetype(content::Fields& archetype) {
  const std::size_t idle = content::position_of(brain_names_, "idle");
  const content::Node* named = archetype.optional("brain");
  const auto brain =
      named == nullptr ? idle : content::read_choice(*named, "brain", brain_names_, faults_);
  users_.push_back({archetype.at(),
                    content::read_entries(archetype.optional("vars"), "vars", faults_),
                    brain.has_value()});
  Temperament temperament{static_cast<std::uint32_t>(brain.value_or(idle))};
  temperament.leash_m = archetype.number("leash", temperament.leash_m, {1, max_coordinate_m});
  temperament.senses = senses::read_senses(archetype);
  library_.temperaments.push_back(temperament);
}

/// The first of `names` are the brain's own, and have `defaults`.
void LibraryReader::bind_variables(std::size_t archetype, std::span<const std::string> names,
                                   std::span<const float> defaults, const std::vector<bool>& used) {
  Temperament& temperament = library_.temperaments[archetype];
  const std::string& brain = brain_names_[temperament.brain];
  temperament.variables.assign(defaults.begin(), defaults.end());
  temperament.variables.resize(names.size());
  std::vector<bool> given(names.size());
  for (const Entry& variable : users_[archetype].variables) {
    const std::size_t index = content::position_of(names, variable.name->text);
    temperament.variables[index] =
        content::read_number(*variable.body, names[index], content::any_number, faults_);
    given[index] = true;
    if (!used[index] && index >= defaults.size()) {
      faults_.warning(variable.name->at,
                      fmt::format("in the brain '{}', {}", brain,
                                  content::unknown_name("variable", names[index],
                                                        names.first(defaults.size()))));
    }
  }
  for (std::size_t index = defaults.size(); index < names.size(); ++index) {
    if (used[index] && !given[index]) {
      faults_.error(users_[archetype].at,
                    fmt::format("the brain '{}' needs the variable '{}'; set it in the vars of "
                                "this archetype or of the brain",
                                brain, names[index]));
    }
  }
}

void LibraryReader::read_one(std::size_t brain, std::span<const std::string> factions) {
  content::Fields fields(*brains_[brain].body, "a brain", faults_);
  std::vector<std::string> names;
  std::vector<float> defaults;
  for (const Entry& variable : content::read_entries(fields.optional("vars"), "vars", faults_)) {
    names.push_back(variable.name->text);
    defaults.push_back(
        content::read_number(*variable.body, names.back(), content::any_number, faults_));
  }
  std::vector<std::size_t> archetypes;
  for (std::size_t archetype = 0; archetype < users_.size(); ++archetype) {
    if (users_[archetype].valid && library_.temperaments[archetype].brain == brain) {
      archetypes.push_back(archetype);
      for (const Entry& variable : users_[archetype].variables) {
        if (content::position_of(names, variable.name->text) == names.size()) {
          names.push_back(variable.name->text);
        }
      }
    }
  }
  const std::vector<bool> used = read_brain(fields, {word_signatures(), names, factions}, library_);
  for (const std::size_t archetype : archetypes) {
    bind_variables(archetype, names, defaults, used);
  }
}

Library LibraryReader::finish(std::span<const std::string> factions) {
  for (std::size_t brain = 0; brain < brains_.size(); ++brain) {
    read_one(brain, factions);
  }
  return std::move(library_);
}

}  // namespace throng::mind

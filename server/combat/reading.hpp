/// Reads a rulebook.
#pragma once

#include <span>

#include "combat/rulebook.hpp"
#include "motion/body_spec.hpp"

namespace throng::combat {

struct RulebookSource {
  std::span<const content::Entry> stats;
  /// The stock ones of `EffectId` are among them.
  std::span<const content::Entry> effects;
  std::span<const content::Entry> skills;
  std::span<const std::string> factions;
  /// By ArchetypeId.
  const content::NameList& archetypes;
  std::span<const motion::Form> forms;
};

/// Its `plain` profile has the world's rules already.
void read_rulebook(const RulebookSource& source, Rulebook& book, content::Diagnostics& faults);

/// Reads an archetype's `combat`, `stats`, `skills`, `effects`, `immune` and `corpse`.
Profile read_profile(content::Fields& archetype, const Rulebook& book, float speed_mps, float hp);

// The rest is for the readers of the parts.

Effect read_effect(const content::Node& node, const RulebookSource& source, const Rulebook& book,
                   content::Diagnostics& faults);
Skill read_skill(const content::Entry& entry, const RulebookSource& source, Rulebook& book,
                 content::Diagnostics& faults);

/// `Id` is a place in `names`.
template <typename Id, typename Names>
std::vector<Id> read_ids(const content::Node* list, std::string_view kind, const Names& names,
                         content::Diagnostics& faults) {
  std::vector<Id> ids;
  for (const content::Node& name : content::read_list(list)) {
    if (const auto place = content::read_choice(name, kind, names, faults)) {
      ids.push_back(static_cast<Id>(*place));
    }
  }
  return ids;
}

Tags read_tags(const content::Node* list, const Rulebook& book, content::Diagnostics& faults);

/// Reports an archetype that is a projectile if it must not be, and the reverse.
ArchetypeId read_archetype_name(const content::Node& name, bool is_projectile,
                                const content::NameList& archetypes,
                                std::span<const motion::Form> forms, content::Diagnostics& faults);

}  // namespace throng::combat

#include "senses/factions.hpp"

#include <fmt/core.h>

namespace throng::senses {

Factions read_factions(std::span<const content::Entry> entries, content::Diagnostics& faults) {
  Factions factions{{std::string(players_faction)}};
  for (const content::Entry& entry : entries) {
    if (entry.name->text == players_faction) {
      continue;
    }
    if (factions.names.size() == max_factions) {
      faults.error(entry.name->at, fmt::format("a world may have at most {} factions, with '{}'",
                                               max_factions, players_faction));
      faults.throw_if_errors();
    }
    factions.names.push_back(entry.name->text);
  }
  factions.hostile.resize(factions.names.size());
  for (std::size_t faction = 0; faction < factions.names.size(); ++faction) {
    factions.friendly.push_back(only(static_cast<FactionId>(faction)));
  }
  for (const content::Entry& entry : entries) {
    content::Fields fields(*entry.body, "a faction", faults);
    const auto own = static_cast<FactionId>(content::position_of(factions.names, entry.name->text));
    for (const auto& [key, relation] :
         {std::pair{"hostile", Relation::hostile}, {"friendly", Relation::friendly}}) {
      for (const content::Node& name : content::read_list(fields.optional(key))) {
        const auto other = content::read_choice(name, "faction", factions.names, faults);
        if (other && relation == Relation::friendly &&
            factions.is_hostile(own, static_cast<FactionId>(*other))) {
          faults.error(name.at, fmt::format("'{}' is hostile too; remove one of them", name.text));
        } else if (other) {
          factions.relate(own, static_cast<FactionId>(*other), relation);
        }
      }
    }
  }
  return factions;
}

}  // namespace throng::senses

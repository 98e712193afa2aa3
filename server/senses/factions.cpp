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
  for (const content::Entry& entry : entries) {
    content::Fields fields(*entry.body, "a faction", faults);
    for (const content::Node& name : content::read_list(fields.optional("hostile"))) {
      if (const auto enemy = content::read_choice(name, "faction", factions.names, faults)) {
        factions.hostile[content::position_of(factions.names, entry.name->text)] |= FactionSet{1}
                                                                                    << *enemy;
      }
    }
  }
  return factions;
}

}  // namespace throng::senses

/// Who is hostile to whom.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "content/fields.hpp"
#include "core/ids.hpp"

namespace throng::senses {

/// A bit for each faction.
using FactionSet = std::uint64_t;
/// The last bit is left for those of no faction.
constexpr std::size_t max_factions = 63;

constexpr FactionSet only(FactionId faction) {
  return faction == FactionId::none ? 0 : FactionSet{1} << raw(faction);
}

/// Every world has this faction, and it is an actor's unless the game names another.
constexpr std::string_view players_faction = "players";

struct Factions {
  std::vector<std::string> names;
  /// By faction. Hostility is one-way.
  std::vector<FactionSet> hostile;

  FactionSet enemies_of(FactionId faction) const {
    return faction == FactionId::none ? 0 : hostile[raw(faction)];
  }
};

Factions read_factions(std::span<const content::Entry> entries, content::Diagnostics& faults);

}  // namespace throng::senses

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

enum class Relation : std::uint8_t { neutral, hostile, friendly };

struct Factions {
  std::vector<std::string> names;
  /// By faction. Hostility is one-way.
  std::vector<FactionSet> hostile;
  /// The same for those that it helps and never fights. Each is friendly to itself.
  std::vector<FactionSet> friendly;

  void relate(FactionId faction, FactionId other, Relation relation) {
    for (const auto& [sets, meaning] :
         {std::pair{&hostile, Relation::hostile}, {&friendly, Relation::friendly}}) {
      FactionSet& set = (*sets)[raw(faction)];
      set = relation == meaning ? set | only(other) : set & ~only(other);
    }
  }

  bool is_hostile(FactionId faction, FactionId other) const {
    return (enemies_of(faction) & only(other)) != 0;
  }

  bool is_friendly(FactionId faction, FactionId other) const {
    return faction != FactionId::none && (friendly[raw(faction)] & only(other)) != 0;
  }

  FactionSet enemies_of(FactionId faction) const {
    return faction == FactionId::none ? 0 : hostile[raw(faction)];
  }
};

Factions read_factions(std::span<const content::Entry> entries, content::Diagnostics& faults);

}  // namespace throng::senses

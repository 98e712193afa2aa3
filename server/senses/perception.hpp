/// Seeing and hearing: how enemies become an NPC's contacts, and cease to be.
#pragma once

#include "senses/awareness.hpp"
#include "senses/rosters.hpp"

namespace throng::senses {

/// An NPC looks round this often.
constexpr float look_period_s = 0.2F;

struct Surroundings {
  /// They hold all of `enemies`.
  const Rosters& rosters;
  FactionSet enemies;
  const nav::LineOfSight& sight;
};

/// The rows of the enemies that the NPC came to perceive in this tick, and ceased to; or no_row.
struct News {
  Row sighted = no_row;
  Row lost = no_row;
};

/// For each tick. It forgets, and looks round if that is due or the NPC has cause to. `spared` is
/// an entity that nearer ones do not push out of its mind.
News perceive(const Awareness& mind, const Surroundings& around, bool is_due, EntityId spared);

/// Whether `perceive` would do nothing, for one that has looked and is not due to look again.
bool is_uneventful(const Awareness& mind);

}  // namespace throng::senses

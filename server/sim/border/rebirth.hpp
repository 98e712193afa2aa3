/// For travellers whose minds cannot be read, as when a reload came while they were on their way.
#pragma once

#include "sim/border/frontier.hpp"
#include "sim/consequences.hpp"

namespace throng::sim {

using Travellers = std::map<EntityId, const Likeness*>;

/// Each keeps its id, key, place and health. With a parcel, which is not trusted and may be null,
/// it also keeps its home, spawn, squad, owner and threat. Its brain begins again. One whose
/// archetype is gone, or that has no ground, is despawned.
void bear_anew(const Frontier& zone, const Consequences& to, const Travellers& travellers,
               const State* parcel, Tick sent);

}  // namespace throng::sim

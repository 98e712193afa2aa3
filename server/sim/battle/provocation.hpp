/// How entities come onto threat lists, and NPCs into combat.
#pragma once

#include "sim/consequences.hpp"

namespace throng::sim {

bool keeps_threat(const Consequences& to, Row row);

/// Lists `other` and engages the NPC, unless it cannot be pulled, or not by that one.
void provoke(const Consequences& to, Row npc, Row other, float threat, Reason reason);

/// The same for damage and healing, which go by the source's stat and to its proxy, and bring in
/// its owner.
void cause_threat(const Consequences& to, Row npc, Row source, float threat, Reason reason);

/// Tells the pets of `row` whom it is fighting.
void note_foe(const Consequences& to, Row row, Row foe);

/// Shares the threat of each pending healing among the NPCs that fight the healed.
void share_healing(const Consequences& to);

void call_for_help(const Consequences& to, Row npc);

/// Empties its list, and takes it out of combat.
void disengage(const Consequences& to, Row npc);

}  // namespace throng::sim

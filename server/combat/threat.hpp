/// An NPC's threat list, and the victim that follows from it.
#pragma once

#include "combat/records.hpp"

namespace throng::combat {

/// no_row if `other` is not on the NPC's list.
inline Row entry_of(const Records& records, Row npc, Row other) {
  return other == no_row
             ? no_row
             : records.threats.find(npc, records.threats->who.ids, records.entities.id[other]);
}

inline float threat_of(const Records& records, Row npc, Row other) {
  const Row entry = entry_of(records, npc, other);
  return entry == no_row ? 0 : records.threats->amount[entry];
}

float top_threat(const Records& records, Row npc);

/// Lists `other`, if there is room. Threat never falls below 0. Not for parallel phases.
void add_threat(const Records& records, Row npc, Row other, float amount);

/// For `other`, or for all if that is no_row.
void scale_threat(const Records& records, Row npc, Row other, float factor);

/// Whether one who is listed stays so: it is there, alive, in the open and not far off.
bool is_fair_target(const Records& records, Row npc, Row other);

void drop_unfair_targets(const Records& records, Row npc);

struct Choice {
  Row victim = no_row;
  Reason reason = Reason::none;
};

/// A challenger must clearly out-threaten the victim, so that two close rivals do not make the NPC
/// spin between them. One whom it can get at comes before one whom it cannot, and among those a
/// fixate or a taunt comes first. All who are listed must be there.
Choice choose_victim(const Records& records, Row npc);

}  // namespace throng::combat

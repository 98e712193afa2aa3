/// The course of a cast: its wind-up, its active time and its recovery.
#pragma once

#include "sim/consequences.hpp"

namespace throng::sim {

/// Does nothing if the NPC is in no state to. Its brain has the skill, and `target` may be no_row.
void begin_cast(const Consequences& to, Row row, combat::SkillId skill, Row target);

/// For each tick of it, after all have moved.
void advance_cast(const Consequences& to, Row row);

/// Does nothing if it is not casting. A cast that the game has refused costs no cooldown.
void end_cast(const Consequences& to, Row row, Reason reason);

/// Ends its cast, if that can be interrupted, and then keeps it from casting for a time.
void interrupt(const Consequences& to, Row row, float lockout_s);

}  // namespace throng::sim

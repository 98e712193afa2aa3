/// What an NPC that keeps a threat list does with it at each tick, whatever its brain is doing.
#pragma once

#include "mind/agent.hpp"

namespace throng::mind {

/// The gap between bodies from which it fights.
float fighting_range_m(const Agent& agent);

/// Whether nothing solid is between it and the other.
bool has_clear_view(const Agent& agent, Row other);

/// With whom an entity has lately traded a blow; else no_row.
Row present_foe_of(const Situation& world, Row row);

/// Whether it could add a foe of its owner or its squad to its list, and not just evade for it.
bool could_join(const Agent& agent, Row foe);

/// Why it has not attacked an enemy that it perceives within its aggro range.
std::string_view objection_to_pull(const Agent& agent, Row other);

/// Drops and adds targets, picks its victim, and gives up if it must.
void assess(const Agent& agent, bool is_looking);

/// For each tick at which it flees or is knocked about. Its leash gives, until it is back.
void slacken_leash(const Agent& agent);

}  // namespace throng::mind

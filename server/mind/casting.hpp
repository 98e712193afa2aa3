/// How an NPC picks a skill, and what its body does while it casts one. The serial phases begin a
/// cast, keep its time, and work out what it strikes.
#pragma once

#include "mind/agent.hpp"

namespace throng::mind {

/// Whether anything keeps it from beginning any cast.
bool is_busy(const Agent& agent);

/// Whether a silence or a root rules the skill out.
bool is_hindered(const Entities& entities, Row row, const combat::Skill& skill);

/// Whom the skill would be cast at, if it has nobody named; no_row for nobody.
Row usual_target(const Agent& agent, const Technique& technique);

/// Whether its cooldown, range, sight and condition allow it now, whichever way the NPC faces.
bool is_ready(const Agent& agent, const Technique& technique, Row target);

/// Means to begin the next of its combo, or else its most urgent skill that is ready, if any is.
void try_skills(const Agent& agent);

/// For each tick of a cast that has the whole body.
void perform_cast(Agent& agent);

}  // namespace throng::mind

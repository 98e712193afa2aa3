/// Whom a cast strikes, and what that does to them.
#pragma once

#include "sim/battle/hits.hpp"

namespace throng::sim {

/// What a cast does once, as its wind-up ends: its effects on itself, its summons, its shot.
void release(const Consequences& to, Row caster);

/// Strikes those who are in its shape now, and whom it has not struck before.
void strike(const Consequences& to, Row caster);

/// Reports a miss, if it has not struck its target.
void own_up_to_miss(const Consequences& to, Row caster);

/// `hit` has the target and the source. Its amount stands if the skill has no formula for that, or
/// the source has gone.
void apply_skill(const Consequences& to, combat::SkillId skill, std::uint32_t cast, Hit hit);

}  // namespace throng::sim

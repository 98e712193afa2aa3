/// Puts effects on entities and takes them off, with all that follows from that.
#pragma once

#include "combat/auras.hpp"
#include "core/function_ref.hpp"
#include "sim/consequences.hpp"

namespace throng::sim {

/// `is_final` passes over immunities, for what the game reports where it has the authority.
void afflict(const Consequences& to, Row bearer, const combat::Application& applied,
             bool is_final = false);

/// Ends up to `most` of the effects that `is_meant`, the latest first.
void cure(const Consequences& to, Row bearer, FunctionRef<bool(combat::EffectId)> is_meant,
          Reason reason, std::uint32_t most = combat::max_auras);

void dispel(const Consequences& to, Row bearer, combat::Tags tags,
            std::uint32_t most = combat::max_auras);

/// For when its auras or its stats have changed.
void feel_auras(const Consequences& to, Row bearer);

/// Lets its auras pulse and expire. Returns when they next need that.
Tick age_auras(const Consequences& to, Row bearer);

}  // namespace throng::sim

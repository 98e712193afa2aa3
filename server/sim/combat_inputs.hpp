/// Applies the commands of combat. Each returns the entity that it acted on, or throws a Refusal.
#pragma once

#include "sim/inputs.hpp"

namespace throng::sim {

EntityId apply(const Damage& command, const CommandScope& scope);
EntityId apply(const Heal& command, const CommandScope& scope);
EntityId apply(const SetHealth& command, const CommandScope& scope);
EntityId apply(const Kill& command, const CommandScope& scope);
EntityId apply(const SetStat& command, const CommandScope& scope);
EntityId apply(const ChangeThreat& command, const CommandScope& scope);
EntityId apply(const Taunt& command, const CommandScope& scope);
EntityId apply(const ApplyEffect& command, const CommandScope& scope);
EntityId apply(const RemoveEffect& command, const CommandScope& scope);
EntityId apply(const Cast& command, const CommandScope& scope);
EntityId apply(const Interrupt& command, const CommandScope& scope);
EntityId apply(const CastResult& command, const CommandScope& scope);
EntityId apply(const Evade& command, const CommandScope& scope);
EntityId apply(const SetStance& command, const CommandScope& scope);
EntityId apply(const SetRelation& command, const CommandScope& scope);

combat::Temper read_temper(const std::string& stance);

}  // namespace throng::sim

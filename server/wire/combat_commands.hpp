/// The commands of combat, to and from their messages.
#pragma once

#include "sim/combat_commands.hpp"
#include "throng/v1/commands.pb.h"

namespace throng::wire {

sim::Damage read_action(const v1::Damage& message);
sim::Heal read_action(const v1::Heal& message);
sim::SetHealth read_action(const v1::SetHealth& message);
sim::Kill read_action(const v1::Kill& message);
sim::SetStat read_action(const v1::SetStat& message);
sim::ChangeThreat read_action(const v1::ChangeThreat& message);
sim::Taunt read_action(const v1::Taunt& message);
sim::ApplyEffect read_action(const v1::ApplyEffect& message);
sim::RemoveEffect read_action(const v1::RemoveEffect& message);
sim::Cast read_action(const v1::Cast& message);
sim::Interrupt read_action(const v1::Interrupt& message);
sim::CastResult read_action(const v1::CastResult& message);
sim::Evade read_action(const v1::Evade& message);
sim::SetStance read_action(const v1::SetStance& message);
sim::SetRelation read_action(const v1::SetRelation& message);

void write_action(const sim::Damage& action, v1::Command& command);
void write_action(const sim::Heal& action, v1::Command& command);
void write_action(const sim::SetHealth& action, v1::Command& command);
void write_action(const sim::Kill& action, v1::Command& command);
void write_action(const sim::SetStat& action, v1::Command& command);
void write_action(const sim::ChangeThreat& action, v1::Command& command);
void write_action(const sim::Taunt& action, v1::Command& command);
void write_action(const sim::ApplyEffect& action, v1::Command& command);
void write_action(const sim::RemoveEffect& action, v1::Command& command);
void write_action(const sim::Cast& action, v1::Command& command);
void write_action(const sim::Interrupt& action, v1::Command& command);
void write_action(const sim::CastResult& action, v1::Command& command);
void write_action(const sim::Evade& action, v1::Command& command);
void write_action(const sim::SetStance& action, v1::Command& command);
void write_action(const sim::SetRelation& action, v1::Command& command);

}  // namespace throng::wire

#include "wire/combat_commands.hpp"

#include "wire/command_fields.hpp"
#include "wire/geometry.hpp"

namespace throng::wire {

sim::Damage read_action(const v1::Damage& message) {
  return {when(message.has_source(), read_ref(message.source())),
          read_ref(message.target()),
          when(message.has_amount(), message.amount()),
          when(message.has_impulse(), decode(message.impulse())),
          when(message.has_threat(), message.threat()),
          when(message.has_stagger(), message.stagger())};
}

void write_action(const sim::Damage& action, v1::Command& command) {
  v1::Damage& out = *command.mutable_damage();
  put(action.source, out, &v1::Damage::mutable_source);
  write_ref(action.target, *out.mutable_target());
  put(action.amount, out, &v1::Damage::set_amount);
  put(action.impulse, out, &v1::Damage::mutable_impulse);
  put(action.threat, out, &v1::Damage::set_threat);
  put(action.stagger, out, &v1::Damage::set_stagger);
}

sim::Heal read_action(const v1::Heal& message) {
  return {when(message.has_source(), read_ref(message.source())), read_ref(message.target()),
          when(message.has_amount(), message.amount())};
}

void write_action(const sim::Heal& action, v1::Command& command) {
  v1::Heal& out = *command.mutable_heal();
  put(action.source, out, &v1::Heal::mutable_source);
  write_ref(action.target, *out.mutable_target());
  put(action.amount, out, &v1::Heal::set_amount);
}

sim::SetHealth read_action(const v1::SetHealth& message) {
  return {read_ref(message.target()), when(message.has_hp(), message.hp()),
          when(message.has_max_hp(), message.max_hp())};
}

void write_action(const sim::SetHealth& action, v1::Command& command) {
  v1::SetHealth& out = *command.mutable_set_health();
  write_ref(action.target, *out.mutable_target());
  put(action.hp, out, &v1::SetHealth::set_hp);
  put(action.max_hp, out, &v1::SetHealth::set_max_hp);
}

sim::Kill read_action(const v1::Kill& message) {
  return {read_ref(message.target()), when(message.has_source(), read_ref(message.source())),
          when(message.has_impulse(), decode(message.impulse()))};
}

void write_action(const sim::Kill& action, v1::Command& command) {
  v1::Kill& out = *command.mutable_kill();
  write_ref(action.target, *out.mutable_target());
  put(action.source, out, &v1::Kill::mutable_source);
  put(action.impulse, out, &v1::Kill::mutable_impulse);
}

sim::SetStat read_action(const v1::SetStat& message) {
  return {read_ref(message.target()), when(message.has_name(), message.name()),
          when(message.has_value(), message.value())};
}

void write_action(const sim::SetStat& action, v1::Command& command) {
  v1::SetStat& out = *command.mutable_set_stat();
  write_ref(action.target, *out.mutable_target());
  put(action.name, out, &v1::SetStat::mutable_name);
  put(action.value, out, &v1::SetStat::set_value);
}

sim::ChangeThreat read_action(const v1::ChangeThreat& message) {
  return {when(message.has_npc(), read_ref(message.npc())),
          when(message.has_source(), read_ref(message.source())),
          when(message.has_add(), message.add()),
          when(message.has_scale(), message.scale()),
          when(message.has_wipe(), message.wipe()),
          when(message.has_drop(), message.drop()),
          when(message.has_redirect(), read_ref(message.redirect())),
          when(message.has_share(), message.share()),
          when(message.has_seconds(), message.seconds())};
}

void write_action(const sim::ChangeThreat& action, v1::Command& command) {
  v1::ChangeThreat& out = *command.mutable_change_threat();
  put(action.npc, out, &v1::ChangeThreat::mutable_npc);
  put(action.source, out, &v1::ChangeThreat::mutable_source);
  put(action.add, out, &v1::ChangeThreat::set_add);
  put(action.scale, out, &v1::ChangeThreat::set_scale);
  put(action.wipe, out, &v1::ChangeThreat::set_wipe);
  put(action.drop, out, &v1::ChangeThreat::set_drop);
  put(action.redirect, out, &v1::ChangeThreat::mutable_redirect);
  put(action.share, out, &v1::ChangeThreat::set_share);
  put(action.seconds, out, &v1::ChangeThreat::set_seconds);
}

sim::Taunt read_action(const v1::Taunt& message) {
  return {read_ref(message.npc()), read_ref(message.source()),
          when(message.has_seconds(), message.seconds()),
          when(message.has_fixate(), message.fixate())};
}

void write_action(const sim::Taunt& action, v1::Command& command) {
  v1::Taunt& out = *command.mutable_taunt();
  write_ref(action.npc, *out.mutable_npc());
  write_ref(action.source, *out.mutable_source());
  put(action.seconds, out, &v1::Taunt::set_seconds);
  put(action.fixate, out, &v1::Taunt::set_fixate);
}

sim::ApplyEffect read_action(const v1::ApplyEffect& message) {
  return {read_ref(message.target()), when(message.has_effect(), message.effect()),
          when(message.has_source(), read_ref(message.source())),
          when(message.has_seconds(), message.seconds()),
          when(message.has_stacks(), message.stacks())};
}

void write_action(const sim::ApplyEffect& action, v1::Command& command) {
  v1::ApplyEffect& out = *command.mutable_apply_effect();
  write_ref(action.target, *out.mutable_target());
  put(action.effect, out, &v1::ApplyEffect::mutable_effect);
  put(action.source, out, &v1::ApplyEffect::mutable_source);
  put(action.seconds, out, &v1::ApplyEffect::set_seconds);
  put(action.stacks, out, &v1::ApplyEffect::set_stacks);
}

sim::RemoveEffect read_action(const v1::RemoveEffect& message) {
  return {read_ref(message.target()), when(message.has_effect(), message.effect()),
          when(message.has_tag(), message.tag()), when(message.has_count(), message.count())};
}

void write_action(const sim::RemoveEffect& action, v1::Command& command) {
  v1::RemoveEffect& out = *command.mutable_remove_effect();
  write_ref(action.target, *out.mutable_target());
  put(action.effect, out, &v1::RemoveEffect::mutable_effect);
  put(action.tag, out, &v1::RemoveEffect::mutable_tag);
  put(action.count, out, &v1::RemoveEffect::set_count);
}

sim::Cast read_action(const v1::Cast& message) {
  return {read_ref(message.npc()), when(message.has_skill(), message.skill()),
          when(message.has_target(), read_ref(message.target()))};
}

void write_action(const sim::Cast& action, v1::Command& command) {
  v1::Cast& out = *command.mutable_cast();
  write_ref(action.npc, *out.mutable_npc());
  put(action.skill, out, &v1::Cast::mutable_skill);
  put(action.target, out, &v1::Cast::mutable_target);
}

sim::Interrupt read_action(const v1::Interrupt& message) {
  return {read_ref(message.npc()), when(message.has_seconds(), message.seconds())};
}

void write_action(const sim::Interrupt& action, v1::Command& command) {
  v1::Interrupt& out = *command.mutable_interrupt();
  write_ref(action.npc, *out.mutable_npc());
  put(action.seconds, out, &v1::Interrupt::set_seconds);
}

sim::CastResult read_action(const v1::CastResult& message) {
  return {read_ref(message.npc()), when(message.has_cast(), message.cast()),
          when(message.has_result(), message.result())};
}

void write_action(const sim::CastResult& action, v1::Command& command) {
  v1::CastResult& out = *command.mutable_cast_result();
  write_ref(action.npc, *out.mutable_npc());
  put(action.cast, out, &v1::CastResult::set_cast);
  put(action.result, out, &v1::CastResult::mutable_result);
}

sim::Evade read_action(const v1::Evade& message) {
  return {read_ref(message.npc())};
}

void write_action(const sim::Evade& action, v1::Command& command) {
  v1::Evade& out = *command.mutable_evade();
  write_ref(action.npc, *out.mutable_npc());
}

sim::SetStance read_action(const v1::SetStance& message) {
  return {read_ref(message.npc()), when(message.has_stance(), message.stance())};
}

void write_action(const sim::SetStance& action, v1::Command& command) {
  v1::SetStance& out = *command.mutable_set_stance();
  write_ref(action.npc, *out.mutable_npc());
  put(action.stance, out, &v1::SetStance::mutable_stance);
}

sim::SetRelation read_action(const v1::SetRelation& message) {
  return {when(message.has_faction(), message.faction()),
          when(message.has_other(), message.other()),
          when(message.has_relation(), message.relation()),
          when(message.has_mutual(), message.mutual())};
}

void write_action(const sim::SetRelation& action, v1::Command& command) {
  v1::SetRelation& out = *command.mutable_set_relation();
  put(action.faction, out, &v1::SetRelation::mutable_faction);
  put(action.other, out, &v1::SetRelation::mutable_other);
  put(action.relation, out, &v1::SetRelation::mutable_relation);
  put(action.mutual, out, &v1::SetRelation::set_mutual);
}

}  // namespace throng::wire

#include "sim/combat_inputs.hpp"

#include <fmt/core.h>

#include "mind/casting.hpp"
#include "motion/forces.hpp"
#include "sim/battle/afflictions.hpp"
#include "sim/battle/casts.hpp"
#include "sim/battle/evasion.hpp"
#include "sim/battle/hits.hpp"
#include "sim/battle/provocation.hpp"
#include "sim/refusal.hpp"

namespace throng::sim {
namespace {

constexpr content::Range any_amount{0, content::any_number.most};

float needed_number(std::optional<float> value, std::string_view command, std::string_view name,
                    content::Range range) {
  if (!value) {
    throw Refusal{fmt::format("{} needs {} {}", command, name == "amount" ? "an" : "a", name)};
  }
  check_number(value, name, range);
  return *value;
}

Row find_somebody(const EntityRef& ref, std::string_view role, const CommandScope& scope) {
  const Row row = find_entity(ref, role, scope.population);
  if (!is_somebody(scope.entities.kind[row])) {
    throw Refusal{fmt::format("{}: that entity is a projectile", role)};
  }
  return row;
}

Row find_npc(const EntityRef& ref, const CommandScope& scope) {
  const Row row = find_somebody(ref, "npc", scope);
  if (!has_brain(scope.entities.kind[row])) {
    throw Refusal{"npc: that entity is an actor"};
  }
  return row;
}

void set_trait(const Consequences& to, Row row, combat::StatId stat, float value) {
  const auto& traits = to.combat.traits;
  const Row known = traits.find(row, traits->stat, stat);
  const Row trait = known != no_row ? known : traits.add(row);
  traits->stat.set(trait, stat);
  traits->value.set(trait, value + 0.0F);
  feel_auras(to, row);
}

}  // namespace

combat::Temper read_temper(const std::string& stance) {
  return static_cast<combat::Temper>(find_word("stance", stance, combat::temper_names));
}

EntityId apply(const Damage& command, const CommandScope& scope) {
  Hit hit{.target = find_entity(command.target, "target", scope.population),
          .source = find_mention(command.source, "source", scope),
          .amount = needed_number(command.amount, "damage", "amount", any_amount),
          .direction = command.impulse,
          .threat_factor = command.threat.value_or(1),
          .stagger = command.stagger.value_or(0),
          .is_from_game = true};
  check_number(command.threat, "threat", {0, 1e6F});
  check_number(command.stagger, "stagger", {0, 1e12F});
  if (command.impulse) {
    check_vector(*command.impulse, "impulse", motion::max_force);
    hit.impulse = length(*command.impulse);
  }
  land_hit(scope.consequences, hit);
  return scope.entities.id[hit.target];
}

EntityId apply(const Heal& command, const CommandScope& scope) {
  const Row row = find_somebody(command.target, "target", scope);
  const Mention source = find_mention(command.source, "source", scope);
  heal(scope.consequences, row, source,
       needed_number(command.amount, "heal", "amount", any_amount));
  return scope.entities.id[row];
}

EntityId apply(const SetHealth& command, const CommandScope& scope) {
  const Row row = find_somebody(command.target, "target", scope);
  Entities& entities = scope.entities;
  if (!command.hp && !command.max_hp) {
    throw Refusal{"setHealth needs hp or maxHp"};
  }
  check_number(command.hp, "hp", {0, combat::max_hp});
  check_number(command.max_hp, "maxHp", {0.001F, combat::max_hp});
  const bool is_npc = has_brain(entities.kind[row]);
  if (is_npc && !entities.is_alive(row)) {
    throw Refusal{"target: that NPC has just died"};
  }
  if (is_npc && command.max_hp) {
    set_trait(scope.consequences, row, combat::StatId::max_hp, *command.max_hp);
  } else if (!is_npc) {
    entities.hp.set(row, entities.max_hp[row] > 0 ? entities.hp[row] : command.max_hp.value_or(0));
    entities.max_hp.set(
        row, command.max_hp.value_or(std::max(entities.max_hp[row], command.hp.value_or(0))));
  }
  entities.hp.set(row,
                  std::min(command.hp.value_or(entities.hp[row]), entities.max_hp[row]) + 0.0F);
  if (command.hp == 0.0F) {
    kill(scope.consequences, {Mention::of(entities, row)});
  }
  return entities.id[row];
}

EntityId apply(const Kill& command, const CommandScope& scope) {
  const Row row = find_somebody(command.target, "target", scope);
  const Mention source = find_mention(command.source, "source", scope);
  const Vec3 impulse = command.impulse.value_or(Vec3{});
  check_vector(impulse, "impulse", motion::max_force);
  const Vec3 away = source.row == no_row
                        ? Vec3{}
                        : scope.entities.position[row] - scope.entities.position[source.row];
  kill(scope.consequences,
       {Mention::of(scope.entities, row), source.id, unit_or(impulse, unit_or(away, {})), impulse});
  return scope.entities.id[row];
}

EntityId apply(const SetStat& command, const CommandScope& scope) {
  const Row row = find_somebody(command.target, "target", scope);
  const auto stat = static_cast<combat::StatId>(
      find_name("stat", command.name.value_or(""), scope.content.rulebook.stat_names));
  set_trait(scope.consequences, row, stat,
            needed_number(command.value, "setStat", "value", {-1e12F, 1e12F}));
  return scope.entities.id[row];
}

EntityId apply(const ApplyEffect& command, const CommandScope& scope) {
  const Row row = find_somebody(command.target, "target", scope);
  const auto effect = static_cast<combat::EffectId>(
      find_name("effect", command.effect.value_or(""), scope.content.rulebook.effect_names));
  const Mention source = find_mention(command.source, "source", scope);
  check_number(command.seconds, "seconds", content::any_duration);
  if (command.stacks && (*command.stacks == 0 || *command.stacks > combat::max_auras)) {
    throw Refusal{fmt::format("stacks must be from 1 to {}", combat::max_auras)};
  }
  afflict(scope.consequences, row, {effect, source, command.seconds, command.stacks.value_or(1)},
          scope.consequences.is_game_in_charge());
  return scope.entities.id[row];
}

EntityId apply(const RemoveEffect& command, const CommandScope& scope) {
  const Row row = find_somebody(command.target, "target", scope);
  const combat::Rulebook& book = scope.content.rulebook;
  const std::uint32_t most = command.count.value_or(combat::max_auras);
  if (command.effect.has_value() == command.tag.has_value()) {
    throw Refusal{"removeEffect needs an effect or a tag, and not both"};
  }
  if (command.tag) {
    dispel(scope.consequences, row, combat::Tags{1} << find_name("tag", *command.tag, book.tags),
           most);
  } else {
    const auto effect =
        static_cast<combat::EffectId>(find_name("effect", *command.effect, book.effect_names));
    cure(
        scope.consequences, row, [&](combat::EffectId each) { return each == effect; },
        Reason::command, most);
  }
  return scope.entities.id[row];
}

EntityId apply(const Cast& command, const CommandScope& scope) {
  const Row row = find_npc(command.npc, scope);
  const auto skill = static_cast<combat::SkillId>(
      find_name("skill", command.skill.value_or(""), scope.content.rulebook.skill_names));
  const Mention target = find_mention(command.target, "target", scope);
  const mind::Agent agent(scope.minds, row);
  const mind::Technique* technique = agent.brain.find(skill);
  if (technique == nullptr) {
    throw Refusal{fmt::format(
        "that NPC does not have the skill '{}'; add it to its archetype's skills", *command.skill)};
  }
  if (!scope.entities.is_alive(row) || mind::is_busy(agent) ||
      mind::is_hindered(scope.entities, row, scope.content.rulebook[skill])) {
    throw Refusal{
        "that NPC cannot cast now: it is casting, evading, in the air or under an effect"};
  }
  // The skill's own target may be among allies, whose roster an earlier command can have outdated.
  scope.consequences.rosters.forget();
  scope.consequences.rosters.sort(scope.entities, command.target || !agent.brain.reads_allies
                                                      ? 0
                                                      : senses::comrades_of(agent.faction()));
  begin_cast(scope.consequences, row, skill,
             command.target ? target.row : mind::usual_target(agent, *technique));
  return scope.entities.id[row];
}

EntityId apply(const Interrupt& command, const CommandScope& scope) {
  const Row row = find_npc(command.npc, scope);
  check_number(command.seconds, "seconds", content::any_duration);
  interrupt(scope.consequences, row, command.seconds.value_or(0));
  return scope.entities.id[row];
}

EntityId apply(const CastResult& command, const CommandScope& scope) {
  constexpr std::array<std::string_view, 3> results{"done", "refused", "interrupted"};
  const Row row = find_npc(command.npc, scope);
  const std::size_t result = find_word("result", command.result.value_or("done"), results);
  combat::Casts& casts = scope.minds.combat.casts;
  if (!scope.entities.has(row, flag::casting) || casts.awaits_answer[row] == 0 ||
      command.cast.value_or(casts.number[row]) != casts.number[row]) {
    throw Refusal{
        "that NPC is not waiting for this result: it has one already, or its cast has ended, or it "
        "never asked"};
  }
  casts.awaits_answer.set(row, 0);
  if (result != 0) {
    end_cast(scope.consequences, row, result == 1 ? Reason::refused : Reason::interrupted);
  }
  return scope.entities.id[row];
}

EntityId apply(const Evade& command, const CommandScope& scope) {
  const Row row = find_npc(command.npc, scope);
  withdraw(scope.consequences, row, Reason::command);
  return scope.entities.id[row];
}

EntityId apply(const SetStance& command, const CommandScope& scope) {
  const Row row = find_npc(command.npc, scope);
  const combat::Temper temper = read_temper(command.stance.value_or(""));
  if (scope.minds.combat.fighters.owner.ids[row] == EntityId::none) {
    throw Refusal{"npc: only a summon or a pet has a stance; spawn it with an owner"};
  }
  scope.minds.combat.fighters.temper.set(row, temper);
  if (temper == combat::Temper::passive && scope.entities.has(row, flag::engaged)) {
    end_cast(scope.consequences, row, Reason::interrupted);
    disengage(scope.consequences, row);
    scope.consequences.report(row, EventKind::disengaged, Reason::command);
  }
  return scope.entities.id[row];
}

}  // namespace throng::sim

/// The transfer of effects, casts, cooldowns, stats and relations.

#include "sim/battle/afflictions.hpp"
#include "sim/battle/casts.hpp"
#include "sim/battle/provocation.hpp"
#include "sim/transfer.hpp"

namespace throng::sim {
namespace {

/// Drops the items whose `ids` are gone.
template <typename Items, typename Id>
void renumber_list(const Shelves<Items>& list, Column<Id>& ids, Row owner,
                   const Renumbering& heir) {
  list.erase_if(owner, [&](Row item) {
    const std::optional<Id> id = heir(ids[item]);
    ids.update(item, id.value_or(Id{}));
    return !id;
  });
}

bool has_effect(const combat::Profile& profile, std::optional<combat::EffectId> effect) {
  return std::find(profile.effects.begin(), profile.effects.end(), effect) != profile.effects.end();
}

/// What its archetype has newly been given, it gets, and what that has lost, it loses.
void regrant(const Transfer& transfer, const Consequences& to, Row row) {
  const combat::Profile& before =
      transfer.old_content.rulebook.profiles[raw(transfer.old_state.entities.archetype[row])];
  const combat::Profile& after = to.combat.profile_of(row);
  for (const combat::EffectId old : before.effects) {
    if (const auto effect = transfer.heir(old); effect && !has_effect(after, effect)) {
      cure(
          to, row, [&](combat::EffectId each) { return each == *effect; }, Reason::reset);
    }
  }
  for (const combat::EffectId effect : after.effects) {
    if (std::none_of(before.effects.begin(), before.effects.end(),
                     [&](combat::EffectId old) { return transfer.heir(old) == effect; })) {
      afflict(to, row, {effect, to.mention(row)});
    }
  }
}

}  // namespace

void end_heirless_combat(const Renumbering& heir, const Content& content,
                         const Consequences& former) {
  for (Row row = 0; row < former.entities.rows(); ++row) {
    if (former.is_abroad(row)) {
      continue;
    }
    cure(
        former, row, [&](combat::EffectId effect) { return !heir(effect); }, Reason::reset);
    if (!has_body(former.entities.kind[row])) {
      continue;
    }
    const mind::Brain& brain = content.library.brain_of(heir(former.entities.archetype[row]));
    if (former.entities.has(row, flag::casting)) {
      const mind::Technique* technique =
          brain.find(heir(former.combat.casts.skill[row]).value_or(combat::SkillId::none));
      const combat::Skill& before = former.combat.skill_of(row);
      if (technique == nullptr ||
          content.rulebook[technique->skill].has_motion != before.has_motion ||
          content.rulebook[technique->skill].is_mobile != before.is_mobile) {
        end_cast(former, row, Reason::interrupted);
      }
    }
    if (former.entities.has(row, flag::engaged) && !brain.fights) {
      disengage(former, row);
      former.report(row, EventKind::disengaged, Reason::reset);
    }
  }
}

void renumber_combat(const Transfer& transfer) {
  const combat::Records& records = transfer.minds.combat;
  const Renumbering& heir = transfer.heir;
  for (Row row = 0; row < transfer.state.entities.rows(); ++row) {
    renumber_list(records.auras, records.auras->effect, row, heir);
    renumber_list(records.cooldowns, records.cooldowns->clock, row, heir);
    renumber_list(records.traits, records.traits->stat, row, heir);
    for (SparseColumn<combat::SkillId>* skills : {&records.casts.skill, &records.casts.next}) {
      skills->update(row, heir((*skills)[row]).value_or(combat::SkillId::none));
    }
  }
  const Relations& before = transfer.old_state.relations;
  Relations& after = transfer.state.relations;
  after.resize(0);
  for (Row row = 0; row < before.rows(); ++row) {
    if (heir(before.faction[row]) != FactionId::none &&
        heir(before.other[row]) != FactionId::none) {
      const Row kept = after.append_row();
      after.faction.set(kept, heir(before.faction[row]));
      after.other.set(kept, heir(before.other[row]));
      after.relation.set(kept, before.relation[row]);
    }
  }
}

void transfer_effects(const Transfer& transfer, const Consequences& to) {
  for (Row row = 0; row < to.entities.rows(); ++row) {
    if (!is_somebody(to.entities.kind[row]) || to.is_abroad(row)) {
      continue;
    }
    feel_auras(to, row);
    if (has_body(to.entities.kind[row])) {
      regrant(transfer, to, row);
    }
  }
}

}  // namespace throng::sim

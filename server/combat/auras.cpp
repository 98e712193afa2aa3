#include "combat/auras.hpp"

#include "combat/formula.hpp"
#include "combat/health.hpp"

namespace throng::combat {
namespace {

/// A slowed walker still moves. Only a root holds it.
constexpr float least_speed_mps = 0.01F;

/// The aura that a new application joins or replaces, or no_row.
Row find_rival(const Records& records, Row row, const Application& applied) {
  const Effect& effect = records.book[applied.effect];
  const Shelves<Auras>& auras = records.auras;
  Row rival = no_row;
  std::uint32_t count = 0;
  for (const Row aura : auras.of(row)) {
    if (auras->effect[aura] == applied.effect &&
        (!effect.is_per_source || auras->source.ids[aura] == applied.source.id)) {
      ++count;
      rival = rival == no_row || auras->ends_at[aura] < auras->ends_at[rival] ? aura : rival;
    }
  }
  return effect.stacking == Stacking::independent && count < effect.max_stacks ? no_row : rival;
}

}  // namespace

float stat_of(const Records& records, Row row, StatId stat) {
  if (row == no_row) {
    return records.book.plain.stats[raw(stat)];
  }
  if (stat == StatId::max_hp && records.entities.archetype[row] == ArchetypeId::none) {
    return records.entities.max_hp[row];
  }
  const Row trait = records.traits.find(row, records.traits->stat, stat);
  double sum =
      trait != no_row ? records.traits->value[trait] : records.profile_of(row).stats[raw(stat)];
  double factor = 1;
  for (const Row aura : records.auras.of(row)) {
    for (const Modifier& modifier : records.book[records.auras->effect[aura]].modifiers) {
      for (std::uint32_t left = modifier.stat == stat ? records.auras->stacks[aura] : 0; left > 0;
           --left) {
        sum += modifier.added;
        factor = std::min<double>(factor * modifier.factor, max_amount);
      }
    }
  }
  return static_cast<float>(std::clamp<double>(sum * factor, -max_amount, max_amount));
}

std::uint32_t stacks_of(const Records& records, Row row, EffectId effect) {
  std::uint32_t stacks = 0;
  for (const Row aura : records.auras.of(row)) {
    stacks += records.auras->effect[aura] == effect ? records.auras->stacks[aura] : 0;
  }
  return stacks;
}

bool is_immune(const Records& records, Row row, const Effect& effect) {
  Tags immunities = records.profile_of(row).immunities;
  for (const Row aura : records.auras.of(row)) {
    immunities |= records.book[records.auras->effect[aura]].immunities;
  }
  return (immunities & effect.tags) != 0;
}

Row add_aura(const Records& records, Row row, const Application& applied, const Moment& now) {
  const Effect& effect = records.book[applied.effect];
  const Shelves<Auras>& auras = records.auras;
  const std::optional<float> duration_s =
      applied.duration_s ? applied.duration_s : effect.duration_s;
  const std::uint64_t ticks = std::max<std::uint64_t>(now.ticks_in(duration_s.value_or(0)), 1);
  Tick ends_at = duration_s ? now.tick + ticks : never;
  Tick pulses_at = effect.damage.empty() && effect.heal.empty()
                       ? never
                       : std::max(now.after(effect.period_s), now.tick + 1);
  std::uint32_t stacks = effect.stacking == Stacking::stack ? applied.stacks : 1;
  if (const Row rival = find_rival(records, row, applied); rival != no_row) {
    if (effect.stacking == Stacking::ignore) {
      return no_row;
    }
    const bool extends =
        effect.stacking == Stacking::extend && std::max(ends_at, auras->ends_at[rival]) != never;
    ends_at = extends ? auras->ends_at[rival] + ticks : std::max(ends_at, auras->ends_at[rival]);
    pulses_at = auras->pulses_at[rival];
    stacks += effect.stacking == Stacking::stack ? auras->stacks[rival] : 0;
    auras.erase(row, rival);
  } else if (auras.of(row).count >= max_auras) {
    return no_row;
  }
  const Row aura = auras.add(row);
  auras->effect.set(aura, applied.effect);
  auras->source.update(aura, applied.source);
  auras->stacks.set(aura, std::min(stacks, effect.max_stacks));
  auras->ends_at.set(aura, ends_at);
  auras->pulses_at.set(aura, pulses_at);
  const Parties parties{applied.source.find(records.entities), row, auras->stacks[aura]};
  auras->damage.set(aura, work_out(effect.damage, records, now, parties));
  auras->heal.set(aura, work_out(effect.heal, records, now, parties));
  records.call_by(row, std::min(ends_at, pulses_at));
  return aura;
}

void refresh_stats(const Records& records, Entities& entities, motion::Walkers& walkers, Row row) {
  Flags controls = records.fighters.is_hidden[row] != 0 ? flag::hidden : 0;
  if (records.fighters.is_dead[row] != 0 || records.fighters.is_loading[row] != 0) {
    controls |= flag::hidden | flag::invulnerable;
  }
  for (const Row aura : records.auras.of(row)) {
    controls |= records.book[records.auras->effect[aura]].controls;
  }
  entities.set_flags(row, flag::of_effects & ~controls, false);
  entities.set_flags(row, controls, true);
  if (!has_brain(entities.kind[row])) {
    return;
  }
  if (const float before_mps = walkers.top_speed[row]; before_mps > 0) {
    const float speed_mps =
        std::clamp(stat_of(records, row, StatId::speed), least_speed_mps, motion::max_speed_mps);
    walkers.top_speed.update(row, speed_mps);
    walkers.pace.update(
        row, walkers.pace[row] == before_mps ? speed_mps : std::min(walkers.pace[row], speed_mps));
  }
  const float full = std::clamp(stat_of(records, row, StatId::max_hp), 0.001F, max_hp);
  if (full != entities.max_hp[row] && entities.hp[row] > 0) {
    entities.hp.set(row, std::clamp(entities.hp[row] / entities.max_hp[row] * full,
                                    std::numeric_limits<float>::min(), full));
  }
  entities.max_hp.update(row, full);
}

void grant_effects(const Records& records, Row row, const Moment& now) {
  for (const EffectId effect : records.profile_of(row).effects) {
    add_aura(records, row, {effect, Mention::of(records.entities, row)}, now);
  }
}

}  // namespace throng::combat

#include "sim/battle/afflictions.hpp"

#include "combat/formula.hpp"
#include "combat/threat.hpp"
#include "mind/casting.hpp"
#include "mind/walking.hpp"
#include "sim/battle/casts.hpp"
#include "sim/battle/hits.hpp"
#include "sim/battle/provocation.hpp"

namespace throng::sim {
namespace {

void end_auras(const Consequences& to, Row bearer, Reason reason, FunctionRef<bool(Row)> is_meant) {
  const auto& auras = to.combat.auras;
  const Row before = auras.of(bearer).count;
  auras.erase_if(bearer, [&](Row aura) {
    const bool ends = is_meant(aura);
    if (ends) {
      to.report(bearer, EventKind::effect_ended, reason,
                to.combat.book.name_of(auras->effect[aura]))
          .source = auras->source.ids[aura];
    }
    return ends;
  });
  if (auras.of(bearer).count != before) {
    feel_auras(to, bearer);
  }
}

void pulse(const Consequences& to, Row bearer, Row aura) {
  const auto& auras = to.combat.auras;
  const combat::EffectId id = auras->effect[aura];
  const combat::Effect& effect = to.combat.book[id];
  const Mention source = auras->source[aura];
  auras->pulses_at.set(aura, std::max(to.minds.now.after(effect.period_s), to.now() + 1));
  if (to.is_game_in_charge()) {
    return;
  }
  if (const Row row = source.find(to.entities); row != no_row || source.id == EntityId::none) {
    const combat::Parties parties{row, bearer, auras->stacks[aura], aura - auras.of(bearer).first};
    auras->damage.update(aura, combat::work_out(effect.damage, to.combat, to.minds.now, parties));
    auras->heal.update(aura, combat::work_out(effect.heal, to.combat, to.minds.now, parties));
  }
  if (!effect.damage.empty()) {
    land_hit(to, {.target = bearer,
                  .source = source,
                  .amount = auras->damage[aura],
                  .name = to.combat.book.name_of(id)});
  }
  // One that is always on says nothing while there is nothing to mend.
  if (!effect.heal.empty() && to.entities.hp_percent(bearer) < 100) {
    heal(to, bearer, source, auras->heal[aura], to.combat.book.name_of(id));
  }
}

}  // namespace

void afflict(const Consequences& to, Row bearer, const combat::Application& applied,
             bool is_final) {
  const Entities& entities = to.entities;
  const combat::Effect& effect = to.combat.book[applied.effect];
  const std::string& name = to.combat.book.name_of(applied.effect);
  const Row source = applied.source.find(entities);
  if (!is_somebody(entities.kind[bearer]) || !entities.is_alive(bearer)) {
    return;
  }
  if (to.is_abroad(bearer)) {
    return to.forward(bearer, {.kind = DeedKind::afflict,
                               .source = applied.source.id,
                               .name = name,
                               .seconds = applied.duration_s,
                               .stacks = applied.stacks});
  }
  if (entities.has(bearer, flag::evading)) {
    return report_miss(to, bearer, applied.source.id, Reason::evading, name);
  }
  to.rouse(bearer);
  if (effect.is_harmful) {
    provoke(to, bearer, source, 0, Reason::effect);
  }
  const bool is_shielded = entities.has(bearer, flag::invulnerable) && effect.is_harmful &&
                           (effect.controls & (flag::taunted | flag::fixated)) == 0;
  if (!is_final && (is_shielded || combat::is_immune(to.combat, bearer, effect))) {
    return report_miss(to, bearer, applied.source.id, Reason::immune, name);
  }
  dispel(to, bearer, effect.immunities);
  const Row aura = combat::add_aura(to.combat, bearer, applied, to.minds.now);
  if (aura == no_row) {
    return;
  }
  Event& event = to.report(bearer, EventKind::effect_applied, Reason::none, name);
  event.source = applied.source.id;
  event.value = static_cast<float>(combat::stacks_of(to.combat, bearer, applied.effect));
  if ((effect.controls & flag::taunted) != 0) {
    provoke(to, bearer, source,
            combat::top_threat(to.combat, bearer) - combat::threat_of(to.combat, bearer, source),
            Reason::effect);
  }
  feel_auras(to, bearer);
}

void cure(const Consequences& to, Row bearer, FunctionRef<bool(combat::EffectId)> is_meant,
          Reason reason, std::uint32_t most) {
  std::uint32_t count = 0;
  const auto ends = [&](Row aura) {
    return is_meant(to.combat.auras->effect[aura]) && count++ < most;
  };
  if (!to.is_abroad(bearer)) {
    return end_auras(to, bearer, reason, ends);
  }
  to.combat.auras.erase_if(bearer, [&](Row aura) {
    const bool is_ended = ends(aura);
    if (is_ended) {
      to.forward(bearer, {.kind = reason == Reason::dispelled ? DeedKind::dispel : DeedKind::cure,
                          .name = to.combat.book.name_of(to.combat.auras->effect[aura])});
    }
    return is_ended;
  });
}

void dispel(const Consequences& to, Row bearer, combat::Tags tags, std::uint32_t most) {
  cure(
      to, bearer,
      [&](combat::EffectId effect) { return (to.combat.book[effect].tags & tags) != 0; },
      Reason::dispelled, most);
}

void feel_auras(const Consequences& to, Row bearer) {
  constexpr Flags disabling = flag::stunned | flag::feared;
  const Flags before = to.entities.flags[bearer];
  combat::refresh_stats(to.combat, to.entities, to.minds.walkers, bearer);
  if (!has_brain(to.entities.kind[bearer])) {
    return;
  }
  to.minds.dozes.rouse(bearer);
  if (to.entities.has(bearer, flag::casting) &&
      (to.entities.has(bearer, disabling) ||
       mind::is_hindered(to.entities, bearer, to.combat.skill_of(bearer)))) {
    end_cast(to, bearer, Reason::interrupted);
  }
  if (((before ^ to.entities.flags[bearer]) & disabling) != 0) {
    mind::restart_body(to.minds, bearer);
  }
}

Tick age_auras(const Consequences& to, Row bearer) {
  const auto& auras = to.combat.auras;
  for (const Row aura : auras.of(bearer)) {
    if (auras->pulses_at[aura] <= to.now()) {
      pulse(to, bearer, aura);
    }
  }
  end_auras(to, bearer, Reason::expired,
            [&](Row aura) { return auras->ends_at[aura] <= to.now(); });
  Tick due = combat::never;
  for (const Row aura : auras.of(bearer)) {
    due = std::min({due, auras->ends_at[aura], auras->pulses_at[aura]});
  }
  return due;
}

}  // namespace throng::sim

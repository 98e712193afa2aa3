#include "sim/border/likeness.hpp"

#include <fmt/core.h>

#include "core/hash.hpp"
#include "sim/refusal.hpp"

namespace throng::sim {
namespace {

/// Only a brain can be engaged or cast. One that evades can be neither sensed nor hurt.
Flags shown_flags(Flags flags) {
  return (flags & flag::of_effects) |
         ((flags & flag::evading) != 0 ? flag::hidden | flag::invulnerable : 0);
}

/// `none` for a name that this content lacks.
template <typename Id>
Id number_of(const auto& names, const std::string& name, Id none) {
  const std::size_t place = content::position_of(names, name);
  return place < names.size() ? static_cast<Id>(place) : none;
}

/// They neither pulse nor end. They are there so that formulas and conditions come out right.
void show_stats_and_effects(const Frontier& zone, Row row, const Likeness& likeness) {
  const combat::Records& records = zone.minds.combat;
  records.traits.erase_if(row, [](Row /*item*/) { return true; });
  records.auras.erase_if(row, [](Row /*item*/) { return true; });
  for (const NamedAmount& stat : likeness.stats) {
    const std::size_t place = content::position_of(records.book.stat_names, stat.name);
    if (place < records.book.stat_names.size()) {
      const Row trait = records.traits.add(row);
      records.traits->stat.set(trait, static_cast<combat::StatId>(place));
      records.traits->value.set(trait, stat.amount);
    }
  }
  for (const NamedAmount& effect : likeness.effects) {
    const auto id = number_of(records.book.effect_names, effect.name, combat::EffectId::none);
    if (id != combat::EffectId::none) {
      const Row aura = records.auras.add(row);
      records.auras->effect.set(aura, id);
      records.auras->stacks.set(aura, static_cast<std::uint32_t>(effect.amount));
      records.auras->ends_at.set(aura, combat::never);
      records.auras->pulses_at.set(aura, combat::never);
    }
  }
}

void show(const Frontier& zone, Row row, const Likeness& likeness) {
  Entities& entities = zone.state.entities;
  const Names& names = *zone.content.names;
  const ArchetypeId archetype = number_of(names.archetypes, likeness.archetype, ArchetypeId::none);
  const bool is_fit =
      archetype != ArchetypeId::none && is_somebody(zone.content.archetypes[raw(archetype)].kind);
  entities.archetype.update(row, is_fit ? archetype : ArchetypeId::none);
  entities.faction.update(row, number_of(names.factions, likeness.faction, FactionId::none));
  entities.position.set(row, likeness.position);
  entities.velocity.set(row, flat(likeness.velocity));
  entities.yaw.set(row, likeness.yaw);
  entities.radius.update(row, likeness.radius_m);
  entities.hp.update(row, likeness.hp);
  entities.max_hp.update(row, likeness.max_hp);
  entities.flags.update(row, shown_flags(likeness.flags));
  zone.state.percepts.stealth.update(row, likeness.stealth);
  show_stats_and_effects(zone, row, likeness);
  Passports& passports = zone.state.passports;
  passports.crossings.update(row, likeness.crossings);
  passports.home.update(row, static_cast<ZoneId>(likeness.home));
  passports.since.set(row, zone.now());
}

}  // namespace

Likeness likeness_of(const Frontier& zone, Row row) {
  const Entities& entities = zone.state.entities;
  const combat::Records& records = zone.minds.combat;
  Likeness likeness{.id = entities.id[row],
                    .crossings = zone.state.passports.crossings[row],
                    .home = raw(zone.home_of(row)),
                    .is_actor = is_actor(entities.kind[row]),
                    .key = std::string(key_of(entities, zone.state.keys, row)),
                    .archetype = std::string(zone.content.names->of(entities.archetype[row])),
                    .faction = std::string(zone.content.names->of(entities.faction[row])),
                    .position = entities.position[row],
                    .velocity = at_height(entities.velocity[row], 0),
                    .yaw = entities.yaw[row],
                    .radius_m = entities.radius[row],
                    .hp = entities.hp[row],
                    .max_hp = entities.max_hp[row],
                    .stealth = zone.state.percepts.stealth[row],
                    .flags = shown_flags(entities.flags[row])};
  for (const Row trait : records.traits.of(row)) {
    likeness.stats.push_back(
        {records.book.stat_names[raw(records.traits->stat[trait])], records.traits->value[trait]});
  }
  for (const Row aura : records.auras.of(row)) {
    likeness.effects.push_back({records.book.name_of(records.auras->effect[aura]),
                                static_cast<float>(records.auras->stacks[aura])});
  }
  return likeness;
}

std::uint64_t digest_of(const Frontier& zone, Row row) {
  const Entities& entities = zone.state.entities;
  const combat::Records& records = zone.minds.combat;
  const auto pair = [](std::uint64_t high, float low) {
    return high << 32U | std::bit_cast<std::uint32_t>(low);
  };
  std::uint64_t digest = combine(
      combine(pair(raw(entities.faction[row]), entities.hp[row]),
              pair(shown_flags(entities.flags[row]), entities.max_hp[row])),
      pair(std::bit_cast<std::uint32_t>(entities.radius[row]), zone.state.percepts.stealth[row]));
  for (const Row trait : records.traits.of(row)) {
    digest = combine(digest, pair(raw(records.traits->stat[trait]), records.traits->value[trait]));
  }
  for (const Row aura : records.auras.of(row)) {
    digest =
        combine(digest, combine(raw(records.auras->effect[aura]), records.auras->stacks[aura]));
  }
  return digest;
}

void check_likeness(const Frontier& zone, const Likeness& likeness) {
  if (!is_foreign_or_given(zone.state.globals, likeness.id) ||
      likeness.home >= zone.content.zoning.zones.size()) {
    throw Refusal{fmt::format("the id {} or its zone does not exist", raw(likeness.id))};
  }
  if (!likeness.key.empty()) {
    check_key(likeness.key);
  }
  check_point(likeness.position, "position");
  check_vector(likeness.velocity, "velocity", 10 * motion::max_speed_mps);
  check_number(likeness.yaw, "yaw", {-180, 180});
  check_number(likeness.radius_m, "radius", {0, motion::max_radius_m});
  check_number(likeness.hp, "hp", {0, combat::max_hp});
  check_number(likeness.max_hp, "maxHp", {0, combat::max_hp});
  check_number(likeness.stealth, "stealth", {0, 1});
  check_number(static_cast<float>(likeness.effects.size()), "effects", {0, combat::max_auras});
  for (const NamedAmount& stat : likeness.stats) {
    check_number(stat.amount, "a stat", {-1e12F, 1e12F});
  }
  for (const NamedAmount& effect : likeness.effects) {
    check_number(effect.amount, "stacks", {0, combat::max_auras});
  }
}

std::string_view claim_key(const Frontier& zone, const std::string& key) {
  const Row holder = zone.population.find(key);
  if (holder != no_row && !is_mirror(zone.state.entities.kind[holder])) {
    return {};
  }
  if (holder != no_row) {
    zone.population.drop_key(holder);
  }
  return key;
}

Row add_mirror(const Frontier& zone, const Likeness& likeness, Row row) {
  zone.population.add_in(row, likeness.is_actor ? EntityKind::mirrored_actor : EntityKind::mirror,
                         claim_key(zone, likeness.key), likeness.id);
  show(zone, row, likeness);
  return row;
}

void reflect(const Frontier& zone, const Likeness& likeness, ZoneId from) {
  const Row row = zone.population.find(likeness.id);
  if (row == no_row) {
    if (zone.population.has_room_for(1) && zone.population.find_corpse(likeness.id) == no_row) {
      add_mirror(zone, likeness, zone.population.take_row_near(likeness.position));
    }
    return;
  }
  // Hearsay must not renew a mirror, or two zones could keep each other's alive for ever.
  const std::uint32_t known = zone.state.passports.crossings[row];
  if (is_mirror(zone.state.entities.kind[row]) &&
      (likeness.home == raw(from) ? likeness.crossings >= known : likeness.crossings > known)) {
    show(zone, row, likeness);
  }
}

}  // namespace throng::sim

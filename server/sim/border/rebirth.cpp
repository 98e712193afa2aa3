#include "sim/border/rebirth.hpp"

#include "motion/refit.hpp"
#include "sim/battle/afflictions.hpp"
#include "sim/battle/provocation.hpp"
#include "sim/border/likeness.hpp"
#include "sim/claims.hpp"

namespace throng::sim {
namespace {

/// no_row if there is none.
Row packed_row_of(const State* parcel, EntityId id) {
  const auto ids = parcel != nullptr ? parcel->entities.id.values() : std::span<const EntityId>();
  const auto found = std::find(ids.begin(), ids.end(), id);
  return found == ids.end() ? no_row : static_cast<Row>(found - ids.begin());
}

void bear_actor(const Frontier& zone, const Likeness& likeness) {
  Entities& entities = zone.state.entities;
  const Row row =
      zone.population.add(EntityKind::actor, claim_key(zone, likeness.key), likeness.id);
  const std::size_t faction = content::position_of(zone.content.names->factions, likeness.faction);
  entities.faction.set(row, faction < zone.content.names->factions.size()
                                ? static_cast<FactionId>(faction)
                                : FactionId::none);
  entities.position.set(row, likeness.position);
  entities.yaw.set(row, likeness.yaw);
  entities.radius.set(row, likeness.radius_m);
  entities.hp.set(row, likeness.hp);
  entities.max_hp.set(row, likeness.max_hp);
  zone.state.percepts.stealth.set(row, likeness.stealth);
}

/// Returns false if there is no place for it.
bool bear_npc(const Frontier& zone, const Likeness& likeness, const State* parcel) {
  const Content& content = zone.content;
  const std::size_t place = content::position_of(content.names->archetypes, likeness.archetype);
  if (place == content.names->archetypes.size() || !is_somebody(content.archetypes[place].kind)) {
    return false;
  }
  Birth birth{.archetype = static_cast<ArchetypeId>(place), .yaw = likeness.yaw, .id = likeness.id};
  const auto ground =
      content.archetypes[place].body.form == motion::Form::walker
          ? motion::nearest_ground(*zone.minds.atlas, content.archetypes[place].chart,
                                   likeness.position)
          : nav::Place{likeness.position};
  if (!ground) {
    return false;
  }
  birth.area = {*ground, flat(ground->point)};
  birth.key = claim_key(zone, likeness.key);
  if (const Row packed = packed_row_of(parcel, likeness.id); packed != no_row) {
    const std::uint32_t spawner = parcel->origins.spawner[packed];
    if (spawner < content.spawners.size() &&
        content.spawners[spawner].archetype == birth.archetype) {
      birth.spawner = spawner;
      birth.role = content.spawners[spawner].role;
    }
    if (const Row board = parcel->minds.squad[packed]; board < parcel->boards.rows()) {
      birth.squad = parcel->boards.key[board].view();
    }
  }
  const Row row = zone.population.add_npc(birth);
  Entities& entities = zone.state.entities;
  if (likeness.hp > 0 && likeness.hp < likeness.max_hp) {
    entities.hp.set(row, std::max(entities.max_hp[row] * (likeness.hp / likeness.max_hp), 0.001F));
  }
  return true;
}

void restore_ties(const Frontier& zone, const Consequences& to, const State& parcel, Row packed,
                  Row row, Tick sent) {
  combat::Fighters& fighters = zone.state.fighters;
  if (!has_brain(to.entities.kind[row])) {
    fighters.is_hidden.update(row, parcel.fighters.is_hidden[packed]);
    fighters.is_dead.update(row, parcel.fighters.is_dead[packed]);
    fighters.is_loading.update(row, parcel.fighters.is_loading[packed]);
    return feel_auras(to, row);
  }
  if (is_valid_point(parcel.minds.home[packed])) {
    zone.state.minds.home.set(row, parcel.minds.home[packed]);
  }
  const Tick expires_at = parcel.fighters.expires_at[packed];
  zone.population.bind(row,
                       {zone.population.find(parcel.fighters.owner.ids[packed]),
                        std::min(parcel.fighters.temper[packed], combat::Temper::aggressive),
                        expires_at == combat::never
                            ? std::nullopt
                            : std::optional(static_cast<float>(std::max(expires_at, sent) - sent) *
                                            zone.minds.now.step_s()),
                        parcel.fighters.is_summon[packed] != 0});
  const auto [first, count, room] = parcel.fighters.threats[packed];
  for (Row entry = first; entry < parcel.threats.rows() && entry - first < count; ++entry) {
    if (within(parcel.threats.amount[entry], 0, combat::max_amount)) {
      provoke(to, row, zone.population.find(parcel.threats.who.ids[entry]),
              parcel.threats.amount[entry], Reason::reset);
    }
  }
}

}  // namespace

void bear_anew(const Frontier& zone, const Consequences& to, const Travellers& travellers,
               const State* parcel, Tick sent) {
  for (const auto& [id, likeness] : travellers) {
    if (const Row mirror = zone.population.find(id); mirror != no_row) {
      zone.population.erase(mirror);
    }
    if (likeness->archetype.empty()) {
      bear_actor(zone, *likeness);
    } else if (!bear_npc(zone, *likeness, parcel)) {
      zone.population.remove(add_mirror(zone, *likeness, zone.population.take_row()),
                             EventKind::despawned);
    }
  }
  for (const auto& [id, likeness] : travellers) {
    const Row packed = packed_row_of(parcel, id);
    if (const Row row = zone.population.find(id); row != no_row && packed != no_row) {
      restore_ties(zone, to, *parcel, packed, row, sent);
    }
  }
}

}  // namespace throng::sim

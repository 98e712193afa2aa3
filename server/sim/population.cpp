#include "sim/population.hpp"

#include "combat/auras.hpp"
#include "core/trig.hpp"
#include "mind/lifetime.hpp"
#include "sim/spawn_areas.hpp"

namespace throng::sim {

void Population::enlist(Row row) {
  rouser_.enlist(row);
  if (state_.entities.kind[row] == EntityKind::squad) {
    return;
  }
  by_id_.emplace(state_.entities.id[row], row);
  if (const std::string_view key = key_of(state_.entities, state_.keys, row); !key.empty()) {
    by_key_.emplace(key, row);
  }
  ++count_of(state_.entities.kind[row]);
  pets_ += state_.fighters.owner.ids[row] != EntityId::none ? 1 : 0;
  if (const std::uint32_t spawner = state_.origins.spawner[row]; spawner != no_spawner) {
    ++broods_[spawner];
  }
}

std::uint32_t& Population::count_of(EntityKind kind) {
  if (kind == EntityKind::corpse || is_mirror(kind)) {
    return is_mirror(kind) ? mirrors_ : corpses_;
  }
  return is_actor(kind) ? actors_ : kind == EntityKind::projectile ? projectiles_ : npcs_;
}

void Population::index() {
  squads_.index();
  vacancies_.index();
  for (Row row = 0; row < state_.entities.rows(); ++row) {
    if (state_.entities.kind[row] != EntityKind::vacant) {
      enlist(row);
    }
  }
}

Row Population::find(EntityId id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() || state_.entities.kind[found->second] == EntityKind::corpse
             ? no_row
             : found->second;
}

Row Population::find_corpse(EntityId id) const {
  const auto found = by_id_.find(id);
  return found != by_id_.end() && state_.entities.kind[found->second] == EntityKind::corpse
             ? found->second
             : no_row;
}

Row Population::find(const std::string& key) const {
  const auto found = by_key_.find(key);
  return found == by_key_.end() ? no_row : found->second;
}

void Population::reserve_ids(std::uint32_t count) {
  Globals& globals = state_.globals;
  if (raw(globals.last_id[0]) + count > raw(globals.last_own_id[0])) {
    globals.last_id.set(0, host_.last_id[0]);
    host_.last_id.set(
        0, EntityId{raw(host_.last_id[0]) + count / ids_per_block * ids_per_block + ids_per_block});
    globals.last_own_id.set(0, host_.last_id[0]);
  }
}

void Population::begin_own_ids() {
  if (is_zone()) {
    state_.globals.last_id.set(0, EntityId{id_base(state_.globals.zone[0])});
  }
}

EntityId Population::take_id() {
  reserve_ids(1);
  state_.globals.last_id.set(0, EntityId{raw(state_.globals.last_id[0]) + 1});
  return state_.globals.last_id[0];
}

Row Population::take_row_near(Vec3 place) {
  return vacancies_.take_near(rank_of(place, content_.atlas->mesh({}).bounds()));
}

void Population::admit(Row row, std::string_view key) {
  if (!key.empty()) {
    state_.entities.key_row.set(row, state_.free_keys.take(state_.keys));
    state_.keys.text.set(state_.entities.key_row[row], Text<max_key_bytes>::from(key));
  }
  enlist(row);
}

void Population::drop_key(Row row) {
  if (Entities& entities = state_.entities; entities.key_row[row] != no_row) {
    by_key_.erase(std::string(key_of(entities, state_.keys, row)));
    state_.free_keys.give_back(state_.keys, entities.key_row[row]);
    entities.key_row.set(row, no_row);
  }
}

Row Population::add(EntityKind kind, std::string_view key, EntityId id) {
  return add_in(take_row(), kind, key, id != EntityId::none ? id : take_id());
}

Row Population::add_in(Row row, EntityKind kind, std::string_view key, EntityId id) {
  state_.entities.id.set(row, id);
  state_.entities.kind.set(row, kind);
  admit(row, key);
  return row;
}

Row Population::add_npc(const Birth& birth) {
  const Archetype& archetype = content_.archetypes[raw(birth.archetype)];
  const EntityId id = birth.id != EntityId::none ? birth.id : take_id();
  RandomStream random = minds_.now.random(id, Purpose::spawn);
  const nav::Place place = pick_place(minds_.atlas->mesh(archetype.chart), birth.area, random);
  const Row row = add_in(take_row_near(place.point), archetype.kind, birth.key, id);
  Entities& entities = state_.entities;
  entities.archetype.set(row, birth.archetype);
  shape_body(row);
  entities.position.set(row, place.point);
  entities.yaw.set(row, birth.yaw ? wrap_degrees(*birth.yaw) : random.between(-180, 180));
  entities.hp.set(row, archetype.hp);
  state_.walkers.polygon.set(row, place.polygon);
  if (archetype.body.form != motion::Form::walker) {
    launch(row, birth);
  }
  state_.origins.spawner.set(row, birth.spawner);
  if (birth.spawner != no_spawner) {
    ++broods_[birth.spawner];
  }
  bind(row, birth.bond);
  if (is_somebody(archetype.kind) && !minds_.combat.profile_of(row).effects.empty()) {
    grant_effects(row);
  }
  squads_.join(row, birth.squad, birth.role);
  mind::start_mind(minds_, {state_.free_memory, state_.free_contacts}, row,
                   birth.spawner == no_spawner ? std::span<const mind::Setting>()
                                               : content_.spawners[birth.spawner].settings);
  return row;
}

void Population::bind(Row row, const Bond& bond) {
  combat::Fighters& fighters = state_.fighters;
  if (bond.owner != no_row) {
    ++pets_;
    fighters.owner.update(row, Mention::of(state_.entities, bond.owner));
    fighters.temper.set(row, bond.temper);
    fighters.is_summon.set(row, bond.is_summon ? 1 : 0);
    state_.entities.faction.set(row, state_.entities.faction[bond.owner]);
  }
  if (bond.lifetime_s) {
    fighters.expires_at.set(row, minds_.now.after(*bond.lifetime_s));
    minds_.combat.call_by(row, fighters.expires_at[row]);
  }
}

void Population::grant_effects(Row row) {
  combat::grant_effects(minds_.combat, row, minds_.now);
  combat::refresh_stats(minds_.combat, state_.entities, state_.walkers, row);
}

bool Population::spawn_from(std::uint32_t spawner) {
  const bool is_free = has_room_for(1) && find(content_.spawners[spawner].key) == no_row;
  const Row row = is_free ? add_from(spawner) : no_row;
  if (row != no_row) {
    report(row, EventKind::spawned);
  }
  return row != no_row;
}

Row Population::add_from(std::uint32_t spawner, EntityId id) {
  const Spawner& source = content_.spawners[spawner];
  const auto area = renew_spawn_area(
      minds_.atlas->mesh(content_.archetypes[raw(source.archetype)].chart), source.area);
  if (!area) {
    return no_row;
  }
  const Row row = add_npc({source.archetype,
                           *area,
                           source.key,
                           source.yaw,
                           source.squad,
                           spawner,
                           {},
                           {},
                           source.role,
                           id});
  rouser_.admit(row);
  return row;
}

Vec3 Population::birthplace(std::uint32_t spawner, EntityId id) const {
  const Spawner& source = content_.spawners[spawner];
  RandomStream random = minds_.now.random(id, Purpose::spawn);
  return pick_place(minds_.atlas->mesh(content_.archetypes[raw(source.archetype)].chart),
                    source.area, random)
      .point;
}

bool Population::covers(Vec3 point) const {
  const ZoneId own = state_.globals.zone[0];
  return own == ZoneId::none || content_.zoning[own].holds(flat(point));
}

void Population::add_squad_mind(Row board) {
  mind::Boards& boards = state_.boards;
  const Vec3 point = state_.entities.position[boards.leader[board]];
  const Row row = add_npc(
      {content_.library.squads[boards.kind[board]].archetype, airy_area(point, 0), {}, 0.0F});
  state_.entities.max_hp.set(row, 0);
  state_.minds.home.set(row, point);
  state_.minds.squad.set(row, board);
  boards.mind.set(board, row);
}

void Population::leave_squad(Row row) {
  if (const Row orphan = squads_.leave(row); orphan != no_row) {
    erase(orphan);
  }
}

Event& Population::remove(Row row, EventKind why, EntityId source) {
  if (state_.minds.order[row] != mind::OrderKind::none) {
    report(row, EventKind::order_failed, Reason::npc_gone);
  }
  if (state_.minds.awaits_answer(row)) {
    report(row, EventKind::ask_ended, Reason::npc_gone).question = state_.minds.question[row];
  }
  Event& event = report(row, why, Reason::none, source);
  if (const Row squad = state_.boards.mind[state_.minds.squad[row]];
      squad != no_row && why != EventKind::died) {
    // One who just leaves is no loss.
    state_.entities.max_hp.set(
        squad, std::max(state_.entities.max_hp[squad] - state_.entities.max_hp[row], 0.0F));
  }
  erase(row);
  return event;
}

void Population::erase(Row row) {
  Entities& entities = state_.entities;
  rouser_.strike_off(row);
  pets_ -= state_.fighters.owner.ids[row] != EntityId::none ? 1 : 0;
  if (const std::uint32_t spawner = state_.origins.spawner[row]; spawner != no_spawner) {
    --broods_[spawner];
  }
  minds_.combat.clear_lists(row);
  count_of(entities.kind[row]) -= static_cast<std::uint32_t>(by_id_.erase(entities.id[row]));
  drop_key(row);
  if (has_brain(entities.kind[row])) {
    mind::release_mind(minds_, {state_.free_memory, state_.free_contacts}, row);
  }
  if (state_.kinetics.missile[row] != no_row) {
    state_.free_missiles.give_back(state_.missiles, state_.kinetics.missile[row]);
  }
  leave_squad(row);
  senses::release_trail(state_.percepts, state_.trails, state_.free_trails, row);
  motion::release_route(state_.walkers, state_.routes, state_.free_routes, row);
  motion::release_stops(state_.walkers, state_.stops, state_.free_stops, row);
  vacancies_.give_back(row);
}

void Population::remove_groundless() {
  for (Row row = 0; row < state_.entities.rows(); ++row) {
    if (has_brain(state_.entities.kind[row]) && state_.walkers.form[row] == motion::Form::walker &&
        state_.walkers.polygon[row] == nav::PolyRef::none) {
      remove(row, EventKind::despawned);
    }
  }
}

void Population::lay_to_rest(const combat::Death& death, float corpse_s) {
  Entities& entities = state_.entities;
  Row row = death.victim.row;
  const bool leaves_corpse = corpse_s > 0 && entities.kind[row] != EntityKind::projectile;
  const auto [archetype, faction, position, yaw, max_hp] =
      std::tuple(entities.archetype[row], entities.faction[row], entities.position[row],
                 entities.yaw[row], entities.max_hp[row]);
  std::vector<Share> shares;
  if (!spare_shares_.empty()) {
    shares = std::move(spare_shares_.back());
    spare_shares_.pop_back();
  }
  combat::list_shares(minds_.combat, row, shares);
  Event& event = remove(row, EventKind::died, death.killer);
  event.direction = death.direction;
  event.impulse = death.impulse;
  event.shares = std::move(shares);
  if (!leaves_corpse) {
    return;
  }
  // It is the row that was just freed, so clients see the same entity change.
  row = take_row();
  entities.id.set(row, death.victim.id);
  entities.kind.set(row, EntityKind::corpse);
  entities.archetype.set(row, archetype);
  entities.faction.set(row, faction);
  entities.position.set(row, position);
  entities.yaw.set(row, yaw);
  entities.max_hp.set(row, max_hp);
  entities.state.set(row, mind::dead_label);
  enlist(row);
  bind(row, {.lifetime_s = corpse_s});
}

void Population::clear_events(std::vector<Event>& events) {
  for (Event& event : events) {
    if (event.shares.capacity() > 0) {
      spare_shares_.push_back(std::move(event.shares));
    }
  }
  events.clear();
}

Event& Population::report(Row row, EventKind kind, Reason reason, EntityId source) {
  const Entities& entities = state_.entities;
  return events_.emplace_back(Event{.kind = kind,
                                    .entity = entities.id[row],
                                    .key = std::string(key_of(entities, state_.keys, row)),
                                    .position = entities.position[row],
                                    .source = source,
                                    .reason = reason});
}

}  // namespace throng::sim

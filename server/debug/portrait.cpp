#include "debug/portrait.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "debug/brain_map.hpp"
#include "mind/blackboard.hpp"
#include "nav/mesh/funnel.hpp"
#include "nav/mesh/mesh.hpp"
#include "wire/geometry.hpp"

namespace throng::debug {
namespace {

// Each is in the order of its enum.
constexpr std::array entity_kind_names{
    "",       "npc",   "actor",  "simulated_player", "projectile",
    "corpse", "squad", "mirror", "mirrored_actor"};
constexpr std::array order_names{"", "move_to", "follow", "steer", "attack", "escort", "hold"};
constexpr std::array move_names{"", "under_way", "arrived", "no_path", "stuck", "interrupted"};
constexpr std::array cast_stage_names{"wind-up", "active", "recovery", "waiting for the game"};

float seconds_until(const Moment& now, Tick tick) {
  return tick > now.tick ? static_cast<float>(tick - now.tick) * now.step_s() : 0;
}

void read_board(const sim::World& world, const mind::Board& board, Row block,
                const std::string& prefix, Readings& out) {
  for (const mind::Variable& variable : board.variables) {
    const content::Value value = mind::read_variable(world.situation(), block, variable.address);
    add_reading(out, prefix + variable.name,
                phrase(world, value, mind::type_of(variable.address.holds)));
  }
}

void portray_senses(const sim::World& world, const mind::Agent& agent, v1::Senses& out) {
  const senses::SenseSpec& spec = agent.temperament.senses;
  out.set_sight(spec.sight_m);
  out.set_fov(std::round(std::acos(std::clamp(spec.view_cosine, -1.0F, 1.0F)) * 360 /
                         std::numbers::pi_v<float>));
  out.set_hearing(spec.hearing_m);
  const senses::Awareness mind = agent.awareness();
  for (Row contact = mind.begin(); contact != mind.end(); ++contact) {
    const Mention who{mind.contacts.id[contact], mind.contacts.row[contact]};
    if (who.find(agent.world.entities) == no_row) {
      continue;
    }
    v1::Contact& entry = *out.add_contacts();
    introduce(world, who, *entry.mutable_who());
    entry.set_status(!mind.is_known(contact)      ? "noticing"
                     : mind.is_perceived(contact) ? "perceived"
                                                  : "remembered");
    wire::encode(mind.belief_of(who.row).position, *entry.mutable_position());
  }
}

void portray_fight(const sim::World& world, Row row, v1::Portrait& out) {
  const combat::Records& records = world.situation().combat;
  const Moment& now = world.situation().now;
  for (const Row entry : records.threats.of(row)) {
    v1::ThreatEntry& threat = *out.add_threat();
    introduce(world, records.threats->who[entry], *threat.mutable_who());
    threat.set_amount(records.threats->amount[entry]);
    threat.set_is_victim(records.threats->who.ids[entry] == records.fighters.victim.ids[row]);
    threat.set_is_out_of_reach(records.threats->access[entry] == combat::Access::barred);
  }
  std::stable_sort(
      out.mutable_threat()->pointer_begin(), out.mutable_threat()->pointer_end(),
      [](const auto* one, const auto* other) { return one->amount() > other->amount(); });
  for (const Row aura : records.auras.of(row)) {
    v1::ActiveEffect& effect = *out.add_effects();
    effect.set_name(records.book.name_of(records.auras->effect[aura]));
    if (records.auras->source.ids[aura] != EntityId::none) {
      introduce(world, records.auras->source[aura], *effect.mutable_source());
    }
    effect.set_stacks(records.auras->stacks[aura]);
    if (records.auras->ends_at[aura] != combat::never) {
      effect.set_seconds_left(seconds_until(now, records.auras->ends_at[aura]));
    }
  }
  for (const Row item : records.cooldowns.of(row)) {
    if (records.cooldowns->ready_at[item] > now.tick) {
      v1::Cooldown& cooldown = *out.add_cooldowns();
      cooldown.set_name(records.book.clock_names[raw(records.cooldowns->clock[item])]);
      cooldown.set_seconds_left(seconds_until(now, records.cooldowns->ready_at[item]));
    }
  }
  if (records.entities.has(row, flag::casting)) {
    out.set_cast(records.book.name_of(records.casts.skill[row]) + ", " +
                 cast_stage_names.at(raw(records.casts.stage[row])));
  }
}

/// The corners of its route, and then its stops: it plans the way between those as it goes.
void portray_path(const sim::State& state, const mind::Agent& agent, v1::Walk& out) {
  const motion::Walkers& walkers = state.walkers;
  const Row row = agent.row;
  wire::encode(agent.position(), *out.add_path());
  if (!agent.is_free() && walkers.has_route(row)) {
    const std::span<const nav::PolyRef> window = motion::window_of(walkers, row);
    std::vector<nav::PolyRef> route(window.begin(), window.end());
    for (Row page = walkers.route_next[row]; page != no_row; page = state.routes.next[page]) {
      const auto& polygons = state.routes.polygons[page];
      route.insert(route.end(), polygons.begin(),
                   std::find(polygons.begin(), polygons.end(), nav::PolyRef::none));
    }
    const nav::Mesh& mesh = agent.mesh();
    route.erase(std::find_if(route.begin(), route.end(),
                             [&](nav::PolyRef ref) { return !mesh.is_ground(ref); }),
                route.end());
    if (!route.empty()) {
      nav::pull_string(mesh, route, flat(agent.place().point), walkers.route_end[row],
                       [&](const nav::Corner& corner) {
                         wire::encode(mesh.place_at(route[corner.index], corner.point).point,
                                      *out.add_path());
                         return true;
                       });
    }
  }
  for (Row stop = walkers.first_stop[row]; stop != no_row; stop = state.stops.next[stop]) {
    wire::encode(state.stops.point[stop], *out.add_path());
  }
  if (flat(wire::decode(*out.path().rbegin())) != flat(walkers.goal[row])) {
    wire::encode(walkers.goal[row], *out.add_path());
  }
}

void portray_mind(const sim::World& world, Row row, v1::Portrait& out) {
  const sim::State& state = world.state();
  const mind::Agent agent = aside({world.situation(), row});
  const mind::Library& library = agent.world.library;
  out.set_brain(agent.brain.name);
  out.set_order(order_names.at(raw(state.minds.order[row])));
  out.set_is_asleep(agent.world.activity.is_asleep(row));
  wire::encode(agent.home(), *out.mutable_home());
  if (std::isfinite(agent.temperament.leash_m)) {
    const Vec3 base = state.entities.has(row, flag::engaged | flag::evading)
                          ? state.fighters.base[row]
                          : agent.home();
    out.mutable_leash()->set_length(agent.temperament.leash_m);
    out.mutable_leash()->set_distance(distance(agent.position(), base));
    wire::encode(base, *out.mutable_leash()->mutable_tied_at());
  }
  map_brain(agent, out);

  for (const mind::Variable& variable : agent.brain.board.variables) {
    add_reading(*out.mutable_blackboard(), variable.name,
                phrase(world, mind::read_variable(agent, variable.address),
                       mind::type_of(variable.address.holds)));
  }
  if (agent.squad() != mind::no_squad) {
    out.set_squad(std::string(state.boards.key[agent.squad()].view()));
    read_board(world, library.squad, state.boards.memory[agent.squad()], "squad.",
               *out.mutable_blackboard());
  }
  read_world_variables(world, *out.mutable_blackboard());
  portray_senses(world, agent, *out.mutable_senses());
  if (agent.move() != motion::Move::none) {
    out.mutable_walk()->set_status(move_names.at(raw(agent.move())));
    wire::encode(state.walkers.goal[row], *out.mutable_walk()->mutable_goal());
  }
  if (agent.move() == motion::Move::under_way) {
    portray_path(state, agent, *out.mutable_walk());
  }
}

}  // namespace

void portray(const sim::World& world, Row row, v1::Portrait& out) {
  const Entities& entities = world.state().entities;
  const sim::Names& names = *world.content()->names;
  out.set_id(raw(entities.id[row]));
  out.set_key(std::string(key_of(entities, world.state().keys, row)));
  out.set_kind(entity_kind_names.at(raw(entities.kind[row])));
  out.set_archetype(std::string(names.of(entities.archetype[row])));
  out.set_faction(std::string(names.of(entities.faction[row])));
  wire::encode(entities.position[row], *out.mutable_position());
  out.set_yaw(entities.yaw[row]);
  out.set_speed(length(entities.velocity[row]));
  out.set_hp(entities.hp[row]);
  out.set_max_hp(entities.max_hp[row]);
  for (std::size_t bit = 0; bit < flag_names.size(); ++bit) {
    if (entities.has(row, 1U << bit)) {
      out.add_flags(std::string(flag_names[bit]));
    }
  }
  out.set_state(std::string(names.of(entities.state[row])));
  if (entities.target[row] != EntityId::none) {
    introduce(world, {entities.target[row], world.state().minds.target_row[row]},
              *out.mutable_target());
  }
  portray_fight(world, row, out);
  if (has_brain(entities.kind[row])) {
    portray_mind(world, row, out);
  }
}

void read_world_variables(const sim::World& world, Readings& out) {
  read_board(world, world.content()->library.world, world.state().boards.memory[mind::world_board],
             "world.", out);
}

}  // namespace throng::debug

#include "sim/state_check.hpp"

#include <set>

#include "combat/health.hpp"
#include "sim/border_check.hpp"
#include "sim/claims.hpp"
#include "sim/combat_check.hpp"
#include "sim/mind_check.hpp"
#include "sim/tactics_check.hpp"

namespace throng::sim {
namespace {

bool is_valid(Vec2 point) {
  return is_valid_point(at_height(point, 0));
}

class StateChecker {
 public:
  StateChecker(const State& state, const Content& content, const nav::Atlas& atlas, Tick now)
      : now_(now),
        state_(state),
        content_(content),
        atlas_(atlas),
        entities_(state.entities),
        walkers_(state.walkers),
        entity_claims_(state.entities, state.free_entities),
        key_claims_(state.keys, state.free_keys),
        route_claims_(state.routes, state.free_routes),
        stop_claims_(state.stops, state.free_stops),
        missile_claims_(state.missiles, state.free_missiles) {}

  void check() {
    require(state_.path_budget.rows() == 1, state_.path_budget, 0, "it must have one row");
    for (const Table* table : state_.entity_tables) {
      require(table->rows() == entities_.rows(), *table, table->rows(),
              "it lacks a row for each entity");
    }
    for (Row row = 0; row < entities_.rows(); ++row) {
      check_entity(row);
      check_walker(row);
      check_kinetics(row);
      if (has_brain(entities_.kind[row])) {
        check_route(row);
        check_stops(row);
      }
    }
    std::set<EntityId> queued;
    for (Row place = 0; place < state_.path_queue.rows(); ++place) {
      require(queued.insert(state_.path_queue.id[place]).second, state_.path_queue, place,
              "it is queued twice");
    }
    for (Row place = 0; place < state_.respawns.rows(); ++place) {
      require(state_.respawns.spawner[place] < content_.spawners.size(), state_.respawns, place,
              "its spawn does not exist");
    }
  }

 private:
  void check_entity(Row row) {
    const EntityKind kind = entities_.kind[row];
    const EntityId id = entities_.id[row];
    const FactionId faction = entities_.faction[row];
    if (kind == EntityKind::vacant) {
      require(id == EntityId::none && faction == FactionId::none && entities_.radius[row] == 0 &&
                  entities_.key_row[row] == no_row && state_.origins.spawner[row] == no_spawner,
              entities_, row, "it is vacant but not blank");
      return;
    }
    require(kind <= EntityKind::mirrored_actor && entity_claims_.take(row), entities_, row,
            "its kind is wrong");
    require(is_foreign_or_given(state_.globals, id) && ids_.insert(id).second, entities_, row,
            "its id is not one of its own");
    require(entities_.key_row[row] == no_row || key_claims_.take(entities_.key_row[row]), entities_,
            row, "its key is not one of its own");
    require(faction == FactionId::none || raw(faction) < content_.factions.names.size(), entities_,
            row, "its faction does not exist");
    require(is_valid_point(entities_.position[row]) && is_valid(entities_.velocity[row]) &&
                within(entities_.yaw[row], -180, 180) &&
                within(entities_.radius[row], 0, motion::max_radius_m) &&
                within(entities_.hp[row], 0, combat::max_hp) &&
                within(entities_.max_hp[row], 0, combat::max_hp),
            entities_, row, "a number is out of range");
    const std::uint32_t spawner = state_.origins.spawner[row];
    require(spawner == no_spawner || spawner < content_.spawners.size(), state_.origins, row,
            "its spawn does not exist");
  }

  void check_walker(Row row) const {
    if (!has_brain(entities_.kind[row])) {
      require(walkers_.polygon[row] == nav::PolyRef::none && !walkers_.has_route(row) &&
                  walkers_.top_speed[row] == 0 && walkers_.move[row] == motion::Move::none &&
                  walkers_.route_first[row] == no_row && walkers_.first_stop[row] == no_row &&
                  entities_.link[row] == LinkKind::none,
              walkers_, row, "it walks, but is no NPC");
      return;
    }
    const auto archetype = raw(entities_.archetype[row]);
    require(archetype < content_.archetypes.size(), entities_, row, "its archetype does not exist");
    require(walkers_.chart[row] == content_.archetypes[archetype].chart &&
                walkers_.representation[row] == content_.archetypes[archetype].representation,
            walkers_, row, "it finds its way otherwise than its archetype");
    const nav::Mesh& mesh = atlas_.mesh(walkers_.chart[row]);
    const bool is_on_mesh =
        mesh.is_ground(walkers_.polygon[row]) && (walkers_.move[row] != motion::Move::under_way ||
                                                  mesh.is_ground(walkers_.goal_polygon[row]));
    const bool is_off_mesh = walkers_.polygon[row] == nav::PolyRef::none &&
                             !walkers_.has_route(row) &&
                             walkers_.request[row] == motion::Request::none;
    require(walkers_.form[row] == motion::Form::walker ? is_on_mesh : is_off_mesh, walkers_, row,
            "it names a polygon that the mesh lacks");
    const float far = 1e9F;
    require(entities_.radius[row] >= 0.01F &&
                within(walkers_.top_speed[row], 0, motion::max_speed_mps) &&
                within(walkers_.pace[row], 0, motion::max_speed_mps) &&
                within(walkers_.acceleration[row], 0.01F, far) &&
                within(walkers_.tether_radius[row], 0, far) &&
                within(walkers_.stop_distance[row], 0, far) &&
                within(walkers_.berth[row], -far, far) && within(walkers_.run_out[row], 0, far) &&
                within(walkers_.progress[row], -far, far) && within(walkers_.stall[row], 0, far) &&
                within(walkers_.shove[row], 0, far) && within(walkers_.goal_speed[row], 0, far) &&
                is_valid_point(walkers_.goal[row]) && is_valid(walkers_.tether_centre[row]) &&
                is_valid(walkers_.route_end[row]) && is_valid(walkers_.corner[row]),
            walkers_, row, "a number is out of range");
  }

  /// For one that has no brain.
  bool may_have_its_archetype(Row row) const {
    const EntityKind kind = entities_.kind[row];
    return entities_.archetype[row] == ArchetypeId::none
               ? kind != EntityKind::corpse
               : (kind == EntityKind::corpse || is_mirror(kind)) &&
                     raw(entities_.archetype[row]) < content_.archetypes.size();
  }

  void check_kinetics(Row row) {
    const motion::Kinetics& kinetics = state_.kinetics;
    const bool has_body = has_brain(entities_.kind[row]);
    const motion::Form form =
        has_body ? motion::spec_of(entities_, content_.physics, row).form : motion::Form::walker;
    const Stance stance = entities_.stance[row];
    require(
        walkers_.form[row] == form && stance <= Stance::resting &&
            (has_body || (stance == Stance::afoot && may_have_its_archetype(row))) &&
            (entities_.kind[row] == EntityKind::projectile) == (form == motion::Form::projectile) &&
            (form == motion::Form::projectile ? missile_claims_.take(kinetics.missile[row])
                                              : kinetics.missile[row] == no_row),
        kinetics, row, "its body is not its archetype's");
    require(within(entities_.climb[row], -1000, 1000) && is_valid_point(walkers_.anchor[row]) &&
                within(length(kinetics.force[row]), 0, 1e10F) &&
                within(kinetics.thwarted[row], 0, 1e9F) &&
                within(kinetics.orbit_lag[row], -720, 720) && kinetics.since[row] <= now_ &&
                within(kinetics.airtime[row],
                       stance == Stance::leaping && form == motion::Form::walker ? 1e-6F : 0, 1e6F),
            kinetics, row, "a number is out of range");
  }

  void check_stops(Row row) {
    const auto is_passage = [&](nav::Passage passage) {
      return passage == nav::Passage::none ||
             raw(passage) < atlas_.mesh(walkers_.chart[row]).passage_count();
    };
    for (Row stop = walkers_.first_stop[row]; stop != no_row; stop = state_.stops.next[stop]) {
      require(stop_claims_.take(stop), walkers_, row, "its stops are not its own");
      require(is_valid_point(state_.stops.point[stop]) && is_passage(state_.stops.passage[stop]),
              state_.stops, stop, "it is no place or link of this world");
    }
    const nav::Passage passage = walkers_.leg_passage[row];
    require(is_passage(passage) && (passage == nav::Passage::none || !walkers_.has_route(row) ||
                                    atlas_.mesh(walkers_.chart[row]).cost(passage) != nav::banned),
            walkers_, row, "it heads for a link that it cannot take");
    const bool is_on_link = entities_.link[row] != LinkKind::none;
    require(entities_.link[row] <= LinkKind::teleport && is_valid_point(entities_.link_end[row]) &&
                is_valid_point(walkers_.link_start[row]) &&
                (!is_on_link || walkers_.link_began_at[row] <= now_) &&
                within(walkers_.leg_run_out[row], 0, 1e9F) &&
                within(walkers_.planned_length[row], 0, 1e30F) &&
                within(walkers_.drift[row], 0, 1e30F),
            walkers_, row, "a number is out of range");
  }

  void check_route(Row row) {
    const nav::Mesh& mesh = atlas_.mesh(walkers_.chart[row]);
    bool reaches_next = walkers_.route_next[row] == no_row;
    bool is_ahead = false;
    for (Row page = walkers_.route_first[row]; page != no_row; page = state_.routes.next[page]) {
      require(route_claims_.take(page), walkers_, row, "its route is not one of its own");
      reaches_next = reaches_next || page == walkers_.route_next[row];
      // What it has left behind may since have been cut away.
      is_ahead = is_ahead || (page == walkers_.route_next[row] && walkers_.has_route(row));
      for (const nav::PolyRef polygon : state_.routes.polygons[page]) {
        require(!is_ahead || polygon == nav::PolyRef::none || mesh.is_ground(polygon),
                state_.routes, page, "it names a polygon that the mesh lacks");
      }
    }
    require(reaches_next, walkers_, row, "it has lost its place in its route");
    if (walkers_.has_route(row)) {
      require(walkers_.move[row] == motion::Move::under_way &&
                  walkers_.corridor_at[row] < walkers_.corridor_end[row] &&
                  walkers_.corridor_end[row] <= walkers_.corridor[row].size(),
              walkers_, row, "it has lost its place in its corridor");
      for (const nav::PolyRef polygon : motion::window_of(walkers_, row)) {
        require(mesh.is_ground(polygon), walkers_, row,
                "its corridor names a polygon that the mesh lacks");
      }
    }
  }

  Tick now_;
  const State& state_;
  const Content& content_;
  const nav::Atlas& atlas_;
  const Entities& entities_;
  const motion::Walkers& walkers_;
  Claims entity_claims_;
  Claims key_claims_;
  Claims route_claims_;
  Claims stop_claims_;
  Claims missile_claims_;
  std::set<EntityId> ids_;
};

}  // namespace

void check_state(const State& state, const Content& content, const nav::Atlas& atlas, Tick now) {
  StateChecker(state, content, atlas, now).check();
  check_minds(state, content);
  check_combat(state, content);
  check_tactics(state, content);
  check_border(state, content);
}

void check_fixtures(const State& state) {
  require(state.globals.rows() == 1, state.globals, 0, "it must have one row");
  require(state.rebuild.rows() == 1, state.rebuild, 0, "it must have one row");
  for (const Solids* solids :
       std::initializer_list<const Solids*>{&state.fixtures, &state.building, &state.standing}) {
    for (Row row = 0; row < solids->rows(); ++row) {
      require(row < max_fixtures && solids->kind[row] <= FixtureKind::open_door &&
                  nav::is_valid(solids->solid(row)),
              *solids, row, "it is no door or obstacle");
    }
  }
}

}  // namespace throng::sim

#include "mind/forethought.hpp"

#include "core/fetch.hpp"

namespace throng::mind {
namespace {

/// Those who go after something that moves.
bool is_active(const Situation& world, Row row) {
  return world.entities.has(row, flag::engaged) || world.duties.errand[row] != Errand::none;
}

}  // namespace

void fetch_columns(const Situation& world, Row row, bool thinks) {
  const Minds& minds = world.minds;
  const Entities& entities = world.entities;
  fetch_row(row, minds.memory, minds.pending, entities.kind, entities.position, entities.yaw,
            entities.faction, entities.target, world.percepts.first_contact,
            world.percepts.has_looked);
  if (!thinks) {
    return;
  }
  const motion::Walkers& walkers = world.walkers;
  fetch_row(row, minds.cursor, minds.order, minds.mover, minds.step, minds.wake_at, minds.mark,
            entities.state, entities.max_hp, entities.stance, walkers.form, walkers.chart,
            walkers.polygon);
  if (!is_active(world, row)) {
    return;
  }
  fetch_row(row, minds.target_row, entities.radius, entities.link, walkers.top_speed, walkers.goal,
            walkers.goal_polygon, walkers.goal_speed, walkers.pace, walkers.stop_distance,
            walkers.request, walkers.corridor_at, walkers.corridor_end, walkers.corridor,
            walkers.route_next, walkers.route_end, walkers.leg_run_out, walkers.representation,
            walkers.corner, walkers.berth, walkers.run_out, walkers.drift, walkers.facet);
  const combat::Fighters& fighters = world.combat.fighters;
  const Duties& duties = world.duties;
  if (entities.has(row, flag::engaged)) {
    fetch_row(row, fighters.threats, fighters.cooldowns, fighters.victim.ids, fighters.victim.rows,
              fighters.base, fighters.gives_up_at, fighters.leash_slack, fighters.place,
              fighters.wanted_gap, world.combat.casts.locked_until, world.combat.casts.next_until);
  } else {
    fetch_row(row, minds.home, duties.begun, duties.point, duties.velocity, duties.speed,
              duties.progress);
  }
}

void fetch_squad(const Situation& world, Row board) {
  const Entities& entities = world.entities;
  const Duties& duties = world.duties;
  for (const Row member : world.musters.of(board)) {
    fetch_row(member, entities.position, entities.hp, entities.max_hp, entities.flags,
              duties.errand, duties.point);
  }
  fetch_row(world.boards.leader[board], entities.velocity, entities.faction, duties.progress);
}

void fetch_formation(const Situation& world, Row board) {
  const motion::Walkers& walkers = world.walkers;
  for (const Row member : world.musters.of(board)) {
    fetch_row(member, world.entities.position, world.entities.flags, walkers.top_speed,
              walkers.chart, world.duties.errand);
  }
  fetch_row(world.boards.leader[board], world.entities.velocity, world.entities.link,
            world.entities.stance, walkers.polygon);
}

void fetch_duties(const Situation& world, Row board) {
  const Duties& duties = world.duties;
  for (const Row member : world.musters.of(board)) {
    fetch_row(member, world.minds.order, world.dozes, world.activity.wakes.skips, duties.errand,
              duties.point, duties.velocity, duties.speed, duties.within, duties.progress);
  }
}

void fetch_contacts(const Situation& world, Row row) {
  const senses::Contacts& contacts = world.contacts;
  fetch_row(world.percepts.first_contact[row], contacts.row, contacts.id, contacts.sure_from,
            contacts.sure_until, contacts.place);
}

void fetch_lists(const Situation& world, Row row, bool thinks) {
  if (world.percepts.contacts[row] > 0) {
    fetch_contacts(world, row);
    fetch_row(world.percepts.first_contact[row], world.contacts.was_known);
  }
  if (!thinks) {
    return;
  }
  constexpr Row words_per_line = 16;
  const Row block = world.minds.memory[row];
  if (block != no_row && block + words_per_line < world.memory.rows()) {
    fetch(world.memory.word[block]);
    fetch(world.memory.word[block + words_per_line]);
  }
  if (is_active(world, row) && world.walkers.polygon[row] != nav::PolyRef::none) {
    fetch(world.atlas->mesh(world.walkers.chart[row]).polygon(world.walkers.polygon[row]));
  }
  const combat::Records& records = world.combat;
  if (!world.entities.has(row, flag::engaged)) {
    return;
  }
  if (const RowSpan list = records.threats.of(row); !list.empty()) {
    fetch_row(list.first, records.threats->who.ids, records.threats->who.rows,
              records.threats->amount, records.threats->access);
  }
  if (const RowSpan list = records.cooldowns.of(row); !list.empty()) {
    fetch_row(list.first, records.cooldowns->clock, records.cooldowns->ready_at);
  }
}

void fetch_ground(const Situation& world, Row row) {
  const nav::PolyRef ref = world.walkers.polygon[row];
  if (is_active(world, row) && ref != nav::PolyRef::none) {
    const nav::Mesh& mesh = world.atlas->mesh(world.walkers.chart[row]);
    __builtin_prefetch(mesh.portals(ref).data());
    if (const nav::Polygon& polygon = mesh.polygon(ref);
        world.walkers.facet[row] < polygon.facet_count) {
      fetch(mesh.facets_of(polygon)[world.walkers.facet[row]]);
    }
  }
}

}  // namespace throng::mind

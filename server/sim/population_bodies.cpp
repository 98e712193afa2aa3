/// The part of Population that gives a body its shape and its place.

#include "core/trig.hpp"
#include "motion/flight.hpp"
#include "motion/refit.hpp"
#include "sim/population.hpp"
#include "sim/spawn_areas.hpp"

namespace throng::sim {

std::optional<SpawnArea> Population::area_for(ArchetypeId archetype, Vec3 point,
                                              float radius_m) const {
  const Archetype& kind = content_.archetypes[raw(archetype)];
  return kind.body.form != motion::Form::walker
             ? airy_area(point, radius_m)
             : find_spawn_area(minds_.atlas->mesh(kind.chart), minds_.atlas->sight(), point,
                               radius_m);
}

void Population::teleport(Row row, Vec3 point) {
  rouser_.wake(row);
  Entities& entities = state_.entities;
  motion::set_velocity(entities, row, {});
  state_.kinetics.force_until.update(row, {});
  if (state_.walkers.form[row] != motion::Form::walker) {
    entities.position.set(row, point);
    if (entities.stance[row] == Stance::resting) {
      entities.stance.set(row, Stance::falling);
      state_.kinetics.since.set(row, minds_.now.tick);
    }
    return;
  }
  motion::release_route(state_.walkers, state_.routes, state_.free_routes, row);
  motion::release_stops(state_.walkers, state_.stops, state_.free_stops, row);
  entities.stance.update(row, Stance::afoot);
  entities.link.update(row, LinkKind::none);
  entities.position.set(row, point);
  motion::resettle(entities, state_.walkers, row, *minds_.atlas);
}

void Population::launch(Row row, const Birth& birth) {
  Entities& entities = state_.entities;
  const motion::BodySpec& body = content_.physics.bodies[raw(birth.archetype)];
  const bool is_projectile = body.form == motion::Form::projectile;
  const Vec3 lifted =
      motion::above_floor(minds_.atlas->sight(), entities.position[row], body.radius_m);
  entities.position.set(row, is_valid_point(lifted) ? lifted : entities.position[row]);
  entities.stance.set(row, body.form == motion::Form::prop ? Stance::falling : Stance::flying);
  state_.walkers.polygon.set(row, nav::PolyRef::none);
  state_.kinetics.since.set(row, minds_.now.tick);
  motion::set_velocity(
      entities, row,
      birth.launch.velocity.value_or(
          at_height(direction_of(entities.yaw[row]) * (is_projectile ? body.speed_mps : 0), 0)));
  if (!birth.yaw && entities.velocity[row] != Vec2{}) {
    entities.yaw.set(row, yaw_of(entities.velocity[row]));
  }
  if (!is_projectile) {
    return;
  }
  const Row missile = state_.free_missiles.take(state_.missiles);
  state_.kinetics.missile.set(row, missile);
  state_.missiles.shooter.set(missile, Mention::of(entities, birth.launch.shooter).id);
  state_.missiles.shooter_row.set(missile, birth.launch.shooter);
  state_.missiles.quarry.set(missile, Mention::of(entities, birth.launch.quarry).id);
  state_.missiles.quarry_row.set(missile, birth.launch.quarry);
  if (birth.launch.shooter != no_row) {
    entities.faction.set(row, entities.faction[birth.launch.shooter]);
  }
}

void Population::shape_body(Row row) {
  const Archetype& archetype = content_.archetypes[raw(state_.entities.archetype[row])];
  state_.entities.faction.set(row, archetype.faction);
  state_.entities.radius.set(row, archetype.body.radius_m);
  state_.entities.max_hp.set(row, archetype.hp);
  state_.entities.run_above.set(row, archetype.body.run_above_mps);
  state_.walkers.form.set(row, archetype.body.form);
  state_.walkers.chart.set(row, archetype.chart);
  state_.walkers.representation.set(row, archetype.representation);
  state_.walkers.top_speed.set(
      row, archetype.body.form == motion::Form::prop ? 0 : archetype.body.speed_mps);
  state_.walkers.acceleration.set(row, archetype.body.acceleration_mps2);
}

}  // namespace throng::sim

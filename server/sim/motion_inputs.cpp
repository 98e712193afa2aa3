#include "sim/motion_inputs.hpp"

#include "mind/walking.hpp"
#include "motion/forces.hpp"
#include "sim/battle/casts.hpp"
#include "sim/battle/evasion.hpp"
#include "sim/refusal.hpp"
#include "sim/spawn_areas.hpp"

namespace throng::sim {

EntityId apply(const Push& command, const CommandScope& scope) {
  const Row row = find_entity(command.target, "target", scope.population);
  if (!has_brain(scope.entities.kind[row])) {
    throw Refusal{"target: that entity is an actor, which only the game moves"};
  }
  if (!command.impulse && !command.force) {
    throw Refusal{"a push needs an impulse or a force"};
  }
  if (command.seconds && !command.force) {
    throw Refusal{"seconds is how long a force lasts; give one, or leave it out"};
  }
  check_vector(command.impulse.value_or(Vec3{}), "impulse", motion::max_force);
  check_vector(command.force.value_or(Vec3{}), "force", motion::max_force);
  check_number(command.seconds, "seconds", content::any_duration);
  const motion::Arena arena = arena_of(scope.consequences);
  motion::apply_impulse(arena, row, command.impulse.value_or(Vec3{}));
  if (command.force) {
    motion::apply_force(arena, row, *command.force, command.seconds.value_or(0));
  }
  return scope.entities.id[row];
}

EntityId apply(const Teleport& command, const CommandScope& scope) {
  const Row row = find_entity(command.npc, "npc", scope.population);
  Entities& entities = scope.entities;
  if (!has_brain(entities.kind[row])) {
    throw Refusal{"npc: that entity is an actor; move it with setActor"};
  }
  if (!command.position) {
    throw Refusal{"teleport needs a position"};
  }
  check_point(*command.position, "position");
  check_number(command.yaw, "yaw", content::any_number);
  const mind::Situation& minds = scope.minds;
  const auto area = scope.population.area_for(entities.archetype[row], *command.position, 0);
  if (!area) {
    throw Refusal{
        explain_no_ground(minds.atlas->mesh(minds.walkers.chart[row]), *command.position)};
  }
  end_cast(scope.consequences, row, Reason::interrupted);
  end_evasion(scope.consequences, row, Reason::command);
  scope.population.teleport(row, area->ground.point);
  mind::restart_body(minds, row);
  entities.yaw.update(row, wrap_degrees(command.yaw.value_or(entities.yaw[row])));
  if (!command.keep_home) {
    minds.minds.home.set(row, entities.position[row]);
    minds.combat.fighters.base.update(row, entities.position[row]);
  }
  return entities.id[row];
}

}  // namespace throng::sim

#include "sim/motion_inputs.hpp"

#include "motion/forces.hpp"
#include "sim/refusal.hpp"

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

}  // namespace throng::sim

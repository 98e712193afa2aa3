#include "sim/tactics_inputs.hpp"

#include <fmt/format.h>
#include "sim/refusal.hpp"
#include "sim/spawn_areas.hpp"

namespace throng::sim {

EntityId apply(const Stamp& command, const CommandScope& scope) {
  tactics::Influence& influence = scope.consequences.influence;
  const auto layer =
      static_cast<tactics::LayerId>(find_name("layer", command.layer, scope.content.names->layers));
  if (influence.playbook()[layer].is_derived()) {
    throw Refusal{fmt::format("the layer '{}' is an expression of others; stamp one of those",
                              command.layer)};
  }
  if (!command.position) {
    throw Refusal{"a stamp needs a position"};
  }
  check_point(*command.position, "position");
  check_number(command.strength, "strength", tactics::any_strength);
  check_number(command.reach, "reach", tactics::any_reach);
  if (!influence.plots().find(*command.position)) {
    throw Refusal{explain_no_ground(influence.plots().mesh(), *command.position)};
  }
  influence.add({layer, *command.position, command.strength.value_or(1), command.reach});
  return EntityId::none;
}

}  // namespace throng::sim

#include "sim/border/redirection.hpp"

#include <fmt/core.h>

namespace throng::sim {
namespace {

const EntityRef* if_given(const EntityRef& entity) {
  return entity.id || entity.key ? &entity : nullptr;
}

const EntityRef* if_given(const std::optional<EntityRef>& entity) {
  return entity ? if_given(*entity) : nullptr;
}

template <typename Action>
const EntityRef* subject_in(const Action& action) {
  if constexpr (std::is_same_v<Action, ChangeThreat>) {
    return if_given(action.seconds ? action.source : action.npc);
  } else if constexpr (requires { action.npc; }) {
    return if_given(action.npc);
  } else if constexpr (requires { action.actor; }) {
    return if_given(action.actor);
  } else if constexpr (requires { action.entity; }) {
    return if_given(action.entity);
  } else if constexpr (!std::is_same_v<Action, Spawn> && requires { action.target; }) {
    return if_given(action.target);
  } else {
    return nullptr;
  }
}

CommandResult redirect(const Frontier& zone, ZoneId to, EntityId entity) {
  const std::string& name = zone.content.zoning[to].name;
  return {fmt::format("that entity is in the zone '{}'; send the command there", name), entity,
          name};
}

}  // namespace

CommandResult apply_or_redirect(const Frontier& zone, const Command& command,
                                FunctionRef<CommandResult()> apply) {
  const EntityRef* subject =
      std::visit([](const auto& action) { return subject_in(action); }, command.action);
  if (subject == nullptr) {
    return apply();
  }
  const Row row = subject->id ? zone.population.find(*subject->id)
                              : zone.population.find(subject->key.value_or(""));
  if (row != no_row) {
    return zone.home_of(row) == zone.own()
               ? apply()
               : redirect(zone, zone.home_of(row), zone.state.entities.id[row]);
  }
  if (const auto* actor = std::get_if<SetActor>(&command.action);
      actor != nullptr && !subject->id && actor->position) {
    // The zone that it stands in may have it already, too far from this one to be mirrored.
    const ZoneId home = zone.content.zoning.at(flat(*actor->position));
    return home == zone.own() || !is_valid_point(*actor->position)
               ? apply()
               : redirect(zone, home, EntityId::none);
  }
  CommandResult result = apply();
  result.entity_not_found = !result.refusal.empty();
  return result;
}

}  // namespace throng::sim

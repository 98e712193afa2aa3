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

}  // namespace

const EntityRef* subject_of(const Command& command) {
  return std::visit([](const auto& action) { return subject_in(action); }, command.action);
}

Row look_up(const EntityRef& entity, const Population& population) {
  return entity.id ? population.find(*entity.id) : population.find(entity.key.value_or(""));
}

CommandResult redirect(const Content& content, const State& state, Row mirror) {
  const std::string& home = content.zoning[state.passports.home[mirror]].name;
  return {fmt::format("that entity is in the zone '{}'; send the command there", home),
          state.entities.id[mirror], home};
}

}  // namespace throng::sim

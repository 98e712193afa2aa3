/// Applies commands to a world.
#pragma once

#include <string_view>

#include "mind/agent.hpp"
#include "sim/commands.hpp"
#include "sim/content.hpp"
#include "sim/population.hpp"
#include "sim/resolve.hpp"

namespace throng::sim {

class Border;

/// What commands may touch.
struct CommandScope {
  const Content& content;

  const mind::Situation& minds;
  Entities& entities;
  motion::Tracks& tracks;
  Population& population;
  senses::Percepts& percepts;
  Consequences consequences;
  FixtureTables fixtures;
  Politics& politics;
  Border& border;
};

/// `role` is the command's name for the entity. Throws a Refusal if there is none.
Row find_entity(const EntityRef& ref, std::string_view role, const Population& population);

/// Nobody if it is absent.
Mention find_mention(const std::optional<EntityRef>& ref, std::string_view role,
                     const CommandScope& scope);

/// All that no brain mentions have one number.
std::uint32_t text_number(const std::string& text, const CommandScope& scope);

/// A command is checked whole before any of it is applied, so a refused one changes nothing.
CommandResult apply(const Command& command, const CommandScope& scope);

}  // namespace throng::sim

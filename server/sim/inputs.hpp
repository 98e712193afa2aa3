/// Applies commands to a world.
#pragma once

#include <vector>

#include "combat/health.hpp"
#include "mind/agent.hpp"
#include "sim/commands.hpp"
#include "sim/content.hpp"
#include "sim/population.hpp"

namespace throng::sim {

/// What commands may touch.
struct CommandScope {
  const Content& content;

  const mind::Situation& minds;
  Entities& entities;
  motion::Tracks& tracks;
  Population& population;
  std::vector<combat::Death>& deaths;
  FixtureTables fixtures;
};

/// A command is checked whole before any of it is applied, so a refused one changes nothing.
CommandResult apply(const Command& command, const CommandScope& scope);

}  // namespace throng::sim

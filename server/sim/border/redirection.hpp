/// Tells a client where to send a command that is for another zone's entity.
#pragma once

#include <optional>

#include "sim/commands.hpp"
#include "sim/content.hpp"
#include "sim/population.hpp"

namespace throng::sim {

/// The entity that the command changes; null if there is none. Any other that it names may be a
/// mirror.
const EntityRef* subject_of(const Command& command);

/// no_row if it is not known.
Row look_up(const EntityRef& entity, const Population& population);

/// The refusal of a command whose subject is this mirror.
CommandResult redirect(const Content& content, const State& state, Row mirror);

}  // namespace throng::sim

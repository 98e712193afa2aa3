/// Tells a client where to send a command that is another zone's concern.
#pragma once

#include "core/function_ref.hpp"
#include "sim/border/frontier.hpp"
#include "sim/commands.hpp"

namespace throng::sim {

/// Refuses a command that would change a mirror, or make an actor in another zone. Any other goes
/// to `apply`; the other entities that it names may be mirrors.
CommandResult apply_or_redirect(const Frontier& zone, const Command& command,
                                FunctionRef<CommandResult()> apply);

}  // namespace throng::sim

/// Applies the command that writes to a layer of influence.
#pragma once

#include "sim/inputs.hpp"

namespace throng::sim {

/// Throws a Refusal.
EntityId apply(const Stamp& command, const CommandScope& scope);

}  // namespace throng::sim

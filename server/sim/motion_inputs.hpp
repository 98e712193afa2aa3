/// Applies the command that pushes a body. It returns that one, or throws a Refusal.
#pragma once

#include "sim/inputs.hpp"

namespace throng::sim {

EntityId apply(const Push& command, const CommandScope& scope);

}  // namespace throng::sim

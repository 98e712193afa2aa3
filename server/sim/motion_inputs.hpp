/// Applies the commands that move a body by force. Each returns that one, or throws a Refusal.
#pragma once

#include "sim/inputs.hpp"

namespace throng::sim {

EntityId apply(const Push& command, const CommandScope& scope);
EntityId apply(const Teleport& command, const CommandScope& scope);

}  // namespace throng::sim

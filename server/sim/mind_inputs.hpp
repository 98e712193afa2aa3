/// Applies the commands that speak to minds. Each returns the entity that it acted on, if one, or
/// throws a Refusal.
#pragma once

#include "sim/inputs.hpp"

namespace throng::sim {

EntityId apply(const SetVariable& command, const CommandScope& scope);
EntityId apply(const Signal& command, const CommandScope& scope);
EntityId apply(const Noise& command, const CommandScope& scope);
EntityId apply(const Answer& command, const CommandScope& scope);

}  // namespace throng::sim

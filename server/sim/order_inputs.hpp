/// Applies an order. It returns the NPC, or throws a Refusal.
#pragma once

#include "sim/inputs.hpp"

namespace throng::sim {

EntityId apply(const Order& command, const CommandScope& scope);

}  // namespace throng::sim

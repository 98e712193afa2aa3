/// How an NPC gives up a fight, and is reset.
#pragma once

#include "sim/consequences.hpp"

namespace throng::sim {

/// It evades; but a pet, or one under orders, that has merely run out of targets just leaves
/// combat. One that is dead or evading already does nothing.
void withdraw(const Consequences& to, Row row, Reason reason);

/// It has its health and its effects back, and can be pulled. `teleported` puts it at its base,
/// which is for after all have moved.
void end_evasion(const Consequences& to, Row row, Reason reason);

}  // namespace throng::sim

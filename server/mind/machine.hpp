/// Runs an NPC's state machine.
#pragma once

#include "mind/agent.hpp"

namespace throng::mind {

/// Puts a new NPC in its brain's initial state.
void start_brain(const Situation& world, Row row);

/// Takes at most one transition, so that a cycle of them cannot hang a tick, and then runs the
/// active state's action. Inner states' transitions come before outer ones', each in written order.
void run_brain(const Agent& agent);

}  // namespace throng::mind

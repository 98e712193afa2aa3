/// Where an NPC stands to fight. The action `fight` and the game's orders share this.
#pragma once

#include "mind/agent.hpp"

namespace throng::mind {

/// In melee it takes a place round its victim; at range it keeps its distance and a line of sight.
void close_with(const Agent& agent, Row victim);
void leave_place(const Situation& world, Row row);

}  // namespace throng::mind

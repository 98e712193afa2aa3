/// What a fight makes an NPC do, over the head of its brain and its orders.
#pragma once

#include "mind/agent.hpp"

namespace throng::mind {

/// Whether the two below have anything to do.
inline bool is_in_fray(const Agent& agent) {
  const Situation& world = agent.world;
  return world.entities.flags[agent.row] != 0 ||
         (agent.brain.fights && world.percepts.contacts[agent.row] > 0) ||
         world.combat.fighters.owner.ids[agent.row] != EntityId::none;
}

/// Returns true if it has taken the NPC's turn: to evade, to be stunned, to run in fear or to cast.
bool heed_fray(Agent& agent, bool is_looking);

/// For after its turn, whoever took that.
void settle_fray(const Agent& agent);

}  // namespace throng::mind

/// What a fight makes an NPC do, over the head of its brain and its orders.
#pragma once

#include "mind/agent.hpp"

namespace throng::mind {

/// Whether `settle_fray` has anything to do.
inline bool is_caught_up(const Agent& agent) {
  return agent.world.entities.flags[agent.row] != 0 ||
         agent.world.combat.fighters.owner.ids[agent.row] != EntityId::none;
}

/// Whether `heed_fray` has.
inline bool is_in_fray(const Agent& agent) {
  return is_caught_up(agent) ||
         (agent.brain.fights && agent.world.percepts.contacts[agent.row] > 0);
}

/// Returns true if it has taken the NPC's turn: to evade, to be stunned, to run in fear or to cast.
bool heed_fray(Agent& agent, bool is_looking);

/// For after its turn, whoever took that.
void settle_fray(const Agent& agent);

}  // namespace throng::mind

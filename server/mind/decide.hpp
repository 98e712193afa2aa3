/// The phase in which NPCs sense and decide.
#pragma once

#include "core/notices.hpp"
#include "core/worker_pool.hpp"
#include "mind/agent.hpp"

namespace throng::mind {

/// Orders that end are raised in `notices`, and all else in the situation's intents.
void decide(const Situation& world, WorkerPool& pool, Notices& notices);

/// Comes first, before squads think too.
void prepare_to_decide(const Situation& world);

/// Runs the brain of a squad's own entity, which has no body, senses or orders.
void think_for_squad(Agent& squad);

}  // namespace throng::mind

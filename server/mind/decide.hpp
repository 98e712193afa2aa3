/// The phase in which NPCs sense and decide.
#pragma once

#include "core/notices.hpp"
#include "core/worker_pool.hpp"
#include "mind/agent.hpp"

namespace throng::mind {

/// Orders that end are raised in `notices`, and all else in the situation's intents.
void decide(const Situation& world, WorkerPool& pool, Notices& notices);

}  // namespace throng::mind

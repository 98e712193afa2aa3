/// The phase in which NPCs sense and decide.
#pragma once

#include <span>

#include "core/notices.hpp"
#include "core/worker_pool.hpp"
#include "mind/agent.hpp"

namespace throng::mind {

/// `queries` has one for each worker. Orders that end are raised in `notices`.
void decide(const Situation& world, std::span<nav::Query> queries, WorkerPool& pool,
            Notices& notices);

}  // namespace throng::mind

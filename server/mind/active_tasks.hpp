/// Which of a brain's tasks are running, read from an NPC's memory alone.
#pragma once

#include <vector>

#include "mind/minds.hpp"

namespace throng::mind {

/// By task. It trusts nothing that it reads from the memory.
std::vector<bool> active_tasks(const Brain& brain, const Minds& minds, const Memory& memory,
                               Row row);

}  // namespace throng::mind

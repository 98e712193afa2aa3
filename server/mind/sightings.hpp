/// What one member of a squad perceives, the squad does too, and the others learn where it is.
#pragma once

#include <span>

#include "mind/agent.hpp"

namespace throng::mind {

/// Not for parallel phases.
void pool_sightings(const Agent& squad, std::span<const Row> members);

}  // namespace throng::mind

/// A new world's NPCs.
#pragma once

#include "sim/population.hpp"

namespace throng::sim {

/// Ids are given in the order of the spawns. Where NPCs can sleep, rows are given in the order of
/// their places, so that those who are awake together lie together in memory.
void add_world_spawns(const Content& content, Population& population);

}  // namespace throng::sim

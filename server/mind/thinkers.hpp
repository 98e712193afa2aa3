/// Picks those who must sense or think at this tick. Most doze, and cost a glance at a few columns.
#pragma once

#include <array>
#include <span>

#include "mind/agent.hpp"

namespace throng::mind {

/// An NPC that must sense, and then think if it `is_awake` or finds an enemy.
struct Thinker {
  Row row;
  bool is_awake;
};

/// Those of one job, in the order of their rows.
struct Thinkers {
  std::array<Thinker, rows_per_job> all;
  std::size_t count = 0;
};

void list_thinkers(const Situation& world, std::span<const RowBlock> blocks, const Rota& looking,
                   Thinkers& thinkers);

}  // namespace throng::mind

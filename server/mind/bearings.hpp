/// The words of memory that mean something only in their own world: ticks, and the rows of
/// entities.
#pragma once

#include "core/function_ref.hpp"
#include "mind/minds.hpp"

namespace throng::mind {

/// How another world's clock and rows become this one's.
struct Bearings {
  /// As for `rebased`.
  Tick was{};
  Tick is{};
  /// no_row if it is not here.
  FunctionRef<Row(EntityId)> find;
};

void take_bearings(const Bearings& bearings, const Board& board, Memory& memory, Row block);

/// For all of an NPC's memory: its variables, its events and its tasks.
void take_bearings(const Bearings& bearings, const Brain& brain, const Minds& minds, Memory& memory,
                   Row row);

}  // namespace throng::mind

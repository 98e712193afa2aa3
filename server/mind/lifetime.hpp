/// The memory of a mind: given at birth, moved when its brain changes, and taken back at the end.
#pragma once

#include <span>

#include "core/free_runs.hpp"
#include "mind/agent.hpp"
#include "mind/transplant.hpp"

namespace throng::mind {

struct MindPools {
  FreeRuns& memory;
  FreeRuns& contacts;
};

/// For an NPC that has its archetype and position. `settings` come after its archetype's.
void start_mind(const Situation& world, const MindPools& pools, Row row,
                std::span<const Setting> settings);

void release_mind(const Situation& world, const MindPools& pools, Row row);

/// A sleeper has no contacts, nor room for any.
void open_senses(const Situation& world, FreeRuns& contacts, Row row);
void close_senses(const Situation& world, FreeRuns& contacts, Row row);

std::uint32_t renumber_text(const Library& before, const Library& after, std::uint32_t number);

/// A mind, or a shared blackboard, as it was before the content changed.
struct Former {
  const Library& library;
  const Minds& minds;
  const Memory& memory;
  const senses::Percepts& percepts;
  const senses::Contacts& contacts;
};

/// The first values that a block had, or has: the board's own, and then each list of settings.
struct FirstValues {
  const Board& board;
  std::span<const Setting> settings;
  std::span<const Setting> later_settings;

  Value of(const Variable& variable) const;
};

/// Keeps each variable whose name and type survive. One that still has its old first value keeps
/// the new first value, which `new_block` holds already: that is how tuning reaches the living.
void carry_variables(const Former& former, Row old_block, const FirstValues& old_first,
                     const Situation& world, Row new_block, const Board& new_board);

/// For an NPC whose row was copied from the former world, and on which `start_mind` has just been
/// called. It keeps its home, variables, events, contacts, and whatever runs that has an heir. An
/// action that was edited takes its body afresh. Returns false if an open question is dropped.
bool carry_mind(const Former& former, const FirstValues& old_first, const Succession& brains,
                const Situation& world, Row row);

}  // namespace throng::mind

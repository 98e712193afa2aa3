/// The words that a brain's expressions can use. Each is declared in one place, with its meaning.
#pragma once

#include <span>

#include "content/vocabulary.hpp"
#include "core/function_ref.hpp"
#include "mind/brain.hpp"

namespace throng::mind {

struct Agent;

struct WordCall {
  const Agent& agent;
  const Value* arguments;
  /// These two choose a random word's draw.
  Tick epoch;
  std::uint16_t site;
};

/// What a word reads that costs something to keep up to date.
enum class Reads : std::uint8_t { nothing, enemies, allies, threat, route };

/// For `Dozes`. A word varies `seldom` if it follows from its arguments, the NPC's own memory, home
/// and health, and its contacts. One that gives or takes an entity need hold still only for nobody,
/// and a random one only for one epoch.
enum class Varies : std::uint8_t { freely, with_time, seldom };

struct Word {
  content::Signature signature;
  Value (*read)(const WordCall& call);
  Varies varies = Varies::freely;
  Reads reads = Reads::nothing;
};

std::span<const Word> words();

/// The number from 0 to 1 behind a call of `chance` or `random_between`.
float draw_of(const WordCall& call);

/// In the order of the lexicon's groups.
enum class GroupId : std::uint8_t { enemies, remembered, allies, threats, members };

void for_members(const Agent& agent, GroupId group, float range_m, FunctionRef<void(Row)> visit);

/// Its words are those of `words()`, in the same order.
const content::Lexicon& lexicon();

/// The events that every world has, by EventId. Their `meaning` is empty.
std::span<const content::Shorthand> stock_events();

/// Notes in `brain` what the expression reads.
void note_reads(const Expression& expression, Brain& brain);

}  // namespace throng::mind

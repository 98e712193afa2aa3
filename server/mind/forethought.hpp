/// Fetches what an NPC's thought will read, while others think. Thinkers are scattered over a
/// hundred columns, so each would otherwise wait for memory dozens of times. It changes nothing.
#pragma once

#include "mind/agent.hpp"

namespace throng::mind {

// Each step needs what the one before has fetched, so they are called some thinkers apart.

void fetch_columns(const Situation& world, Row row, bool thinks);
void fetch_lists(const Situation& world, Row row, bool thinks);
void fetch_ground(const Situation& world, Row row);

// For the three steps of a squad's turn.
void fetch_squad(const Situation& world, Row board);
void fetch_formation(const Situation& world, Row board);
void fetch_duties(const Situation& world, Row board);

void fetch_contacts(const Situation& world, Row row);

}  // namespace throng::mind

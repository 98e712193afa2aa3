/// Keeps the mirrors of other zones' entities going between letters.
#pragma once

#include "sim/border/frontier.hpp"

namespace throng::sim {

/// Moves them on, and removes those that have long not been heard of.
void tend_mirrors(const Frontier& zone);

/// Now and then, asks for those that its own entities fight, follow or belong to.
void ask_for_mirrors(const Frontier& zone, Outbox& outbox);

void take_farewell(const Frontier& zone, const Farewell& farewell);

}  // namespace throng::sim

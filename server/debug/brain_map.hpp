/// An NPC's brain as a tree of nodes, and where in that it stands.
#pragma once

#include <vector>

#include "debug/phrases.hpp"

namespace throng::debug {

/// Sets the portrait's nodes, state path and plans.
void map_brain(const mind::Agent& agent, v1::Portrait& out);

/// The ticks at which its active states were entered.
std::vector<Tick> entries_of_states(const mind::Agent& agent);

}  // namespace throng::debug

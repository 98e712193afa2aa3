/// An NPC's brain as a tree of nodes, and where in that it stands.
#pragma once

#include <set>
#include <vector>

#include "debug/phrases.hpp"

namespace throng::debug {

/// Sets the portrait's nodes, state path and plans.
void map_brain(const mind::Agent& agent, v1::Portrait& out);

/// The ticks at which its active states were entered.
std::vector<Tick> entries_of_states(const mind::Agent& agent);

/// Whether a node of a tree passes control to it, and not a state, a step or an option.
bool is_in_tree(const mind::Brain& brain, mind::TaskIndex task);

/// The kinds of decision, but for transitions, that what it is doing goes back to.
std::set<std::string> kinds_in_play(const mind::Agent& agent);

}  // namespace throng::debug

/// The rules that state keeps to, and that the tick takes for granted.
#pragma once

#include "sim/content.hpp"
#include "sim/state.hpp"

namespace throng::sim {

/// Throws an InputError, naming the table and row, if an index, a count or a number is such that no
/// tick could have left it. State from a keyframe must pass before it is stepped.
void check_state(const State& state, const Content& content, const nav::Atlas& atlas, Tick now);

/// The same for the tables that the atlas is built from.
void check_fixtures(const State& state);

}  // namespace throng::sim

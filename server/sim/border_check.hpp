/// Checks the part of a restored state that is about zones.
#pragma once

#include "sim/content.hpp"
#include "sim/state.hpp"

namespace throng::sim {

/// Throws an InputError.
void check_border(const State& state, const Content& content);

}  // namespace throng::sim

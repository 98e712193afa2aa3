/// The part of checking a keyframe that concerns minds and senses.
#pragma once

#include "sim/content.hpp"
#include "sim/state.hpp"

namespace throng::sim {

/// For a state whose entities have been checked. Throws an InputError.
void check_minds(const State& state, const Content& content);

}  // namespace throng::sim

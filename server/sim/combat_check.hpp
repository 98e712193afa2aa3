/// The part of a keyframe's check that is about combat.
#pragma once

#include "sim/content.hpp"
#include "sim/state.hpp"

namespace throng::sim {

/// For a state whose entities have been checked. Throws an InputError.
void check_combat(const State& state, const Content& content);

}  // namespace throng::sim

/// The checks of a keyframe's sleepers, squads, stations and layers.
#pragma once

#include "sim/content.hpp"
#include "sim/state.hpp"

namespace throng::sim {

/// After those of entities and minds. Throws an InputError.
void check_tactics(const State& state, const Content& content);

}  // namespace throng::sim

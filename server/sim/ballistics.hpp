/// What projectiles and loose bodies mean to the rest of the world: launches, damage and events.
#pragma once

#include <vector>

#include "motion/crowd.hpp"
#include "motion/physics.hpp"
#include "sim/resolve.hpp"

namespace throng::sim {

/// Moves the loose bodies, and makes their impacts take effect. `outcomes.spent` is left to be
/// removed.
void run_physics(const Consequences& to, motion::Missiles& missiles, const motion::Bodies& bodies,
                 motion::Outcomes& outcomes);

/// Makes the projectiles that were shot in this tick. They fly from the next.
void launch_shots(const Consequences& to);

}  // namespace throng::sim

/// The actions that move an NPC, and the parts of them that orders share.
#pragma once

#include "mind/action.hpp"

namespace throng::mind {

extern const ActionSpec wander;
extern const ActionSpec move_to;
extern const ActionSpec chase;
extern const ActionSpec flee;

/// Walks to `point` from the first call after `reset_action`. Where the point is out of reach, it
/// goes as near as it can and then fails.
Status travel(const Agent& agent, Vec3 point, motion::Gait gait);

/// Keeps within `gait.stop_distance_m` of the target's body. Done while it is that near.
Status pursue(const Agent& agent, Row target, motion::Gait gait);

}  // namespace throng::mind

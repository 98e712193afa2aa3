/// Running from a place by open ground.
#pragma once

#include "mind/agent.hpp"

namespace throng::mind {

struct Danger {
  Vec3 place;
  /// Where it is expected to go.
  Vec2 heading_for;
  /// How much further from it the NPC wants to be.
  float wanted_m;
};

/// Sets off, at the stage `going`; or stands, at `going_short`, if it is cornered.
void run_away(const Agent& agent, const Danger& danger, float speed_mps);

}  // namespace throng::mind

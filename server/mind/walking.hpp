/// How an NPC gets to a place or keeps after an entity. Actions and orders share this.
#pragma once

#include "mind/agent.hpp"

namespace throng::mind {

/// What is kept in `Minds::step`.
enum class Stage : std::uint8_t { fresh, going, going_short, pausing, returning };

inline Stage stage_of(const Agent& agent) {
  return Stage{agent.world.minds.step[agent.row]};
}

/// For an action that itself tells `Dozes` when it must next run.
inline void set_stage_quietly(const Agent& agent, Stage stage) {
  agent.world.minds.step.update(agent.row, raw(stage));
}

inline void set_stage(const Agent& agent, Stage stage) {
  agent.stir();
  set_stage_quietly(agent, stage);
}

inline bool is_awake(const Agent& agent) {
  return agent.has_rested_until(agent.world.minds.wake_at[agent.row]);
}

inline void wake_after(const Agent& agent, float seconds) {
  agent.world.minds.wake_at.set(agent.row, agent.world.now.after(seconds));
}

/// The point, for a free body: it needs no mesh, only room above the floor.
nav::Place free_goal(const Agent& agent, Vec3 point);

/// Ends whatever the NPC's body was doing, so that the next action or order starts afresh.
void free_body(const Situation& world, Row row);

/// Has its action or its order set off again.
void restart_body(const Situation& world, Row row);

/// Notes the target for clients to see. Without one, the NPC stops.
bool take_target(const Agent& agent, Row target);

void set_off(const Agent& agent, Vec3 point, motion::Gait gait);

/// Keeps the NPC from braking for a goal that is moving on at `velocity`, along `direction`.
void keep_pace(const Agent& agent, Vec2 velocity, Vec2 direction);

/// Turns an NPC that stands, by one tick's worth.
void turn_to(const Agent& agent, Vec3 point, float turn_rate = motion::usual_turn_rate);

/// For an action that goes after somebody. If so, the NPC evades. One that is engaged is watched
/// over anyway, whatever it does.
bool has_slipped_leash(const Agent& agent);

/// Walks to `point` from the stage `fresh`. Where the point is out of reach, it goes as near as it
/// can and then fails.
Status travel(const Agent& agent, Vec3 point, motion::Gait gait);

/// Whether the NPC is within `distance_m` of the point, with no wall between.
bool is_beside(const Agent& agent, Vec3 point, float distance_m);

/// Keeps within `gait.stop_distance_m` of a point that moves. Done while it is that near.
Status pursue(const Agent& agent, const senses::Glimpse& quarry, motion::Gait gait);

/// From the NPC's middle to the target's, when `gap_m` is left between their bodies.
inline float span_m(const Agent& agent, Row target, float gap_m) {
  return gap_m + agent.world.entities.radius[agent.row] + agent.world.entities.radius[target];
}

}  // namespace throng::mind

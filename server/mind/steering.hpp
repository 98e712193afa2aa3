/// What the actions that steer a body, tick by tick, have in common.
#pragma once

#include <optional>

#include "mind/tasks/body.hpp"
#include "motion/steers.hpp"

namespace throng::mind {

/// Where the children of a blend put their steers, in place of the body.
struct Mix {
  /// The blend has just got the body.
  bool is_fresh = false;
  std::optional<motion::Steer> latest;
};

enum class Hold : std::uint8_t {
  /// Another action has the body.
  waiting,
  /// It has just got the body, so it must start afresh.
  fresh,
  kept,
};

Hold hold_body(const Frame& frame, bool is_new);

void steer(const Agent& agent, motion::Steer steer);

/// Stands at once, and turns.
inline void stand_facing(const Agent& agent, float yaw) {
  steer(agent, {.drive = motion::Drive::prompt, .facing = yaw});
}

/// A walker can go only along the ground.
inline Vec3 within_freedom(const Agent& agent, Vec3 way) {
  return agent.is_free() ? way : at_height(flat(way), 0);
}

/// The velocity that would take it to the point by the end of this tick, up to a speed.
Vec3 velocity_to(const Agent& agent, Vec3 point, float speed_mps);

/// The argument, up to the archetype's speed.
inline float speed_of(const Frame& frame, std::size_t place) {
  return std::min(frame.number(place), frame.agent.top_speed_mps());
}

/// Whether a wall or a body has held it up for so long. A projectile never is.
inline bool is_thwarted(const Agent& agent, float seconds) {
  return agent.world.kinetics.thwarted[agent.row] > seconds;
}

/// Whether it could go straight from where it is through all of the points.
bool is_way_open(const Agent& agent, std::span<const Vec2> points);

/// An entity as the NPC believes it to be, or a plain point.
struct Aim {
  /// For a free body, the entity's middle.
  Vec3 point;
  Vec3 velocity;
  /// Between the two middles when their bodies touch; 0 for a point.
  float touch_m = 0;
  Row row = no_row;
};

Aim aim_at(const Agent& agent, Row target);

constexpr content::Range any_turn_rate{0, 1e5F};

/// For a task whose first two parameters are these.
constexpr Parameter target_parameter{"target", ParameterKind::entity, "enemy",
                                     "Whom it is aimed at"};
constexpr Parameter to_parameter =
    Parameter{"to", ParameterKind::point, "", "A place, instead of a target"}.instead_of("target");
std::optional<Aim> aim_of(const Frame& frame);

/// Notes the target for clients to see.
void show_target(const Agent& agent, Row target);

/// One that can be blended. If it `ends`, a state that has done it does not do it again.
constexpr TaskSpec steered(std::string_view name, std::string_view help,
                           std::span<const Parameter> parameters, decltype(TaskSpec::run) run,
                           Slot scratch_words = 0, bool ends = false) {
  TaskSpec spec = bodily(name, help, parameters, run, scratch_words);
  spec.body_use = BodyUse::steers;
  spec.afterwards = ends ? Afterwards::rests : Afterwards::keeps_on;
  return spec;
}

}  // namespace throng::mind

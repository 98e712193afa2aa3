/// The leap: a ballistic arc to a place or a target.

#include <array>

#include "mind/steering.hpp"
#include "motion/leaps.hpp"
#include "nav/atlas/locate.hpp"

namespace throng::mind {
namespace {

using motion::Drive;

constexpr std::array leap_parameters{
    target_parameter, to_parameter,
    Parameter{"height",
              ParameterKind::number,
              "2",
              "Metres by which it peaks above its higher end",
              {0.01F, 1000}},
    Parameter{"angle",
              ParameterKind::number,
              "",
              "Degrees above the level at which it leaves, instead of a height",
              {1, 89}}
        .instead_of("height")};

struct Leap {
  Tick began;
  motion::Arc arc;
};

/// Null if there is no ground there, or the level is in the way.
std::optional<std::pair<motion::Arc, nav::Place>> plan_leap(const Frame& frame, const Aim& aim) {
  const Agent& agent = frame.agent;
  const nav::LineOfSight& sight = agent.world.atlas->sight();
  const Vec3 from = agent.position();
  const Vec3 wanted = aim.point - at_height(clamp_length(flat(aim.point - from), aim.touch_m), 0);
  const std::optional<nav::Place> end =
      agent.is_free() ? nav::Place{wanted}
                      : nav::locate(agent.mesh(), sight, wanted, 1.5F + agent.body().radius_m);
  if (!end) {
    return std::nullopt;
  }
  const float gravity = motion::leaping_gravity(agent.world.physics);
  const std::optional<motion::Arc> arc =
      frame.has(3) ? motion::arc_of_angle(from, end->point, frame.number(3), gravity)
                   : motion::arc_of_height(from, end->point, frame.number(2), gravity);
  const bool can_leap =
      arc && agent.body().speed_mps > 0 && length(arc->velocity_at(0)) <= motion::max_speed_mps &&
      motion::is_arc_clear(*arc, agent.is_free() ? 0 : motion::leap_knee_m, sight) &&
      (agent.is_free() || motion::is_arc_clear(*arc, agent.body().height_m - 0.05F, sight));
  return can_leap ? std::optional(std::pair(*arc, *end)) : std::nullopt;
}

/// A walker's leap goes on by itself, even if this is interrupted. A free body is steered along it.
Status run_leap(const Frame& frame, bool is_new) {
  const Agent& agent = frame.agent;
  const Entities& entities = agent.world.entities;
  const bool is_in_air = !agent.is_free() && (entities.stance[agent.row] == Stance::leaping ||
                                              entities.link[agent.row] != LinkKind::none);
  auto leap = is_new ? Leap{} : frame.get<Leap>();
  frame.put(leap);
  if (is_in_air || (leap.began != Tick{} && !agent.is_free())) {
    return is_in_air ? Status::running : status_of(distance(agent.position(), leap.arc.to) < 0.5F);
  }
  if (leap.began == Tick{}) {
    const std::optional<Aim> aim = aim_of(frame);
    const auto plan = aim ? plan_leap(frame, *aim) : std::nullopt;
    if (!plan || !take_body(frame, is_new)) {
      return plan ? Status::running : Status::failed;
    }
    show_target(agent, aim->row);
    frame.put(leap = {frame.now(), plan->first});
    steer(agent,
          {.stance = Stance::leaping, .landing = plan->second, .airtime_s = leap.arc.seconds});
  }
  if (!agent.is_free()) {
    return Status::running;
  }
  const float time_s = agent.world.now.seconds_since(leap.began);
  if (!(time_s < leap.arc.seconds) || !has_body(frame)) {
    return status_of(has_body(frame));
  }
  const Vec3 next = leap.arc.point_at(time_s + agent.world.now.step_s());
  const Vec3 velocity =
      is_valid_point(next) ? velocity_to(agent, next, motion::max_speed_mps) : Vec3{};
  steer(agent, {Drive::forced, velocity, next == leap.arc.to ? Vec3{} : velocity});
  return Status::running;
}

constexpr TaskSpec leap_kind() {
  TaskSpec spec = timed(bodily(
      "leap",
      "Jumps in a ballistic arc to the ground at a place, or beside its target. It "
      "fails if there is no ground there, if the level is in the way, or if it is knocked aside.",
      leap_parameters, run_leap, words_in<Leap>));
  spec.afterwards = Afterwards::rests;
  return spec;
}

constexpr std::array leaping_kinds{leap_kind()};

}  // namespace

std::span<const TaskSpec> leaping_specs() {
  return leaping_kinds;
}

}  // namespace throng::mind

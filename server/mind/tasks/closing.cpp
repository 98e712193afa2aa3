/// Closing in on something by a law of homing.

#include <array>

#include "core/trig.hpp"
#include "mind/steering.hpp"
#include "motion/homing.hpp"

namespace throng::mind {
namespace {

using motion::Drive;

/// Within this of its target it no longer goes round bodies, or it would go round that one.
float final_approach_m(float speed_mps) {
  return 1 + 0.6F * speed_mps;
}

enum SeekArgument : std::uint8_t {
  seek_by = 2,
  seek_distance,
  seek_speed,
  seek_lag,
  seek_near_lag,
  seek_near,
  seek_turn_rate,
  seek_half_life,
  seek_acceleration,
  seek_lead,
  seek_noise,
  seek_lock_on,
  seek_slow,
  seek_swerve,
};

constexpr std::array seek_parameters{
    target_parameter,
    to_parameter,
    Parameter{
        "by", ParameterKind::choice, "direct", "The law by which it steers", {}, motion::law_names},
    Parameter{"distance", ParameterKind::number, "0.1",
              "Metres between them at which it has arrived"},
    speed_parameter,
    Parameter{"lag", ParameterKind::number, "0.5",
              "For `blend`: seconds in which it makes up about two thirds of a turn",
              content::any_duration}
        .only_by("blend"),
    Parameter{"near_lag", ParameterKind::number, "",
              "For `blend`: what the lag tightens to as it gets near", content::any_duration}
        .only_by("blend"),
    Parameter{"near", ParameterKind::number, "8", "Metres over which the lag tightens"}.only_by(
        "blend"),
    Parameter{"turn_rate", ParameterKind::number, "180", "For `turn`: degrees a second",
              any_turn_rate}
        .only_by("turn"),
    Parameter{"half_life",
              ParameterKind::number,
              "0.5",
              "For `ease`: seconds in which it halves the gap",
              {0.001F, 1e6F}}
        .only_by("ease"),
    Parameter{"acceleration",
              ParameterKind::number,
              "",
              "For `axes`: m/s² along each axis. By default, the archetype's",
              {0, 1e6F}}
        .only_by("axes"),
    Parameter{"lead",
              ParameterKind::number,
              "0",
              "It heads for where they could meet, up to so many seconds ahead",
              {0, 1000}},
    Parameter{"noise", ParameterKind::number, "0",
              "Metres by which its aim strays, afresh four times a second"},
    Parameter{"lock_on", ParameterKind::number, "", "Metres beyond which it holds its course"},
    Parameter{"slow_within", ParameterKind::number, "0",
              "Metres within which it slows, down to a quarter of its speed"},
    Parameter{"swerve_within", ParameterKind::number, "0",
              "Metres within which it veers aside, so that it circles at half of that"}};

motion::Homing homing_of(const Frame& frame, const Aim& aim) {
  const Agent& agent = frame.agent;
  const auto law = static_cast<motion::Law>(frame.symbol(seek_by));
  const auto number_or = [&](std::size_t place, float fallback) {
    return frame.has(place) ? frame.number(place) : fallback;
  };
  return {.law = law,
          .speed_mps = speed_of(frame, seek_speed),
          .lag_s = frame.number(seek_lag),
          .near_lag_s = number_or(seek_near_lag, frame.number(seek_lag)),
          .near_m = frame.number(seek_near),
          .turn_rate = frame.number(seek_turn_rate),
          .half_life_s = frame.number(seek_half_life),
          .acceleration_mps2 = number_or(seek_acceleration, agent.body().acceleration_mps2),
          .slow_within_m = frame.number(seek_slow),
          .swerve_within_m = frame.number(seek_swerve),
          .side = raw(agent.world.entities.id[agent.row]) % 2 == 0 ? 1.0F : -1.0F,
          .reach_m = aim.touch_m + frame.number(seek_distance),
          .stops = law != motion::Law::axes && agent.body().form != motion::Form::projectile};
}

Vec3 aim_shift_of(const Frame& frame, const motion::Quarry& quarry, float speed_mps) {
  const Moment& now = frame.world().now;
  RandomStream random(now.seed, frame.world().entities.id[frame.agent.row],
                      Tick{raw(now.tick) * 4 / now.tick_rate}, Purpose::action, 1);
  return quarry.velocity * motion::time_to_meet(quarry.offset, quarry.velocity, speed_mps,
                                                frame.number(seek_lead)) +
         at_height(random.in_disc(frame.number(seek_noise)), 0);
}

Status run_seek(const Frame& frame, bool is_new) {
  const Agent& agent = frame.agent;
  const std::optional<Aim> aim = aim_of(frame);
  if (!aim || has_slipped_leash(agent)) {
    release_body(frame, Status::failed);
    return Status::failed;
  }
  const motion::Homing homing = homing_of(frame, *aim);
  motion::Quarry quarry{within_freedom(agent, aim->point - agent.position()), aim->velocity};
  const float away_m = length(quarry.offset);
  if (homing.stops && away_m <= homing.reach_m && !has_body(frame) && agent.mix == nullptr) {
    return Status::done;
  }
  const Hold hold = hold_body(frame, is_new);
  if (hold == Hold::waiting) {
    return Status::running;
  }
  show_target(agent, aim->row);
  const Vec3 velocity = motion::velocity_of(agent.world.entities, agent.row);
  if (frame.has(seek_lock_on) && away_m > frame.number(seek_lock_on)) {
    steer(agent, {Drive::prompt, clamp_length(velocity, homing.speed_mps)});
    return Status::running;
  }
  quarry.aim_shift = aim_shift_of(frame, quarry, homing.speed_mps);
  const float step_s = agent.world.now.step_s();
  // The game has already put an actor where it is at the end of this tick.
  if (aim->row != no_row && is_placed(agent.world.entities.kind[aim->row])) {
    quarry.offset = quarry.offset - quarry.velocity * step_s;
  }
  const motion::Course course = motion::home_in(
      homing, quarry, velocity, at_height(direction_of(agent.world.yaws[agent.row]), 0), step_s);
  const bool is_final = aim->row != no_row &&
                        away_m < homing.reach_m + final_approach_m(homing.speed_mps) &&
                        homing.stops && homing.swerve_within_m == 0;
  steer(agent,
        {is_final ? Drive::forced : Drive::prompt, course.way * (1 / step_s), course.velocity});
  if (course.has_arrived) {
    return Status::done;
  }
  return hold == Hold::kept && is_thwarted(agent, 1.5F) ? Status::failed : Status::running;
}

constexpr std::array closing_kinds{
    steered("seek",
            "Steers for a target with no path, and succeeds when it arrives. It fails if there is "
            "none, or when a wall has held it up for 1.5 s.",
            seek_parameters, run_seek)};

}  // namespace

std::span<const TaskSpec> closing_specs() {
  return closing_kinds;
}

}  // namespace throng::mind

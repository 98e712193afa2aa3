/// The motions that close in on something: by a law, by a dash, or by a leap.

#include <array>

#include "core/trig.hpp"
#include "mind/blackboard.hpp"
#include "mind/steering.hpp"
#include "motion/contacts.hpp"
#include "motion/forces.hpp"
#include "motion/homing.hpp"
#include "motion/leaps.hpp"
#include "nav/atlas/locate.hpp"

namespace throng::mind {
namespace {

using motion::Drive;

constexpr content::Range any_turn_rate{0, 1e5F};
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
              content::any_duration},
    Parameter{"near_lag", ParameterKind::number, "",
              "For `blend`: what the lag tightens to as it gets near", content::any_duration},
    Parameter{"near", ParameterKind::number, "8", "Metres over which the lag tightens"},
    Parameter{"turn_rate", ParameterKind::number, "180", "For `turn`: degrees a second",
              any_turn_rate},
    Parameter{"half_life",
              ParameterKind::number,
              "0.5",
              "For `ease`: seconds in which it halves the gap",
              {0.001F, 1e6F}},
    Parameter{"acceleration",
              ParameterKind::number,
              "",
              "For `axes`: m/s² along each axis. By default, the archetype's",
              {0, 1e6F}},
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

enum DashArgument : std::uint8_t {
  dash_windup = 2,
  dash_turn_rate,
  dash_speed,
  dash_length,
  dash_recovery,
  dash_damage,
  dash_impulse,
};

constexpr std::array dash_parameters{
    target_parameter,
    to_parameter,
    Parameter{"windup", ParameterKind::number, "0.6", "Seconds for which it stands and turns",
              content::any_duration},
    Parameter{"turn_rate", ParameterKind::number, "270", "Degrees a second, as it winds up",
              any_turn_rate},
    Parameter{"speed",
              ParameterKind::number,
              "14",
              "Metres a second, whatever the archetype's speed",
              {0.01F, motion::max_speed_mps}},
    Parameter{"length", ParameterKind::number, "10",
              "Metres that it runs, unless something stops it"},
    Parameter{"recovery", ParameterKind::number, "0.8", "Seconds for which it then stands",
              content::any_duration},
    Parameter{"damage", ParameterKind::number, "0", "To the target, if it hits", {0, 1e12F}},
    Parameter{"impulse",
              ParameterKind::number,
              "0",
              "Newton-seconds that it gives the target",
              {0, motion::max_force}}};

struct Dash {
  enum class Phase : std::uint8_t { winding_up, running, recovering };

  /// Of the wind-up or the recovery.
  Tick ends_at;
  /// Of unit length. It is locked at the launch.
  Vec3 direction;
  float run_m;
  Handle target;
  Phase phase;
  std::uint8_t has_missed;
  std::uint16_t unused;
};

static_assert(sizeof(Dash) == 40);

void wind_up(const Frame& frame, const std::optional<Aim>& aim, Dash& dash) {
  const Agent& agent = frame.agent;
  const float yaw = agent.world.yaws[agent.row];
  const Vec3 offset = aim ? within_freedom(agent, aim->point - agent.position()) : Vec3{};
  if (aim) {
    show_target(agent, aim->row);
    dash.target = handle_of(agent.world.entities, aim->row);
  }
  if (frame.now() < dash.ends_at) {
    steer(agent, {.drive = Drive::prompt,
                  .facing = flat(offset) == Vec2{} ? yaw : yaw_of(flat(offset)),
                  .turn_rate = frame.number(dash_turn_rate),
                  .stance = Stance::winding_up});
    return;
  }
  dash.phase = Dash::Phase::running;
  dash.has_missed = dash.target.id() != EntityId::none ? 1 : 0;
  dash.direction = unit_or(at_height(direction_of(yaw) * length(flat(offset)), offset.y),
                           at_height(direction_of(yaw), 0));
}

/// The share of `way` after which it truly touches its target, whatever it believes.
std::optional<float> meeting_share(const Agent& agent, Row target, Vec3 way) {
  const Situation& world = agent.world;
  const auto placed = [&](Row row, float yaw) {
    const motion::BodySpec& body = motion::spec_of(world.entities, world.physics, row);
    return motion::Placed{body, world.entities.radius[row],
                          world.entities.position[row] + motion::to_middle(body), yaw};
  };
  // The yaw of another is out of bounds here, so one of several circles counts as facing the dash.
  const float yaw = world.yaws[agent.row];
  const motion::Placed self = placed(agent.row, yaw);
  const motion::Placed other = placed(target, yaw + 180);
  const auto hit = motion::first_contact(self, way, other, true);
  return hit && world.atlas->sight().is_clear(self.middle, other.middle) ? std::optional(hit->share)
                                                                         : std::nullopt;
}

void charge(const Frame& frame, Dash& dash) {
  const Agent& agent = frame.agent;
  const float step_s = agent.world.now.step_s();
  const float left_m = frame.number(dash_length) - dash.run_m;
  const bool is_stopped = left_m <= 1e-4F || (dash.run_m > 0 && is_thwarted(agent, 0));
  Vec3 way =
      dash.direction * (is_stopped ? 0 : std::min(frame.number(dash_speed) * step_s, left_m));
  const Row target = agent.resolve(dash.target);
  const std::optional<float> share =
      target == no_row || is_stopped ? std::nullopt : meeting_share(agent, target, way);
  if (share) {
    way = way * *share;
    dash.has_missed = 0;
    if (frame.number(dash_damage) > 0) {
      agent.intend(Blow{target, frame.number(dash_damage)});
    }
    agent.intend(Shove{target, dash.direction * frame.number(dash_impulse)});
  }
  dash.run_m += length(way);
  if (share || is_stopped) {
    dash.phase = Dash::Phase::recovering;
    dash.ends_at = agent.world.now.after(frame.number(dash_recovery));
  }
  steer(agent, {.drive = Drive::forced,
                .velocity = way * (1 / step_s),
                .end_velocity = share ? Vec3{} : way * (1 / step_s),
                .facing = agent.world.yaws[agent.row],
                .stance = is_stopped ? Stance::afoot : Stance::dashing});
}

Status run_dash(const Frame& frame, bool is_new) {
  const std::optional<Aim> aim = aim_of(frame);
  if (is_new && !aim) {
    return Status::failed;
  }
  const Hold hold = hold_body(frame, is_new);
  if (hold == Hold::waiting) {
    return Status::running;
  }
  auto dash = hold == Hold::fresh ? Dash{frame.world().now.after(frame.number(dash_windup))}
                                  : frame.get<Dash>();
  if (dash.phase == Dash::Phase::winding_up) {
    wind_up(frame, aim, dash);
  }
  if (dash.phase == Dash::Phase::running) {
    charge(frame, dash);
  } else if (dash.phase != Dash::Phase::winding_up && frame.now() >= dash.ends_at) {
    return status_of(dash.has_missed == 0);
  } else if (dash.phase != Dash::Phase::winding_up) {
    stand_facing(frame.agent, frame.world().yaws[frame.agent.row]);
  }
  frame.put(dash);
  return Status::running;
}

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
              {1, 89}}};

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

constexpr std::array closing_kinds{
    steered("seek",
            "Steers for a target with no path, and succeeds when it arrives. It fails if there is "
            "none, or when a wall has held it up for 1.5 s.",
            seek_parameters, run_seek),
    timed(
        steered("dash",
                "Winds up, runs the way that it then faces until it hits its target or a wall, and "
                "recovers. It fails if it has a target and misses.",
                dash_parameters, run_dash, words_in<Dash>, true),
        offsetof(Dash, target) / word_bytes),
    leap_kind()};

}  // namespace

std::span<const TaskSpec> closing_specs() {
  return closing_kinds;
}

}  // namespace throng::mind

/// The dash: a wind-up, a straight run, and a recovery.

#include <array>

#include "core/trig.hpp"
#include "mind/blackboard.hpp"
#include "mind/steering.hpp"
#include "motion/contacts.hpp"
#include "motion/forces.hpp"

namespace throng::mind {
namespace {

using motion::Drive;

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
    Parameter{"damage", ParameterKind::number, "0", "To the target, if it hits", {0, 1e12F}}
        .instead_of("to"),
    Parameter{"impulse",
              ParameterKind::number,
              "0",
              "Newton-seconds that it gives the target",
              {0, motion::max_force}}
        .instead_of("to")};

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

constexpr std::array dashing_kinds{timed(
    steered("dash",
            "Winds up, runs the way that it then faces until it hits its target or a wall, and "
            "recovers. It fails if it has a target and misses.",
            dash_parameters, run_dash, words_in<Dash>, true),
    offsetof(Dash, target) / word_bytes)};

}  // namespace

std::span<const TaskSpec> dashing_specs() {
  return dashing_kinds;
}

}  // namespace throng::mind

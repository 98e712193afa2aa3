/// The motions that follow a line. Each chases the point where it should be, so none drifts.

#include <array>
#include <bit>
#include <cmath>

#include "core/hash.hpp"
#include "core/trig.hpp"
#include "mind/steering.hpp"
#include "motion/orbits.hpp"

namespace throng::mind {
namespace {

using motion::Drive;

enum OrbitArgument : std::uint8_t {
  orbit_radius = 2,
  orbit_cross_radius,
  orbit_yaw,
  orbit_height,
  orbit_speed,
  orbit_turn,
  orbit_phase,
  orbit_face,
};

constexpr std::array<std::string_view, 2> orbit_turns{"left", "right"};
constexpr std::array<std::string_view, 2> orbit_faces{"ahead", "centre"};

constexpr std::array orbit_parameters{
    target_parameter,
    Parameter{"around", ParameterKind::point, "", "A centre, instead of a target"}.instead_of(
        "target"),
    Parameter{"radius",
              ParameterKind::number,
              "5",
              "Metres from the centre, along `yaw`",
              {0.01F, 10000}},
    Parameter{"cross_radius",
              ParameterKind::number,
              "",
              "For an ellipse: the same across `yaw`",
              {0.01F, 10000}},
    Parameter{"yaw", ParameterKind::number, "0", "The way that an ellipse lies", {-1e6F, 1e6F}},
    Parameter{"height",
              ParameterKind::number,
              "0",
              "For a free body: metres above the centre",
              {-10000, 10000}},
    Parameter{"speed",
              ParameterKind::number,
              "",
              "Metres a second. By default half the archetype's, which leaves the rest to keep up "
              "with the centre",
              {0, motion::max_speed_mps}},
    Parameter{
        "turn", ParameterKind::choice, "left", "The way that it keeps turning", {}, orbit_turns},
    Parameter{"phase",
              ParameterKind::number,
              "",
              "Degrees from `yaw` at which it starts. Without it, it spaces itself evenly with the "
              "others on the same orbit",
              {-1e6F, 1e6F}},
    Parameter{"face", ParameterKind::choice, "ahead", "The way that it faces", {}, orbit_faces}};

/// Those who share all of this share an orbit.
std::uint64_t ring_of(const Frame& frame, const Aim& aim, Vec2 axes) {
  const auto bits = [](float number) { return std::bit_cast<std::uint32_t>(number + 0.0F); };
  std::uint64_t ring =
      aim.row != no_row ? raw(frame.world().entities.id[aim.row])
                        : combine(combine(bits(aim.point.x), bits(aim.point.y)), bits(aim.point.z));
  for (const float number : {axes.x, axes.z, frame.number(orbit_yaw), frame.number(orbit_height)}) {
    ring = combine(ring, bits(number));
  }
  return combine(ring, frame.symbol(orbit_turn));
}

Status run_orbit(const Frame& frame, bool is_new) {
  const Agent& agent = frame.agent;
  const Situation& world = agent.world;
  const std::optional<Aim> aim = aim_of(frame);
  if (!aim) {
    release_body(frame, Status::failed);
    return Status::failed;
  }
  const Hold hold = hold_body(frame, is_new);
  if (hold == Hold::waiting) {
    return Status::running;
  }
  show_target(agent, aim->row);
  const float step_s = world.now.step_s();
  const float yaw = frame.number(orbit_yaw);
  const Vec2 axes{frame.number(frame.has(orbit_cross_radius) ? orbit_cross_radius : orbit_radius),
                  frame.number(orbit_radius)};
  const motion::Ellipse curve(axes);
  const Vec2 own = rotated(flat(agent.position() - aim->point), -yaw);
  float degrees = hold == Hold::kept       ? clamp_to(frame.get<float>(), {-180, 180})
                  : frame.has(orbit_phase) ? frame.number(orbit_phase)
                                           : curve.degrees_of(own);
  const float top_mps = agent.top_speed_mps();
  const float speed_mps = frame.has(orbit_speed) ? speed_of(frame, orbit_speed) : top_mps / 2;
  const float degrees_per_m = 360 / curve.length_m();
  degrees += (frame.symbol(orbit_turn) == 0 ? 1.0F : -1.0F) * speed_mps * degrees_per_m * step_s;
  if (hold == Hold::kept && !frame.has(orbit_phase)) {
    const float most = std::max(top_mps - speed_mps, top_mps / 4) / 2 * degrees_per_m * step_s;
    degrees += std::clamp(world.kinetics.orbit_lag[agent.row], -most, most);
  }
  frame.put(degrees = wrap_degrees(degrees));
  if (!frame.has(orbit_phase)) {
    agent.intend(Orbiting{ring_of(frame, *aim, axes), degrees});
  }
  // The game has already put an actor where it is at the end of this tick.
  const bool has_moved = aim->row == no_row || is_placed(world.entities.kind[aim->row]);
  const Vec3 centre = aim->point + aim->velocity * (has_moved ? 0 : step_s);
  const Vec2 offset = rotated(curve.point_at(degrees), yaw);
  steer(agent, {.drive = Drive::prompt,
                .velocity = velocity_to(
                    agent, centre + at_height(offset, frame.number(orbit_height)), top_mps),
                .facing = frame.symbol(orbit_face) == 0 ? motion::no_facing : yaw_of(offset * -1)});
  return Status::running;
}

/// Where and when a motion began.
struct Outset {
  Tick tick;
  Vec3 position;
  float yaw;
};

/// Null while another action has the body.
std::optional<Outset> outset_of(const Frame& frame, bool is_new) {
  const Hold hold = hold_body(frame, is_new);
  if (hold == Hold::fresh) {
    frame.put(Outset{frame.now(), frame.agent.position(), frame.world().yaws[frame.agent.row]});
  }
  return hold == Hold::waiting ? std::nullopt : std::optional(frame.get<Outset>());
}

/// Since the outset, by the end of this tick.
float seconds_along(const Frame& frame, const Outset& outset) {
  return frame.world().now.seconds_since(outset.tick) + frame.world().now.step_s();
}

/// Whether `seconds` have run out, but for rounding.
bool is_last_tick(const Frame& frame, float time_s, float seconds) {
  return time_s > seconds - frame.world().now.step_s() / 100;
}

constexpr std::array curve_parameters{
    Parameter{"offset", ParameterKind::curve, required,
              "From the centre, at `t` seconds from its start"},
    Parameter{"around", ParameterKind::point, "home", "The centre"},
    Parameter{"seconds", ParameterKind::number, "",
              "After which it succeeds. By default it never ends", content::any_duration},
    speed_parameter,
    Parameter{"period",
              ParameterKind::number,
              "",
              "Seconds after which `t` is 0 again. Without it, `t` grows too coarse for smooth "
              "motion after some hours",
              {0.001F, 1e6F}}};

/// In doubles, so that it is as fine after a year as in the first round.
float seconds_into_round(const Frame& frame, const Outset& outset, double period_s) {
  const double time_s =
      static_cast<double>(frame.now() - outset.tick + 1) / frame.world().now.tick_rate;
  return static_cast<float>(time_s - std::floor(time_s / period_s) * period_s);
}

Status run_curve(const Frame& frame, bool is_new) {
  Agent& agent = frame.agent;
  const std::optional<Outset> outset = outset_of(frame, is_new);
  if (!outset) {
    return Status::running;
  }
  const float time_s = seconds_along(frame, *outset);
  agent.curve_time_s = frame.has(4) ? seconds_into_round(frame, *outset, frame.number(4)) : time_s;
  const std::optional<Vec3> offset = frame.point(0);
  agent.curve_time_s = 0;
  const std::optional<Vec3> centre = frame.point(1);
  if (!offset || !centre) {
    return Status::failed;
  }
  steer(agent, {Drive::prompt, velocity_to(agent, *centre + *offset, speed_of(frame, 3))});
  return frame.has(2) && is_last_tick(frame, time_s, frame.number(2)) ? Status::done
                                                                      : Status::running;
}

constexpr std::array<std::string_view, 4> ease_names{"in_out", "in", "out", "linear"};

constexpr std::array glide_parameters{
    Parameter{"to", ParameterKind::point, required, "Where it ends"},
    Parameter{"from", ParameterKind::point, "", "Where its line begins. By default, where it is"},
    Parameter{"seconds",
              ParameterKind::number,
              "2",
              "How long it takes, whatever the archetype's speed",
              {0.001F, 1e6F}},
    Parameter{"ease", ParameterKind::choice, "in_out", "At which ends it is slow", {}, ease_names},
    Parameter{"weave",
              ParameterKind::number,
              "0",
              "Metres that it swings to each side, the left first",
              {-1000, 1000}},
    Parameter{
        "waves", ParameterKind::number, "2", "How many times it swings to both sides", {0, 1000}}};

Status run_glide(const Frame& frame, bool is_new) {
  const Agent& agent = frame.agent;
  const std::optional<Vec3> to = frame.point(0);
  const std::optional<Outset> outset = to ? outset_of(frame, is_new) : std::nullopt;
  if (!outset) {
    return to ? Status::running : Status::failed;
  }
  const float time_s = seconds_along(frame, *outset);
  const float x = std::min(time_s / frame.number(2), 1.0F);
  const std::array eased{x * x * (3 - 2 * x), x * x, x * (2 - x), x};
  const float share = eased[frame.symbol(3) % eased.size()];
  const Vec3 from = frame.point(1).value_or(outset->position);
  const Vec3 left = unit_or(at_height(left_of(flat(*to - from)), 0), {1, 0, 0});
  const float swing_m = frame.number(4) * sin_degrees(360 * frame.number(5) * share);
  const Vec3 point = x < 1 ? from + (*to - from) * share + left * swing_m : *to;
  // One that has fallen behind catches up, but does not jump.
  const float most_mps =
      2 * (distance(from, *to) + 7 * std::abs(frame.number(4)) * frame.number(5)) / frame.number(2);
  const Vec3 velocity = velocity_to(agent, point, std::max(most_mps, agent.top_speed_mps()));
  const bool arrives = x == 1 && length(within_freedom(agent, *to - agent.position()) -
                                        velocity * agent.world.now.step_s()) < 0.05F;
  steer(agent, {Drive::prompt, velocity, arrives ? Vec3{} : velocity});
  if (arrives) {
    return Status::done;
  }
  return time_s > frame.number(2) + 1 ? Status::failed : Status::running;
}

constexpr std::array root_parameters{
    Parameter{"keys", ParameterKind::keyframes, required,
              "Each is [seconds, left, up, ahead], and then degrees turned left, if it turns. Or a "
              "YAML or JSON file of such a list"},
    Parameter{"scale", ParameterKind::number, "1", "Multiplies the distances", {-1000, 1000}},
    Parameter{"rate",
              ParameterKind::number,
              "1",
              "Multiplies the speed at which it is played",
              {0.001F, 1000}}};

/// The time, the three distances and the turn.
std::array<float, keyframe_width> pose_at(std::span<const content::Instruction> keys,
                                          float time_s) {
  std::size_t next = keyframe_width;
  while (next + keyframe_width < keys.size() && keys[next].constant < time_s) {
    next += keyframe_width;
  }
  const std::size_t last = next - keyframe_width;
  const float share = std::clamp(
      (time_s - keys[last].constant) / (keys[next].constant - keys[last].constant), 0.0F, 1.0F);
  std::array<float, keyframe_width> pose{};
  for (std::size_t place = 0; place < pose.size(); ++place) {
    const float before = keys[last + place].constant;
    pose[place] = before + (keys[next + place].constant - before) * share - keys[place].constant;
  }
  return pose;
}

/// It moves by differences, as an animation does, so what a wall has taken is not made up later.
Status run_root_motion(const Frame& frame, bool is_new) {
  const std::optional<Outset> outset = outset_of(frame, is_new);
  if (!outset) {
    return Status::running;
  }
  const std::span<const content::Instruction> keys = frame.argument(0).expression.code;
  const float step_s = frame.world().now.step_s();
  const float time_s = seconds_along(frame, *outset);
  const float first_s = keys[0].constant;
  const auto before = pose_at(keys, first_s + (time_s - step_s) * frame.number(2));
  const auto after = pose_at(keys, first_s + time_s * frame.number(2));
  const float yaw = clamp_to(outset->yaw, {-180, 180});
  const Vec2 way = rotated({after[1] - before[1], after[3] - before[3]}, yaw);
  const Vec3 velocity = at_height(way, after[2] - before[2]) * (frame.number(1) / step_s);
  const bool ends = is_last_tick(
      frame, time_s, (keys[keys.size() - keyframe_width].constant - first_s) / frame.number(2));
  steer(frame.agent,
        {Drive::forced, velocity, ends ? Vec3{} : velocity, wrap_degrees(yaw + after[4]), 1e9F});
  return ends ? Status::done : Status::running;
}

constexpr std::array shape_kinds{
    steered("orbit",
            "Goes round a centre that may move, in a circle or an ellipse. It fails when there is "
            "no centre.",
            orbit_parameters, run_orbit, 1),
    timed(steered("follow_curve", "Follows a point that is an expression of the time `t`.",
                  curve_parameters, run_curve, words_in<Outset>, true)),
    timed(steered(
        "glide",
        "Goes straight to a place in a set time, easing and weaving. It fails if it is held up "
        "for a second longer.",
        glide_parameters, run_glide, words_in<Outset>, true)),
    timed(steered(
        "root_motion",
        "Moves and turns as an animator's keyframes do, from where it stands and the way that "
        "it faces. A walker keeps to the ground.",
        root_parameters, run_root_motion, words_in<Outset>, true))};

}  // namespace

std::span<const TaskSpec> shape_specs() {
  return shape_kinds;
}

}  // namespace throng::mind

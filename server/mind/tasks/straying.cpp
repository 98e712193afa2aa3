/// The ways to wander by a heading, with no goal and no path.

#include <array>

#include "core/trig.hpp"
#include "mind/steering.hpp"

namespace throng::mind {
namespace {

constexpr Parameter stray_radius{"radius", ParameterKind::number, "10",
                                 "Metres from the centre that it never passes, even when jostled"};
constexpr Parameter stray_centre{"around", ParameterKind::point, "home", "The centre"};

struct Straying {
  /// For `amble`: of its next turn.
  Tick turns_at;
  float heading;
  /// For `drift`: where on the circle its point is.
  float bearing;
  /// Degrees that it has yet to turn from a wall or its bounds.
  float owed;
  std::uint32_t unused;
};

Straying straying_of(const Frame& frame, Hold hold) {
  const auto kept = frame.get<Straying>();
  return hold == Hold::fresh
             ? Straying{{}, frame.world().yaws[frame.agent.row]}
             : Straying{kept.turns_at, clamp_to(kept.heading, {-180, 180}),
                        clamp_to(kept.bearing, {-180, 180}), clamp_to(kept.owed, {-180, 180})};
}

/// Turns the heading from its bounds and from walls, and walks on. It takes the first three
/// arguments.
void stray(const Frame& frame, Straying straying) {
  const Agent& agent = frame.agent;
  const float radius_m = frame.number(0);
  const Vec3 centre = frame.point(1).value_or(agent.home());
  const float speed_mps = speed_of(frame, 2);
  const Vec2 here = flat(agent.position());
  const float look_m = std::min(0.5F + 0.6F * speed_mps, radius_m / 2);
  const auto is_open = [&](float turn) {
    const Vec2 ahead = here + direction_of(straying.heading + turn) * look_m;
    const float out_m = distance(ahead, flat(centre));
    return (out_m <= radius_m || out_m < distance(here, flat(centre)) - look_m / 2) &&
           is_way_open(agent, {&ahead, 1});
  };
  // It turns further than it must, or it would follow the edge for ever.
  if (straying.owed == 0 && !is_open(0)) {
    constexpr std::array turns{40.0F, -40.0F, 80.0F, -80.0F, 120.0F, -120.0F};
    const auto* open = std::find_if(turns.begin(), turns.end(), is_open);
    straying.owed = open == turns.end() ? 180 : *open + std::copysign(60.0F, *open);
  }
  const float most = 240 * agent.world.now.step_s();
  const float turn = std::clamp(straying.owed, -most, most);
  straying.heading = wrap_degrees(straying.heading + turn);
  straying.owed -= turn;
  frame.put(straying);
  motion::set_tether(agent.world.walkers, agent.row,
                     {flat(centre), std::max(0.9999F * radius_m, 1e-3F)});
  const float rise_mps = std::clamp(centre.y - agent.position().y, -speed_mps / 2, speed_mps / 2);
  steer(agent,
        {motion::Drive::eased, clamp_length(at_height(direction_of(straying.heading) * speed_mps,
                                                      agent.is_free() ? rise_mps : 0),
                                            speed_mps)});
}

constexpr std::array drift_parameters{
    stray_radius,
    stray_centre,
    speed_parameter,
    Parameter{
        "ahead", ParameterKind::number, "3", "Metres to the middle of the circle", {0.1F, 1000}},
    Parameter{"circle", ParameterKind::number, "1.5", "Its radius", {0, 1000}},
    Parameter{"jitter",
              ParameterKind::number,
              "120",
              "Degrees by which the point typically strays round it in a second",
              {0, 1e5F}}};

Status run_drift(const Frame& frame, bool is_new) {
  const Hold hold = hold_body(frame, is_new);
  if (hold == Hold::waiting) {
    return Status::running;
  }
  Straying straying = straying_of(frame, hold);
  const float step_s = frame.world().now.step_s();
  // Random steps add up as their squares do.
  const float most = frame.number(5) * std::sqrt(3 * step_s);
  straying.bearing =
      wrap_degrees(straying.bearing + frame.agent.random(Purpose::action, 2).between(-most, most));
  const Vec2 point = Vec2{0, frame.number(3)} + direction_of(straying.bearing) * frame.number(4);
  const float share = std::min(speed_of(frame, 2) * step_s / frame.number(3), 1.0F);
  straying.heading = wrap_degrees(straying.heading + yaw_of(point) * share);
  stray(frame, straying);
  return Status::running;
}

constexpr std::array amble_parameters{stray_radius, stray_centre, speed_parameter,
                                      Parameter{"every", ParameterKind::number, "2",
                                                "Seconds between headings", content::any_duration}};

Status run_amble(const Frame& frame, bool is_new) {
  const Hold hold = hold_body(frame, is_new);
  if (hold == Hold::waiting) {
    return Status::running;
  }
  Straying straying = straying_of(frame, hold);
  if (frame.now() >= straying.turns_at) {
    straying.turns_at = frame.world().now.after(frame.number(3));
    straying.heading = frame.agent.random(Purpose::action, 3).between(-180, 180);
  }
  stray(frame, straying);
  return Status::running;
}

constexpr std::array straying_kinds{
    timed(steered(
        "drift",
        "Wanders in smooth curves, after a point that strays round a circle held ahead of it. "
        "It never ends.",
        drift_parameters, run_drift, words_in<Straying>)),
    timed(
        steered("amble",
                "Wanders in straight lines, on a new random heading every so often. It never ends.",
                amble_parameters, run_amble, words_in<Straying>))};

}  // namespace

std::span<const TaskSpec> straying_specs() {
  return straying_kinds;
}

}  // namespace throng::mind

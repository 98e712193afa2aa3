/// The actions that take an NPC away from an entity.

#include <array>

#include "core/trig.hpp"
#include "mind/assessment.hpp"
#include "mind/escape.hpp"
#include "mind/steering.hpp"
#include "nav/mesh/query.hpp"

namespace throng::mind {
namespace {

constexpr Parameter from_parameter{"from", ParameterKind::entity, "enemy", "Whom to get away from"};
constexpr Parameter gap_parameter{"distance", ParameterKind::number, "10",
                                  "Metres that it puts between them"};

constexpr std::array flee_parameters{from_parameter, gap_parameter, speed_parameter};

/// Where the threat will be in `lead_s`, or where it will pass nearest, if that is sooner.
Vec2 expected_place(const Agent& agent, const senses::Glimpse& threat, float lead_s) {
  const Vec2 offset = flat(agent.position() - threat.position);
  const float nearest_s = dot(offset, threat.velocity) / (length_squared(threat.velocity) + 1e-6F);
  return flat(threat.position) + threat.velocity * std::clamp(0.9F * nearest_s, 0.0F, lead_s);
}

template <bool leads>
Status run_flee(const Frame& frame, bool is_new) {
  const Agent& agent = frame.agent;
  const Row threat = frame.entity(0);
  if (threat == no_row) {
    release_body(frame, Status::done);
    return Status::done;
  }
  const senses::Glimpse seen = agent.belief_of(threat);
  const float short_m = frame.number(1) - distance(agent.position(), seen.position);
  if (short_m <= 0 && !has_body(frame)) {
    return Status::done;
  }
  if (!take_body(frame, is_new)) {
    return Status::running;
  }
  take_target(agent, threat);
  slacken_leash(agent);
  // It aims a little beyond the distance, so that it can keep ahead of a pursuer without stopping.
  const float wanted_m = short_m + 1;
  if (wanted_m <= 0 || (short_m <= 0 && agent.move() != motion::Move::under_way)) {
    motion::end_move(agent.world.walkers, agent.row);
    set_stage(agent, Stage::fresh);
    return Status::done;
  }
  if (stage_of(agent) == Stage::fresh || is_awake(agent)) {
    run_away(agent,
             {seen.position, expected_place(agent, seen, leads ? frame.number(3) : 0), wanted_m},
             frame.number(2));
    wake_after(agent, 0.3F);
  }
  keep_pace(agent, seen.velocity, flat(agent.position() - seen.position));
  if (short_m <= 0) {
    return Status::done;
  }
  return stage_of(agent) == Stage::going ? Status::running : Status::failed;
}

constexpr std::array elude_parameters{
    from_parameter, gap_parameter, speed_parameter,
    Parameter{"lead",
              ParameterKind::number,
              "2",
              "Seconds ahead, at most, that it foresees the other's course",
              {0, 1000}}};

constexpr std::array avoid_parameters{from_parameter, gap_parameter, speed_parameter};

Status run_avoid(const Frame& frame, bool is_new) {
  const Agent& agent = frame.agent;
  const Row threat = frame.entity(0);
  const Vec3 away = threat == no_row
                        ? Vec3{}
                        : within_freedom(agent, agent.position() - aim_at(agent, threat).point);
  if (threat == no_row || length(away) >= frame.number(1)) {
    release_body(frame, Status::done);
    return Status::done;
  }
  if (hold_body(frame, is_new) != Hold::waiting) {
    const float urge = std::min(2 * (1 - length(away) / frame.number(1)) + 0.05F, 1.0F);
    steer(agent, {motion::Drive::eased,
                  unit_or(away, at_height(direction_of(agent.world.yaws[agent.row]), 0)) *
                      (urge * speed_of(frame, 2))});
  }
  return Status::running;
}

constexpr std::array fleeing_kinds{
    bodily("flee",
           "Runs from an entity by open ground, and succeeds when that is far enough or forgotten. "
           "It fails when it is cornered.",
           flee_parameters, run_flee<false>),
    bodily("elude", "Flees from where an entity is going, and so gets out of its way.",
           elude_parameters, run_flee<true>),
    steered("avoid",
            "Steers straight away from an entity, the harder the nearer that is, and succeeds when "
            "it is far enough. It looks for no way out, so it is for blending.",
            avoid_parameters, run_avoid)};

}  // namespace

std::span<const TaskSpec> fleeing_specs() {
  return fleeing_kinds;
}

}  // namespace throng::mind

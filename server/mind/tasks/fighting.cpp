/// The actions that take an NPC towards an entity, or away from it.

#include <array>

#include "core/trig.hpp"
#include "mind/tasks/body.hpp"
#include "nav/mesh/query.hpp"

namespace throng::mind {
namespace {

using motion::Move;

/// Past its leash it lets go and walks home. Absent while it may go on.
std::optional<Status> heed_leash(const Agent& agent, float speed_mps) {
  const bool is_returning = stage_of(agent) == Stage::returning;
  if (!is_returning && !(distance(agent.position(), agent.home()) > agent.temperament.leash_m)) {
    return std::nullopt;
  }
  if (!is_returning || agent.move() == Move::interrupted) {
    take_target(agent, no_row);
    set_off(agent, agent.home(), {speed_mps});
    set_stage(agent, Stage::returning);
  }
  // Failing any sooner would let a transition cancel the walk home.
  if (agent.move() == Move::under_way) {
    return Status::running;
  }
  set_stage(agent, Stage::fresh);
  return Status::failed;
}

/// For an action that has the body. It goes right up to where a lost enemy was, and fails there.
Status hunt(const Agent& agent, Row target, motion::Gait gait, float lead_s) {
  if (const std::optional<Status> status = heed_leash(agent, gait.speed_mps)) {
    return *status;
  }
  if (!take_target(agent, target)) {
    return Status::failed;
  }
  const senses::Awareness mind = agent.awareness();
  const Row contact = mind.known_contact(target);
  const bool is_lost = contact != no_row && !mind.is_perceived(contact);
  senses::Glimpse quarry = mind.belief_of(target);
  quarry.position = quarry.position + at_height(quarry.velocity * lead_s, 0);
  gait.stop_distance_m = span_m(agent, target, is_lost ? 0 : gait.stop_distance_m);
  const Status status = pursue(agent, quarry, gait);
  turn_to(agent, quarry.position);
  return is_lost && status == Status::done ? Status::failed : status;
}

constexpr std::array chase_parameters{
    Parameter{"target", ParameterKind::entity, "enemy", "Whom to chase"},
    Parameter{"distance", ParameterKind::number, "0.5",
              "Metres that it leaves between their bodies"},
    speed_parameter};

Status run_chase(const Frame& frame, bool is_new) {
  const Agent& agent = frame.agent;
  const Row target = frame.entity(0);
  if (!has_body(frame) && target == no_row) {
    return Status::failed;
  }
  // In a tree, one that is near already leaves the body to whatever comes next.
  if (!has_body(frame) && agent.world.minds.mover[agent.row] != no_task &&
      agent.perceives(target) &&
      is_beside(agent, agent.awareness().belief_of(target).position,
                span_m(agent, target, frame.number(1)))) {
    return Status::done;
  }
  return take_body(frame, is_new) ? hunt(agent, target, {frame.number(2), frame.number(1)}, 0)
                                  : Status::running;
}

constexpr std::array attack_parameters{
    Parameter{"target", ParameterKind::entity, "enemy", "Whom to attack"},
    Parameter{"damage", ParameterKind::number, "10", "Of each blow", {0, 1e12F}},
    Parameter{"range",
              ParameterKind::number,
              "1",
              "Metres between their bodies at which it can strike",
              {0.5F, 1000}},
    Parameter{"cooldown", ParameterKind::number, "1.5", "Seconds from one blow to the next",
              content::any_duration},
    speed_parameter};

/// A blow needs the target to be truly in reach, whatever the NPC believes.
void strike(const Frame& frame, Row target) {
  const Agent& agent = frame.agent;
  const Situation& world = agent.world;
  const Vec3 there = world.entities.position[target];
  if (frame.now() >= world.minds.strikes_at[agent.row] &&
      distance(agent.position(), there) <= span_m(agent, target, frame.number(2)) &&
      agent.perceives(target) && senses::can_see(world.atlas->sight(), agent.eye(), there)) {
    world.minds.strikes_at.set(agent.row, world.now.after(frame.number(3)));
    agent.intend(Blow{target, frame.number(1)});
  }
}

/// Its scratch word is 1 once its target has left the world.
Status run_attack(const Frame& frame, bool is_new) {
  const Agent& agent = frame.agent;
  const Situation& world = agent.world;
  const Row target = frame.entity(0);
  const Mention last{world.targets[agent.row], world.minds.target_row[agent.row]};
  if (is_new || target != no_row) {
    frame.put(std::uint32_t{0});
  } else if (has_body(frame) && last.id != EntityId::none && last.find(world.entities) == no_row) {
    frame.put(std::uint32_t{1});
  }
  if (!has_body(frame) && target == no_row) {
    return status_of(frame.get<std::uint32_t>() != 0);
  }
  if (!take_body(frame, is_new)) {
    return Status::running;
  }
  // It must make up for its reaction time, or it could never hit one who runs.
  const Status status = hunt(agent, target, {frame.number(4), 0.8F * frame.number(2) - 0.4F},
                             agent.temperament.senses.reaction_s);
  if (target != no_row && world.targets[agent.row] != EntityId::none) {
    strike(frame, target);
  }
  return status == Status::failed ? status_of(frame.get<std::uint32_t>() != 0) : Status::running;
}

constexpr std::array flee_parameters{
    Parameter{"from", ParameterKind::entity, "enemy", "Whom to flee"},
    Parameter{"distance", ParameterKind::number, "10", "Metres that it puts between them"},
    speed_parameter};

/// Of the straight runs that are open, the one that ends farthest from the threat, if any gains.
std::optional<nav::Place> find_escape(const Agent& agent, Vec3 threat, float run_m) {
  const nav::Place from = agent.place();
  const Vec2 away = flat(from.point - threat);
  const float away_yaw = away == Vec2{} ? agent.world.entities.yaw[agent.row] : yaw_of(away);
  std::optional<nav::Place> best;
  float best_m = length(away) + 0.25F;
  for (const float turn : {0.0F, 30.0F, -30.0F, 60.0F, -60.0F, 90.0F, -90.0F, 125.0F, -125.0F}) {
    const Vec2 run = direction_of(away_yaw + turn) * run_m;
    nav::Trail trail;
    const float open = nav::Query(agent.mesh()).cast(from, flat(from.point) + run, trail);
    const nav::Mesh& mesh = agent.mesh();
    const Vec2 end = mesh.polygon(trail.last()).nearest(flat(from.point) + run * open);
    if (distance(end, flat(threat)) > best_m) {
      best_m = distance(end, flat(threat));
      best = {at_height(end, mesh.height(trail.last(), end)), trail.last()};
    }
    if (turn == 0 && open >= 1) {
      break;
    }
  }
  return best;
}

Status run_flee(const Frame& frame, bool is_new) {
  const Agent& agent = frame.agent;
  const Row threat = frame.entity(0);
  if (threat == no_row) {
    release_body(frame, Status::done);
    return Status::done;
  }
  const auto [danger, velocity] = agent.awareness().belief_of(threat);
  const float short_m = frame.number(1) - distance(agent.position(), danger);
  if (short_m <= 0 && !has_body(frame)) {
    return Status::done;
  }
  if (!take_body(frame, is_new)) {
    return Status::running;
  }
  take_target(agent, threat);
  // It aims a little beyond the distance, so that it can keep ahead of a pursuer without stopping.
  const float wanted_m = short_m + 1;
  if (wanted_m <= 0 || (short_m <= 0 && agent.move() != Move::under_way)) {
    motion::end_move(agent.world.walkers, agent.row);
    set_stage(agent, Stage::fresh);
    return Status::done;
  }
  if (stage_of(agent) == Stage::fresh || is_awake(agent)) {
    // Runs are long enough to show which way is open, and short enough to be cast in one go.
    const auto escape = find_escape(agent, danger, std::clamp(wanted_m, 6.0F, 16.0F));
    if (escape) {
      const float gain_m = distance(escape->point, danger) - distance(agent.position(), danger);
      const float spare = gain_m > wanted_m ? 1 - wanted_m / gain_m : 0;
      motion::walk_to(agent.world.walkers, agent.row, *escape,
                      {frame.number(2), spare * distance(escape->point, agent.position())});
    } else {
      motion::end_move(agent.world.walkers, agent.row);
    }
    set_stage(agent, escape ? Stage::going : Stage::going_short);
    wake_after(agent, 0.3F);
  }
  keep_pace(agent, velocity, flat(agent.position() - danger));
  if (short_m <= 0) {
    return Status::done;
  }
  return stage_of(agent) == Stage::going ? Status::running : Status::failed;
}

constexpr std::array fighting_kinds{
    bodily("chase",
           "Keeps after an entity, and succeeds when it is near. It fails if there is nobody to "
           "chase or no way there, and at the place where it lost an enemy. Past the archetype's "
           "leash it lets go, walks home, and fails there.",
           chase_parameters, run_chase),
    bodily("attack",
           "Chases an entity, and strikes whenever it can. It succeeds when that is dead or gone "
           "and it has no other target, and fails as `chase` does.",
           attack_parameters, run_attack, 1),
    bodily("flee",
           "Runs from an entity, and succeeds when that is far enough or forgotten. It fails when "
           "it is cornered.",
           flee_parameters, run_flee)};

}  // namespace

std::span<const TaskSpec> fighting_specs() {
  return fighting_kinds;
}

}  // namespace throng::mind

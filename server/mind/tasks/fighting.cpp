/// The actions that take an NPC to an entity by a path.

#include <array>

#include "mind/steering.hpp"

namespace throng::mind {
namespace {

/// For an action that has the body. It goes right up to where a lost enemy was, and fails there.
Status hunt(const Agent& agent, Row target, motion::Gait gait, float lead_s) {
  if (has_slipped_leash(agent)) {
    return Status::running;
  }
  if (!take_target(agent, target)) {
    return Status::failed;
  }
  const senses::Awareness mind = agent.awareness();
  const Row contact = mind.known_contact(target);
  const bool is_lost = contact != no_row && !mind.is_perceived(contact) && target != agent.victim();
  senses::Glimpse quarry = agent.belief_of(target);
  quarry.position = agent.is_free() ? aim_at(agent, target).point : quarry.position;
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
      is_beside(agent, agent.belief_of(target).position, span_m(agent, target, frame.number(1)))) {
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
  const Vec3 middle =
      there + motion::to_middle(motion::spec_of(world.entities, world.physics, target));
  if (frame.now() >= world.minds.strikes_at[agent.row] &&
      !world.entities.has(agent.row, flag::casting) &&
      distance(agent.position(), agent.is_free() ? middle : there) <=
          span_m(agent, target, frame.number(2)) &&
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
                             target == agent.victim() ? 0 : agent.temperament.senses.reaction_s);
  if (target != no_row && world.targets[agent.row] != EntityId::none) {
    strike(frame, target);
  }
  return status == Status::failed ? status_of(frame.get<std::uint32_t>() != 0) : Status::running;
}

constexpr std::array fighting_kinds{
    bodily("chase",
           "Keeps after an entity, and succeeds when it is near. It fails if there is nobody to "
           "chase or no way there, and at the place where it lost an enemy. Past the archetype's "
           "leash, it evades.",
           chase_parameters, run_chase),
    bodily("attack",
           "Chases an entity, and strikes whenever it can. It succeeds when that is dead or gone "
           "and it has no other target, and fails as `chase` does.",
           attack_parameters, run_attack, 1)};

}  // namespace

std::span<const TaskSpec> fighting_specs() {
  return fighting_kinds;
}

}  // namespace throng::mind

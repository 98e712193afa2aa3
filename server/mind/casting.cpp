#include "mind/casting.hpp"

#include "combat/shapes.hpp"
#include "mind/assessment.hpp"
#include "mind/frame.hpp"
#include "mind/steering.hpp"
#include "mind/walking.hpp"

namespace throng::mind {
namespace {

using combat::Skill;

/// A random number in a skill's expression holds still for a second, so that 20% is not 20% a tick.
Tick this_second(const Moment& now) {
  return Tick{raw(now.tick) - raw(now.tick) % now.tick_rate};
}

bool is_cool(const Agent& agent, const Skill& skill) {
  const Situation& world = agent.world;
  if (skill.delay_s > 0 && (!world.entities.has(agent.row, flag::engaged) ||
                            world.now.tick < world.combat.fighters.engaged_at[agent.row] +
                                                 world.now.ticks_in(skill.delay_s))) {
    const float engaged_s =
        world.entities.has(agent.row, flag::engaged)
            ? world.now.seconds_since(world.combat.fighters.engaged_at[agent.row])
            : 0;
    return agent.meet(Snag::too_early, engaged_s, skill.delay_s);
  }
  const Tick ready = world.combat.ready_at(agent.row, skill);
  return world.now.tick >= ready ||
         agent.meet(Snag::resting, static_cast<float>(ready - world.now.tick) * world.now.step_s());
}

bool suits(const Agent& agent, const Technique& technique, Row target) {
  const Skill& skill = agent.world.combat.book[technique.skill];
  const bool needs_contact = skill.shape != combat::Shape::none && target != agent.row;
  if (is_hindered(agent.world.entities, agent.row, skill)) {
    return agent.meet(Snag::hindered);
  }
  if (target == no_row && (needs_contact || skill.max_range_m)) {
    return agent.meet(Snag::no_target);
  }
  if (target != no_row && target != agent.row) {
    const float gap_m = combat::gap_m(agent.world.entities, agent.row, target);
    const float most_m = skill.max_range_m ? *skill.max_range_m
                         : needs_contact   ? fighting_range_m(agent)
                                           : HUGE_VALF;
    if (gap_m < skill.min_range_m || gap_m > most_m) {
      return gap_m > most_m ? agent.meet(Snag::too_far, gap_m, most_m)
                            : agent.meet(Snag::too_near, gap_m, skill.min_range_m);
    }
  }
  agent.subject = target;
  const bool holds =
      technique.when.empty() || agent.evaluate(technique.when, this_second(agent.world.now)).x != 0;
  agent.subject = no_row;
  return holds && (!needs_contact || has_clear_view(agent, target) || agent.meet(Snag::no_view));
}

/// It also passes over a skill whose wind-up could not turn it far enough to hit one who stands.
bool faces_enough(const Agent& agent, const Skill& skill, Row target) {
  if (target == no_row || (skill.arc == 360 && !skill.is_aimed())) {
    return true;
  }
  const Situation& world = agent.world;
  const float off =
      combat::degrees_off(agent.position(), world.yaws[agent.row], world.entities.position[target],
                          world.entities.radius[target]);
  const float windup_s =
      skill.is_mobile ? 0
                      : static_cast<float>(world.now.ticks_in(skill.windup_s)) * world.now.step_s();
  const float width = skill.shape == combat::Shape::line || skill.has_motion ? 0 : skill.angle / 2;
  return (off <= skill.arc / 2 &&
          (!skill.is_aimed() || off <= skill.turn_rate * windup_s + width)) ||
         agent.meet(Snag::turned_away, off);
}

bool try_skill(const Agent& agent, const Technique& technique) {
  const Row target = usual_target(agent, technique);
  const bool goes = faces_enough(agent, agent.world.combat.book[technique.skill], target) &&
                    suits(agent, technique, target);
  if (goes) {
    agent.intend(CastStart{technique.skill, target});
  }
  return goes;
}

}  // namespace

bool is_busy(const Agent& agent) {
  const Situation& world = agent.world;
  const Row row = agent.row;
  return world.entities.has(row, flag::casting | flag::stunned | flag::feared | flag::evading) ||
         world.now.tick < world.combat.casts.locked_until[row] || !agent.has_footing() ||
         is_airborne(world.entities.stance[row]) || world.entities.link[row] != LinkKind::none;
}

bool is_hindered(const Entities& entities, Row row, const Skill& skill) {
  return (skill.is_silenceable && entities.has(row, flag::silenced)) ||
         (skill.has_motion && entities.has(row, flag::rooted));
}

Row usual_target(const Agent& agent, const Technique& technique) {
  return technique.target.empty()
             ? agent.enemy()
             : row_of(agent.evaluate(technique.target, this_second(agent.world.now)));
}

bool is_ready(const Agent& agent, const Technique& technique, Row target) {
  agent.tell(&Witness::weighs_skill, technique.skill);
  return is_cool(agent, agent.world.combat.book[technique.skill]) &&
         suits(agent, technique, target);
}

void try_skills(const Agent& agent) {
  const combat::Records& records = agent.world.combat;
  if (is_busy(agent)) {
    return;
  }
  if (const Technique* next = agent.world.now.tick <= records.casts.next_until[agent.row]
                                  ? agent.brain.find(records.casts.next[agent.row])
                                  : nullptr;
      next != nullptr) {
    agent.tell(&Witness::weighs_skill, next->skill);
    if (try_skill(agent, *next)) {
      return;
    }
  }
  for (const std::uint16_t place : agent.temperament.techniques) {
    const Technique& technique = agent.brain.techniques[place];
    agent.tell(&Witness::weighs_skill, technique.skill);
    if (is_cool(agent, records.book[technique.skill]) && try_skill(agent, technique)) {
      return;
    }
  }
}

void perform_cast(Agent& agent) {
  const Situation& world = agent.world;
  combat::Casts& casts = world.combat.casts;
  const Row row = agent.row;
  const Row target = casts.target[row].find(world.entities);
  if (casts.stride[row] != combat::Stride::none) {
    const Frame motion(agent, agent.brain.find(casts.skill[row])->motion);
    agent.subject = target;
    const Status status = motion.run(casts.stride[row] == combat::Stride::due);
    agent.subject = no_row;
    casts.stride.update(
        row, status == Status::running ? combat::Stride::under_way : combat::Stride::none);
    if (status != Status::running) {
      free_body(world, row);
    }
    return;
  }
  motion::Steer stand{.drive = motion::Drive::prompt, .facing = world.yaws[row]};
  if (casts.stage[row] == combat::CastStage::windup) {
    const Vec2 offset =
        target == no_row ? Vec2{} : flat(world.entities.position[target] - agent.position());
    stand.facing =
        offset == Vec2{} ? stand.facing : wrap_degrees(yaw_of(offset) + casts.error[row]);
    stand.turn_rate = world.combat.skill_of(row).turn_rate;
    stand.stance = Stance::winding_up;
  }
  steer(agent, stand);
}

}  // namespace throng::mind

/// The actions that fight an NPC's victim with its skills.

#include <array>

#include "combat/threat.hpp"
#include "mind/assessment.hpp"
#include "mind/casting.hpp"
#include "mind/engagement.hpp"
#include "mind/steering.hpp"
#include "mind/transplant.hpp"

namespace throng::mind {
namespace {

/// Null while it has a fight on its hands, or is about to. A brain with no `aggro` starts its own.
std::optional<Status> peace_of(const Frame& frame, bool is_new) {
  const Agent& agent = frame.agent;
  if (agent.world.entities.has(agent.row, flag::engaged)) {
    return std::nullopt;
  }
  const Row enemy = is_new && agent.brain.aggro.empty() ? agent.enemy() : no_row;
  if (!combat::is_fair_target(agent.world.combat, agent.row, enemy)) {
    return status_of(!is_new);
  }
  agent.intend(Provocation{enemy, 0, Reason::brain});
  return std::nullopt;
}

bool has_no_fight(const Agent& agent) {
  return !agent.brain.aggro.empty() && !agent.world.entities.has(agent.row, flag::engaged);
}

/// Not while it waits for its turn, or is on its way somewhere for its squad.
bool may_strike(const Agent& agent) {
  const Duties& duties = agent.world.duties;
  return duties.stand_off[agent.row] == 0 &&
         (duties.begun[agent.row] == Errand::none || duties.progress[agent.row] != Status::running);
}

void leave_fight(const Frame& frame, Status how) {
  release_body(frame, how);
  leave_place(frame.world(), frame.agent.row);
}

Status run_fight(const Frame& frame, bool is_new) {
  const Agent& agent = frame.agent;
  if (const std::optional<Status> peace = peace_of(frame, is_new)) {
    leave_fight(frame, *peace);
    return *peace;
  }
  const Row victim = agent.victim();
  if (take_body(frame, is_new) && do_duty(agent)) {
    agent.world.combat.fighters.wanted_gap.update(agent.row, 0);
  } else if (has_body(frame) && take_target(agent, victim)) {
    close_with(agent, victim);
  }
  if (victim != no_row && may_strike(agent)) {
    try_skills(agent);
  }
  return Status::running;
}

Status run_casting(const Frame& frame, bool is_new) {
  if (is_new) {
    frame.put(Branch{});
  }
  if (const std::optional<Status> peace = peace_of(frame, is_new)) {
    return *peace;
  }
  frame.run_child(frame.first_child());
  if (frame.agent.victim() != no_row && may_strike(frame.agent)) {
    try_skills(frame.agent);
  }
  return Status::running;
}

constexpr std::array cast_parameters{
    Parameter{"skill", ParameterKind::skill, required, "Any of the world's"},
    Parameter{"target", ParameterKind::entity, "", "By default, the skill's own"}};

/// Its scratch word is the number that its cast has, or 0 until it has begun.
Status run_cast(const Frame& frame, bool is_new) {
  const Agent& agent = frame.agent;
  const combat::Casts& casts = agent.world.combat.casts;
  const auto skill = static_cast<combat::SkillId>(frame.symbol(0));
  const std::uint32_t number = is_new ? 0 : frame.get<std::uint32_t>();
  frame.put(number);
  if (number != 0) {
    const bool is_own = casts.number[agent.row] == number && casts.skill[agent.row] == skill;
    return is_own && agent.world.entities.has(agent.row, flag::casting)
               ? Status::running
               : status_of(is_own && casts.outcome[agent.row] == Reason::done);
  }
  if (is_busy(agent)) {
    return Status::running;
  }
  const Technique& technique = *agent.brain.find(skill);
  const Row target = frame.has(1) ? frame.entity(1) : usual_target(agent, technique);
  if (!is_ready(agent, technique, target)) {
    return Status::failed;
  }
  agent.intend(CastStart{skill, target});
  frame.put(casts.number[agent.row] + 1);
  return Status::running;
}

constexpr std::array engaging_kinds{
    TaskSpec{.name = "fight",
             .help = "Goes to its victim, and casts its skills. In melee it takes a place round "
                     "that; at range it keeps its distance and a line of sight. It fails out of "
                     "combat, unless its brain has no `aggro`: then it pulls its `enemy`.",
             .run = run_fight,
             .stop = leave_fight,
             .fights = true,
             .body_use = BodyUse::walks,
             .afterwards = Afterwards::restarts,
             .is_idle = has_no_fight},
    TaskSpec{.name = "cast",
             .help =
                 "Casts one skill, as soon as the NPC is free to, and succeeds when that is done. "
                 "It fails if its cooldown, range or condition rule it out, or if it is cut short.",
             .parameters = cast_parameters,
             .run = run_cast,
             .scratch_words = 1},
    TaskSpec{.name = "casting",
             .help = "Casts its skills as `fight` does, and between them runs its child, again and "
                     "again, to move: `casting: footwork`.",
             .form = Form::decorator,
             .run = run_casting,
             .stop = stop_child,
             .carry = carry_child,
             .scratch_words = words_in<Branch>,
             .fights = true,
             .afterwards = Afterwards::restarts,
             .is_idle = has_no_fight}};

}  // namespace

std::span<const TaskSpec> engaging_specs() {
  return engaging_kinds;
}

}  // namespace throng::mind

/// The actions that fight an NPC's victim with its skills.

#include <array>

#include "combat/threat.hpp"
#include "mind/assessment.hpp"
#include "mind/casting.hpp"
#include "mind/escape.hpp"
#include "mind/steering.hpp"
#include "mind/transplant.hpp"

namespace throng::mind {
namespace {

using motion::Move;

/// It heads for the victim itself until it is this near to its own ring.
constexpr float seating_distance_m = 5;

void take_melee_place(const Agent& agent, Row victim, senses::Glimpse quarry, float gap_m) {
  const Vec2 place = agent.world.combat.fighters.place[agent.row];
  const bool is_seated = place != Vec2{} && distance(agent.position(), quarry.position) <
                                                length(place) + seating_distance_m;
  quarry.position = quarry.position + at_height(is_seated ? place : Vec2{}, 0);
  pursue(agent, quarry, {.stop_distance_m = is_seated ? 0 : span_m(agent, victim, gap_m)});
}

/// Returns false if it has no room, inside its leash.
bool back_away(const Agent& agent, Vec3 danger, float wanted_m) {
  const Situation& world = agent.world;
  run_away(agent, {danger, flat(danger), wanted_m}, motion::max_speed_mps);
  if (stage_of(agent) == Stage::going &&
      distance(world.walkers.goal[agent.row], world.combat.fighters.base[agent.row]) <
          agent.temperament.leash_m - 1) {
    set_stage(agent, Stage::returning);
    return true;
  }
  return false;
}

void keep_range(const Agent& agent, Row victim, const senses::Glimpse& quarry, float keep_m,
                float range_m) {
  const Situation& world = agent.world;
  const Stage stage = stage_of(agent);
  const bool is_closing = stage == Stage::going || stage == Stage::going_short;
  if (stage == Stage::fresh || Rota(world.now, 0.25F).is_due(agent.row)) {
    const float gap_m = combat::gap_m(world.entities, agent.row, victim);
    // It comes well inside its range, so that the victim's next step does not take it out.
    if (gap_m > (is_closing ? 0.85F : 1) * range_m || !has_clear_view(agent, victim)) {
      set_stage(agent, is_closing ? stage : Stage::fresh);
      pursue(agent, quarry, {.stop_distance_m = span_m(agent, victim, 0.3F)});
      return;
    }
    const bool is_backing = stage == Stage::returning && agent.move() == Move::under_way;
    const float wanted_m = std::min(keep_m + 2, (keep_m + range_m) / 2) - gap_m;
    if (gap_m < keep_m ? !back_away(agent, quarry.position, wanted_m) : !is_backing) {
      motion::end_move(world.walkers, agent.row);
      set_stage(agent, Stage::pausing);
    }
  } else if (is_closing) {
    pursue(agent, quarry, {.stop_distance_m = span_m(agent, victim, 0.3F)});
  }
}

void close_with(const Agent& agent, Row victim) {
  const Situation& world = agent.world;
  const float stand_off_m = world.duties.stand_off[agent.row];
  const float range_m = std::max(fighting_range_m(agent), stand_off_m > 0 ? stand_off_m + 2 : 0);
  const float keep_m = std::max(
      stand_off_m, agent.brain.keep_away.empty()
                       ? 0
                       : clamp_to(agent.evaluate(agent.brain.keep_away).x, {0, 0.8F * range_m}));
  const bool is_melee = keep_m == 0 && range_m <= agent.rules().melee_range_m;
  world.combat.fighters.wanted_gap.update(agent.row,
                                          is_melee ? combat::melee_gap_share * range_m : 0);
  const Aim aim = aim_at(agent, victim);
  const senses::Glimpse quarry{aim.point, flat(aim.velocity)};
  if (world.entities.has(agent.row, flag::rooted) || agent.top_speed_mps() == 0) {
    motion::end_move(world.walkers, agent.row);
    set_stage(agent, Stage::fresh);
  } else if (is_melee) {
    take_melee_place(agent, victim, quarry, combat::melee_gap_share * range_m);
  } else {
    keep_range(agent, victim, quarry, keep_m, range_m);
  }
  turn_to(agent, quarry.position, agent.rules().turn_rate);
}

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

/// Not while it waits for its turn, or is on its way somewhere for its squad.
bool may_strike(const Agent& agent) {
  const Duties& duties = agent.world.duties;
  return duties.stand_off[agent.row] == 0 &&
         (duties.begun[agent.row] == Errand::none || duties.progress[agent.row] != Status::running);
}

void leave_fight(const Frame& frame, Status how) {
  release_body(frame, how);
  frame.world().combat.fighters.wanted_gap.update(frame.agent.row, 0);
  frame.world().combat.fighters.place.update(frame.agent.row, {});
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
             .afterwards = Afterwards::restarts},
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
             .afterwards = Afterwards::restarts}};

}  // namespace

std::span<const TaskSpec> engaging_specs() {
  return engaging_kinds;
}

}  // namespace throng::mind

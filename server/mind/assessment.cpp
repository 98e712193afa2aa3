#include "mind/assessment.hpp"

#include "combat/threat.hpp"
#include "core/exponential.hpp"
#include "mind/walking.hpp"
#include "mind/words.hpp"
#include "motion/goals.hpp"

namespace throng::mind {
namespace {

using combat::Access;

/// A leash that has given leaves this much room to fight in.
constexpr float leash_give_m = 5;

float past_leash_m(const Agent& agent) {
  return distance(agent.position(), agent.world.combat.fighters.base[agent.row]) -
         agent.temperament.leash_m;
}

/// Whether it could strike the other from where it is, or from ground that it can walk to.
bool can_get_at(const Agent& agent, Row other) {
  const Situation& world = agent.world;
  const Entities& entities = world.entities;
  const motion::Walkers& walkers = world.walkers;
  const bool can_walk = !agent.is_free() && agent.top_speed_mps() > 0;
  // Another's polygon is not written as NPCs decide.
  if (can_walk && walkers.polygon[other] != nav::PolyRef::none &&
      walkers.chart[other] == walkers.chart[agent.row] &&
      agent.mesh().leads_to(agent.mesh().island(agent.place().polygon),
                            agent.mesh().island(walkers.polygon[other]))) {
    return true;
  }
  const float range_m = fighting_range_m(agent);
  if (combat::gap_m(entities, agent.row, other) <= range_m && has_clear_view(agent, other)) {
    return true;
  }
  if (!can_walk) {
    // A flyer does not search, so it learns that there is no way only by trying.
    return agent.top_speed_mps() > 0 &&
           (walkers.stall[agent.row] < 1 || has_clear_view(agent, other));
  }
  const Vec3 there = entities.position[other];
  const auto goal =
      motion::find_goal(agent.mesh(), world.atlas->sight(), agent.place().polygon, there);
  const float off_m = goal ? distance(goal->place.point, there) : HUGE_VALF;
  // It stops short of its goal, so it cannot count on all of its range from there.
  return off_m < 0.3F ||
         (off_m <= (1 - combat::melee_gap_share) * range_m + entities.radius[agent.row] +
                       entities.radius[other] &&
          senses::can_see(world.atlas->sight(),
                          goal->place.point + (agent.eye() - agent.position()), there));
}

bool is_newcomer(const Agent& agent, Row other) {
  return combat::is_fair_target(agent.world.combat, agent.row, other) &&
         combat::entry_of(agent.world.combat, agent.row, other) == no_row;
}

/// Once it has given up, it lets be those past its leash, and that one until it has moved.
bool is_hopeless(const Agent& agent, Row other) {
  constexpr float moved_m = 2;
  const combat::Fighters& fighters = agent.world.combat.fighters;
  const Vec3 there = agent.world.entities.position[other];
  return fighters.spurned[agent.row] != EntityId::none &&
         ((fighters.spurned[agent.row] == agent.world.entities.id[other] &&
           distance(there, fighters.spurned_at[agent.row]) < moved_m) ||
          distance(there, fighters.base[agent.row]) >
              agent.temperament.leash_m + span_m(agent, other, fighting_range_m(agent)));
}

/// One that it could not get at would only make it evade, again and again.
void notice_intruders(const Agent& agent) {
  const bool is_engaged = agent.world.entities.has(agent.row, flag::engaged);
  const float threat = agent.rules().proximity_threat;
  std::pair nearest{HUGE_VALF, no_row};
  for_members(agent, GroupId::enemies, agent.evaluate(agent.brain.aggro).x, [&](Row other) {
    const std::pair rank{distance(agent.position(), agent.world.entities.position[other]), other};
    if (rank < nearest && is_newcomer(agent, other) &&
        agent.world.factions.is_hostile(agent.faction(), agent.world.entities.faction[other]) &&
        !is_hopeless(agent, other) && can_get_at(agent, other)) {
      if (is_engaged) {
        agent.intend(Provocation{other, threat, Reason::proximity});
      } else {
        nearest = rank;
      }
    }
  });
  if (nearest.second != no_row) {
    agent.intend(Provocation{nearest.second, threat, Reason::proximity});
  }
}

void stand_by_owner(const Agent& agent, Row owner) {
  if (const Row foe = present_foe_of(agent.world, owner); could_join(agent, foe)) {
    agent.intend(Provocation{foe, 0, Reason::owner});
  }
}

/// Returns whether it can get at any that are left.
bool review_list(const Agent& agent) {
  const Situation& world = agent.world;
  const auto& threats = world.combat.threats;
  combat::drop_unfair_targets(world.combat, agent.row);
  const float half_life_s = agent.rules().threat_half_life_s;
  const float left = half_life_s > 0 ? exp_of(-0.693147F * world.now.step_s() / half_life_s) : 1;
  const bool is_due = Rota(world.now, 0.5F).is_due(agent.row) || world.has_new_atlas;
  if (is_due) {
    threats.erase_if(agent.row, [&](Row entry) {
      return world.factions.is_friendly(agent.faction(),
                                        world.entities.faction[threats->who.rows[entry]]);
    });
  }
  const Row current =
      threats.find(agent.row, threats->who.ids, world.combat.fighters.victim.ids[agent.row]);
  // The others matter only once they could take over.
  const bool is_stranded = current == no_row || threats->access[current] == Access::barred;
  const bool is_forced = world.entities.has(agent.row, flag::taunted | flag::fixated);
  bool has_access = false;
  for (const Row entry : threats.of(agent.row)) {
    if (left < 1) {
      threats->amount.update(entry, threats->amount[entry] * left);
    }
    const bool matters = entry == current || is_stranded || is_forced ||
                         threats->who.ids[entry] == agent.focus().id ||
                         threats->amount[entry] > threats->amount[current];
    if (matters && (is_due || threats->access[entry] == Access::unknown)) {
      threats->access.update(
          entry, can_get_at(agent, threats->who.rows[entry]) ? Access::open : Access::barred);
    }
    has_access = has_access || threats->access[entry] != Access::barred;
  }
  return has_access;
}

void pick_victim(const Agent& agent) {
  const Situation& world = agent.world;
  combat::Fighters& fighters = world.combat.fighters;
  combat::Choice choice = combat::choose_victim(world.combat, agent.row);
  const Row focus = agent.focus().find(world.entities);
  if (const Row entry = combat::entry_of(world.combat, agent.row, focus);
      entry != no_row && world.combat.threats->access[entry] != Access::barred &&
      !world.entities.has(agent.row, flag::taunted | flag::fixated)) {
    choice = {focus,
              world.minds.order[agent.row] == OrderKind::attack ? Reason::command : Reason::squad};
  }
  const Mention victim = Mention::of(world.entities, choice.victim);
  if (victim == fighters.victim[agent.row]) {
    return;
  }
  if (world.minds.order[agent.row] == OrderKind::none &&
      world.targets[agent.row] == fighters.victim.ids[agent.row]) {
    world.targets.update(agent.row, EntityId::none);
  }
  // The time for want of targets and the time for want of a path are apart.
  if (choice.victim == no_row || fighters.victim.ids[agent.row] == EntityId::none) {
    fighters.gives_up_at.update(agent.row, combat::never);
  }
  fighters.victim.update(agent.row, victim);
  fighters.place.update(agent.row, {});
  agent.intend(
      Retarget{choice.victim, choice.victim == no_row ? Reason::target_lost : choice.reason});
}

/// It has got there, and nobody has kept up with it.
bool has_got_away(const Agent& agent) {
  constexpr float clear_m = 15;
  constexpr float quiet_s = 3;
  const Situation& world = agent.world;
  const Row victim = agent.victim();
  return victim == no_row ||
         (world.duties.progress[agent.row] != Status::running &&
          world.now.seconds_since(world.combat.fighters.foe_at[agent.row]) > quiet_s &&
          combat::gap_m(world.entities, agent.row, victim) >
              std::max({clear_m, fighting_range_m(agent),
                        agent.brain.aggro.empty() ? 0 : agent.evaluate(agent.brain.aggro).x}));
}

void consider_giving_up(const Agent& agent, bool has_access) {
  const Situation& world = agent.world;
  combat::Fighters& fighters = world.combat.fighters;
  const Row row = agent.row;
  const bool is_alone = world.combat.threats.of(row).empty();
  const Tick limit = world.now.after(is_alone ? agent.rules().linger_s : agent.rules().no_path_s);
  fighters.gives_up_at.update(
      row, has_access ? combat::never : std::min(fighters.gives_up_at[row], limit));
  const float past_m = past_leash_m(agent);
  fighters.leash_slack.update(row,
                              std::clamp(past_m + leash_give_m, 0.0F, fighters.leash_slack[row]));
  if (world.minds.order[row] != OrderKind::none) {
    if (is_alone && world.now.tick >= fighters.gives_up_at[row]) {
      agent.intend(Withdrawal{Reason::no_targets});
    }
  } else if (world.duties.errand[row] == Errand::retreat) {
    if (has_got_away(agent)) {
      agent.intend(Withdrawal{Reason::squad});
    }
  } else if (past_m > fighters.leash_slack[row]) {
    agent.intend(Withdrawal{Reason::leash});
  } else if (world.now.tick >= fighters.gives_up_at[row]) {
    agent.intend(Withdrawal{is_alone ? Reason::no_targets : Reason::no_path});
  }
}

}  // namespace

Row present_foe_of(const Situation& world, Row row) {
  constexpr float lately_s = 3;
  const combat::Fighters& fighters = world.combat.fighters;
  return world.now.seconds_since(fighters.foe_at[row]) <= lately_s
             ? fighters.foe[row].find(world.entities)
             : no_row;
}

bool could_join(const Agent& agent, Row foe) {
  return agent.brain.fights && is_newcomer(agent, foe) &&
         distance(agent.world.entities.position[foe], agent.home()) <= agent.temperament.leash_m &&
         !is_hopeless(agent, foe) && can_get_at(agent, foe);
}

float fighting_range_m(const Agent& agent) {
  return agent.brain.range.empty() ? combat::usual_range_m
                                   : clamp_to(agent.evaluate(agent.brain.range).x, {0.1F, 1000});
}

bool has_clear_view(const Agent& agent, Row other) {
  const Situation& world = agent.world;
  const Vec3 there = world.entities.position[other];
  return world.walkers.form[other] == motion::Form::walker
             ? senses::can_see(world.atlas->sight(), agent.eye(), there)
             : world.atlas->sight().is_clear(agent.eye(), there);
}

std::string_view objection_to_pull(const Agent& agent, Row other) {
  const Situation& world = agent.world;
  if (agent.owner() != no_row &&
      world.combat.fighters.temper[agent.row] != combat::Temper::aggressive) {
    return "its stance is not aggressive";
  }
  if (world.minds.order[agent.row] != OrderKind::none && world.minds.order_yields[agent.row] == 0) {
    return "combat does not interrupt its order";
  }
  return !is_newcomer(agent, other)  ? "it is no fair target"
         : is_hopeless(agent, other) ? "the NPC has given up on it, or it is past the leash"
         : !can_get_at(agent, other) ? "there is no way to it"
                                     : "the NPC has yet to look round";
}

void assess(const Agent& agent, bool is_looking) {
  const Situation& world = agent.world;
  const Row row = agent.row;
  const bool is_engaged = world.entities.has(row, flag::engaged);
  if (is_engaged) {
    const bool has_access = review_list(agent);
    pick_victim(agent);
    consider_giving_up(agent, has_access);
  }
  const Row owner = agent.owner();
  const combat::Temper temper =
      owner == no_row ? combat::Temper::aggressive : world.combat.fighters.temper[row];
  if (temper == combat::Temper::passive ||
      (world.minds.order[row] != OrderKind::none && world.minds.order_yields[row] == 0)) {
    return;
  }
  if (owner != no_row) {
    stand_by_owner(agent, owner);
  }
  // In a battle, a list would otherwise come to hold all who ever passed by.
  const bool has_room = world.combat.threats.of(row).count < world.percepts.attention[row];
  if (temper == combat::Temper::aggressive && has_room && !agent.brain.aggro.empty() &&
      world.percepts.contacts[row] > 0 &&
      (is_looking || (is_engaged && agent.victim() == no_row))) {
    notice_intruders(agent);
  }
}

void slacken_leash(const Agent& agent) {
  SparseColumn<float>& slack = agent.world.combat.fighters.leash_slack;
  if (agent.world.entities.has(agent.row, flag::engaged)) {
    slack.update(agent.row, std::max(slack[agent.row], past_leash_m(agent) + leash_give_m));
  }
}

}  // namespace throng::mind

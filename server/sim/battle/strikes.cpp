#include "sim/battle/strikes.hpp"

#include <algorithm>

#include "combat/formula.hpp"
#include "combat/shapes.hpp"
#include "combat/threat.hpp"
#include "mind/assessment.hpp"
#include "motion/leaps.hpp"
#include "sim/battle/afflictions.hpp"
#include "sim/battle/casts.hpp"

namespace throng::sim {
namespace {

using combat::Skill;

/// A skill reaches this much further than it is cast from, so that a step does not escape it.
constexpr float spare_reach_m = 0.5F;
constexpr float usual_blast_m = 3;

combat::Sweep sweep_of(const mind::Agent& caster, const Skill& skill) {
  const mind::Situation& world = caster.world;
  const float yaw = world.yaws[caster.row];
  if (skill.is_round_target) {
    return {skill, world.combat.casts.point[caster.row], yaw,
            skill.reach_m.value_or(usual_blast_m)};
  }
  const float range_m = skill.has_motion    ? 0
                        : skill.max_range_m ? *skill.max_range_m
                                            : mind::fighting_range_m(caster);
  return {skill, caster.position(), yaw,
          world.entities.radius[caster.row] + skill.reach_m.value_or(range_m + spare_reach_m)};
}

bool has_struck(const Consequences& to, Row caster, EntityId other) {
  return to.combat.struck.find(caster, to.combat.struck->id, other) != no_row;
}

bool is_on_side(const Consequences& to, Row caster, Row other, combat::Side side) {
  const FactionId own = to.entities.faction[caster];
  const FactionId theirs = to.entities.faction[other];
  if (side == combat::Side::allies) {
    return own == theirs || to.minds.factions.is_friendly(own, theirs);
  }
  return other != caster &&
         (side == combat::Side::all || to.minds.factions.is_hostile(own, theirs) ||
          other == to.combat.casts.target[caster].find(to.entities) ||
          combat::entry_of(to.combat, caster, other) != no_row);
}

/// All the rosters that could hold somebody on that side.
senses::FactionSet rosters_for(const Consequences& to, Row caster, combat::Side side) {
  const FactionId own = to.entities.faction[caster];
  if (side != combat::Side::enemies) {
    return side == combat::Side::all
               ? senses::everyone
               : senses::comrades_of(own) |
                     (own == FactionId::none ? 0 : to.minds.factions.friendly[raw(own)]);
  }
  senses::FactionSet rosters = to.minds.factions.enemies_of(own);
  const auto add = [&](Mention who) {
    const Row row = who.find(to.entities);
    rosters |= row == no_row ? 0 : senses::comrades_of(to.entities.faction[row]);
  };
  add(to.combat.casts.target[caster]);
  for (const Row entry : to.combat.threats.of(caster)) {
    add(to.combat.threats->who[entry]);
  }
  return rosters;
}

void launch_skill(const Consequences& to, Row caster, const Skill& skill) {
  const Entities& entities = to.entities;
  const motion::Physics& physics = to.minds.physics;
  const motion::BodySpec& missile = physics.bodies[raw(skill.projectile)];
  const auto middle_of = [&](Row row) {
    return entities.position[row] + motion::to_middle(motion::spec_of(entities, physics, row));
  };
  const Row target = to.combat.casts.target[caster].find(entities);
  const float error = to.combat.casts.error[caster];
  const Vec3 aimed =
      target != no_row && target != caster
          ? motion::throw_at(middle_of(target) - middle_of(caster), missile.speed_mps,
                             physics.gravity_mps2 * missile.gravity_share)
          : at_height(direction_of(entities.yaw[caster]) * missile.speed_mps, 0);
  to.pending.shots.push_back(
      {skill.projectile, middle_of(caster), at_height(rotated(flat(aimed), error), aimed.y),
       to.mention(caster), to.mention(error == 0 ? target : no_row), entities.faction[caster],
       to.combat.casts.skill[caster], to.combat.casts.number[caster],
       skill.damage.empty()
           ? missile.projectile.damage
           : combat::work_out(skill.damage, to.combat, to.minds.now, {caster, target})});
}

}  // namespace

void release(const Consequences& to, Row caster) {
  const Skill& skill = to.combat.skill_of(caster);
  if (skill.summons.archetype != ArchetypeId::none) {
    to.pending.summonings.push_back({skill.summons, to.mention(caster)});
  }
  if (skill.shape == combat::Shape::projectile) {
    launch_skill(to, caster, skill);
  }
  for (const combat::EffectId effect : skill.self_effects) {
    afflict(to, caster, {effect, to.mention(caster)});
  }
}

void strike(const Consequences& to, Row caster) {
  const Entities& entities = to.entities;
  const combat::Casts& casts = to.combat.casts;
  const Skill& skill = to.combat.skill_of(caster);
  if (skill.shape == combat::Shape::none || skill.shape == combat::Shape::projectile) {
    return;
  }
  const mind::Agent agent(to.minds, caster);
  const combat::Sweep sweep = sweep_of(agent, skill);
  const Row target = casts.target[caster].find(entities);
  // Scratch space, which keeps its capacity.
  thread_local std::vector<std::tuple<float, EntityId, Row>> caught;
  caught.clear();
  const auto consider = [&](Row other) {
    if (entities.is_alive(other) && (other != target || casts.error[caster] == 0) &&
        combat::covers(sweep, entities.position[other], entities.radius[other]) &&
        !has_struck(to, caster, entities.id[other])) {
      caught.emplace_back(distance(sweep.origin, entities.position[other]), entities.id[other],
                          other);
    }
  };
  if (skill.shape != combat::Shape::single) {
    const senses::FactionSet rosters = rosters_for(to, caster, skill.side);
    to.rosters.sort(entities, rosters);
    to.rosters.for_rows_near(rosters, sweep.origin,
                             sweep.length_m + skill.width_m + to.rosters.widest_m(),
                             [&](Row other) {
                               if (is_on_side(to, caster, other, skill.side)) {
                                 consider(other);
                               }
                             });
  } else if (target != no_row && (target == caster || !entities.has(target, flag::hidden))) {
    consider(target);
  }
  std::sort(caught.begin(), caught.end());
  for (const auto& [away_m, id, other] : caught) {
    const Vec3 there = entities.position[other];
    if (entities.has(caster, flag::casting) &&
        to.combat.struck.of(caster).count < skill.max_targets &&
        (skill.is_round_target
             ? senses::can_see(to.minds.atlas->sight(),
                               sweep.origin + Vec3{0, nav::usual_eye_height_m, 0}, there)
             : mind::has_clear_view(agent, other))) {
      to.combat.struck->id.set(to.combat.struck.add(caster), id);
      apply_skill(
          to, casts.skill[caster], casts.number[caster],
          {.target = other,
           .source = to.mention(caster),
           .direction = unit_or(there - sweep.origin, at_height(direction_of(sweep.yaw), 0))});
    }
  }
}

void own_up_to_miss(const Consequences& to, Row caster) {
  const combat::Casts& casts = to.combat.casts;
  const combat::Shape shape = to.combat.skill_of(caster).shape;
  const Row target = casts.target[caster].find(to.entities);
  const bool is_deliberate = casts.error[caster] != 0;
  if (target != no_row && target != caster && to.entities.is_alive(target) &&
      shape != combat::Shape::none && (shape != combat::Shape::projectile || is_deliberate) &&
      !has_struck(to, caster, to.entities.id[target])) {
    report_miss(to, target, to.entities.id[caster],
                is_deliberate ? Reason::deliberate : Reason::dodged,
                to.combat.book.name_of(casts.skill[caster]));
  }
}

void apply_skill(const Consequences& to, combat::SkillId skill_id, std::uint32_t cast, Hit hit) {
  const Skill& skill = to.combat.book[skill_id];
  const combat::Parties parties{hit.source.find(to.entities), hit.target};
  hit.name = to.combat.book.name_of(skill_id);
  if (!skill.damage.empty() && parties.source != no_row) {
    hit.amount = combat::work_out(skill.damage, to.combat, to.minds.now, parties);
  }
  // Or a projectile that heals would deal its own damage first.
  const bool mends = skill.damage.empty() && !skill.heal.empty();
  hit.amount = mends ? 0 : hit.amount;
  if (to.is_game_in_charge()) {
    if (parties.source != no_row) {
      Event& event =
          to.report(parties.source, mends ? EventKind::heal_requested : EventKind::attacked,
                    Reason::none, hit.name);
      event.target = to.entities.id[hit.target];
      event.value =
          mends ? combat::work_out(skill.heal, to.combat, to.minds.now, parties) : hit.amount;
      event.cast = cast;
    }
    return;
  }
  hit.impulse = skill.impulse;
  hit.threat_factor = skill.threat_factor;
  hit.stagger = skill.stagger;
  hit.knocks_back = skill.knocks_back;
  const bool is_blow =
      !skill.damage.empty() || hit.amount > 0 || skill.stagger > 0 || skill.knocks_back;
  if (is_blow && !land_hit(to, hit)) {
    return;
  }
  if (!skill.heal.empty()) {
    heal(to, hit.target, hit.source, combat::work_out(skill.heal, to.combat, to.minds.now, parties),
         hit.name);
  }
  if (skill.lockout_s) {
    interrupt(to, hit.target, *skill.lockout_s);
  }
  dispel(to, hit.target, skill.dispels);
  for (const combat::EffectId effect : skill.effects) {
    afflict(to, hit.target, {effect, hit.source});
  }
}

}  // namespace throng::sim

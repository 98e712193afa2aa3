#include "sim/ballistics.hpp"

#include "core/trig.hpp"
#include "mind/walking.hpp"
#include "motion/flight.hpp"
#include "sim/battle/strikes.hpp"

namespace throng::sim {
namespace {

bool is_prey(const mind::Situation& world, Row projectile, Row other) {
  const FactionId own = world.entities.faction[projectile];
  const FactionId theirs = world.entities.faction[other];
  switch (motion::spec_of(world.entities, world.physics, projectile).projectile.hits) {
    case motion::Prey::others:
      return own != theirs || own == FactionId::none;
    case motion::Prey::enemies:
      return (world.factions.enemies_of(own) & senses::only(theirs)) != 0;
    case motion::Prey::all:
      break;
  }
  return true;
}

void feel_impact(const Consequences& to, const motion::Missiles& missiles,
                 const motion::Impact& impact) {
  const Row missile = to.kinetics.missile[impact.row];
  const Mention shooter = missile == no_row
                              ? Mention()
                              : Mention{missiles.shooter[missile], missiles.shooter_row[missile]};
  Event& event = to.population.report(impact.row, EventKind::impact, Reason::none, shooter.id);
  event.position = impact.position;
  event.target = Mention::of(to.entities, impact.other).id;
  const combat::SkillId skill =
      missile == no_row ? combat::SkillId::none : to.combat.casts.skill[impact.row];
  const Hit hit{
      .target = impact.other,
      .source = shooter,
      .amount = skill == combat::SkillId::none ? impact.damage : to.combat.casts.damage[impact.row],
      .direction = impact.velocity};
  event.value = impact.other == no_row ? 0 : hit.amount;
  if (impact.other != no_row && skill != combat::SkillId::none) {
    apply_skill(to, skill, to.combat.casts.number[impact.row], hit);
  } else if (impact.damage > 0) {
    land_hit(to, hit);
  }
}

}  // namespace

void run_physics(const Consequences& to, motion::Missiles& missiles, const motion::Bodies& bodies,
                 motion::Outcomes& outcomes) {
  const auto may_hit = [&](Row projectile, Row other) {
    return is_prey(to.minds, projectile, other);
  };
  motion::move_loose_bodies({arena_of(to), missiles, to.minds.steers, bodies, may_hit, outcomes});
  for (const motion::Impact& impact : outcomes.impacts) {
    feel_impact(to, missiles, impact);
  }
  for (const Row row : outcomes.recovered) {
    mind::restart_body(to.minds, row);
  }
  outcomes.impacts.clear();
  outcomes.recovered.clear();
}

void launch_shots(const Consequences& to) {
  for (const mind::Shot& shot : to.pending.shots) {
    if (to.population.has_room_for(1) && is_valid_point(shot.origin)) {
      const Row row =
          to.population.add_npc({.archetype = shot.archetype,
                                 .area = {{shot.origin}},
                                 .launch = {shot.velocity, shot.shooter.find(to.entities),
                                            shot.quarry.find(to.entities)}});
      to.entities.faction.update(row, shot.faction);
      to.combat.casts.skill.update(row, shot.skill);
      to.combat.casts.number.update(row, shot.cast);
      to.combat.casts.damage.update(row, shot.damage);
      to.population.report(row, EventKind::spawned, Reason::none, shot.shooter.id).target =
          shot.quarry.id;
    }
  }
  to.pending.shots.clear();
}

}  // namespace throng::sim

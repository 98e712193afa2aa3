#include "sim/battle/evasion.hpp"

#include "mind/orders.hpp"
#include "mind/walking.hpp"
#include "sim/battle/afflictions.hpp"
#include "sim/battle/casts.hpp"
#include "sim/battle/provocation.hpp"

namespace throng::sim {
namespace {

/// However slow it is.
constexpr float longest_run_home_s = 120;

}  // namespace

void withdraw(const Consequences& to, Row row, Reason reason) {
  if (!to.entities.is_alive(row) || to.entities.has(row, flag::evading) ||
      !is_somebody(to.entities.kind[row])) {
    return;
  }
  const mind::Agent agent(to.minds, row);
  combat::Fighters& fighters = to.combat.fighters;
  const bool has_order = to.minds.minds.order[row] != mind::OrderKind::none;
  // Somebody may have pulled it since it decided.
  if (reason == Reason::no_targets && !to.combat.threats.of(row).empty()) {
    return;
  }
  if (reason == Reason::squad ||
      (reason == Reason::no_targets && (has_order || agent.owner() != no_row))) {
    disengage(to, row);
    to.report(row, EventKind::disengaged, reason);
    return;
  }
  if (!to.entities.has(row, flag::engaged)) {
    fighters.base.set(row, agent.home());
  }
  if (const Row victim = agent.victim();
      victim != no_row && (reason == Reason::leash || reason == Reason::no_path)) {
    fighters.spurned.set(row, to.entities.id[victim]);
    fighters.spurned_at.set(row, to.entities.position[victim]);
  }
  end_cast(to, row, Reason::reset);
  if (has_order) {
    mind::end_order(to.minds, row);
    to.population.report(row, EventKind::order_failed, Reason::interrupted);
  }
  disengage(to, row);
  cure(
      to, row, [](combat::EffectId) { return true; }, Reason::reset);
  to.combat.wounds.clear(row);
  to.combat.cooldowns.clear(row);
  to.combat.casts.next.update(row, combat::SkillId::none);
  to.combat.casts.locked_until.update(row, {});
  fighters.strain.update(row, 0);
  mind::free_body(to.minds, row);
  to.entities.set_flags(row, flag::evading, true);
  to.rouse(row);
  to.entities.state.update(row, mind::evading_label);
  const float run_s =
      3 * distance(agent.position(), fighters.base[row]) / std::max(agent.top_speed_mps(), 0.01F);
  fighters.gives_up_at.set(
      row,
      to.minds.now.after(agent.rules().evade_slack_s + std::min(run_s, longest_run_home_s)) + 1);
  fighters.evaded_at.set(row, to.now());
  to.report(row, EventKind::evade_began, reason).point = fighters.base[row];
}

void end_evasion(const Consequences& to, Row row, Reason reason) {
  if (!to.entities.has(row, flag::evading) || !to.entities.is_alive(row)) {
    return;
  }
  mind::free_body(to.minds, row);
  if (reason == Reason::teleported) {
    to.population.teleport(row, to.combat.fighters.base[row]);
  }
  to.entities.set_flags(row, flag::evading, false);
  to.combat.fighters.gives_up_at.set(row, combat::never);
  to.population.grant_effects(row);
  // A pet's owner could otherwise heal it at will.
  if (to.combat.fighters.owner.ids[row] == EntityId::none) {
    to.entities.hp.set(row, to.entities.max_hp[row]);
  }
  to.report(row, EventKind::reached_home, reason).value = to.entities.hp[row];
}

}  // namespace throng::sim

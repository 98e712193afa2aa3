#include "sim/battle/provocation.hpp"

#include <algorithm>

#include "combat/threat.hpp"
#include "mind/assessment.hpp"
#include "mind/orders.hpp"

namespace throng::sim {
namespace {

/// Whether or not the other can be seen.
bool would_fight(const Consequences& to, Row npc, Row other) {
  const Entities& entities = to.entities;
  const bool is_passive = to.combat.fighters.owner.ids[npc] != EntityId::none &&
                          to.combat.fighters.temper[npc] == combat::Temper::passive;
  return keeps_threat(to, npc) && entities.is_alive(npc) && !entities.has(npc, flag::evading) &&
         !is_passive && other != no_row && other != npc &&
         entities.id[other] != to.combat.fighters.owner.ids[npc] &&
         !to.minds.factions.is_friendly(entities.faction[npc], entities.faction[other]);
}

bool can_be_pulled(const Consequences& to, Row npc, Row other) {
  return would_fight(to, npc, other) && to.entities.is_exposed(other);
}

/// `other` may be no_row.
void engage(const Consequences& to, Row npc, Row other, Reason reason) {
  const mind::Agent agent(to.minds, npc);
  combat::Fighters& fighters = to.combat.fighters;
  const bool leaves_order =
      to.minds.minds.order[npc] != mind::OrderKind::none && to.minds.minds.order_yields[npc] != 0;
  const bool is_away = agent.brain.patrols || leaves_order ||
                       distance(agent.position(), agent.home()) > agent.temperament.leash_m;
  to.entities.set_flags(npc, flag::engaged, true);
  to.rouse(npc);
  fighters.engaged_at.set(npc, to.now());
  fighters.base.set(npc, is_away ? agent.place().point : agent.home());
  fighters.victim.update(npc, to.mention(other));
  note_foe(to, npc, other);
  // One who answers a call makes none, so that a pull does not spread through a whole camp.
  if (reason != Reason::help && reason != Reason::squad && agent.owner() == no_row &&
      agent.rules().help_cap >= 1) {
    fighters.calls_at.set(npc, to.minds.now.after(agent.rules().help_delay_s));
    to.combat.call_by(npc, fighters.calls_at[npc]);
  }
  to.report(npc, EventKind::engaged, reason).target = to.mention(other).id;
  if (leaves_order) {
    mind::end_order(to.minds, npc);
    to.population.report(npc, EventKind::order_failed, Reason::interrupted);
  }
}

}  // namespace

bool keeps_threat(const Consequences& to, Row row) {
  return has_brain(to.entities.kind[row]) && is_somebody(to.entities.kind[row]) &&
         to.minds.library.brain_of(to.entities.archetype[row]).fights;
}

void provoke(const Consequences& to, Row npc, Row other, float threat, Reason reason) {
  if (!can_be_pulled(to, npc, other) ||
      (threat < 0 && combat::entry_of(to.combat, npc, other) == no_row)) {
    return;
  }
  combat::add_threat(to.combat, npc, other, threat);
  to.rouse(other);
  if (!to.entities.has(npc, flag::engaged)) {
    engage(to, npc, other, reason);
  }
}

void cause_threat(const Consequences& to, Row npc, Row source, float threat, Reason reason) {
  if (!can_be_pulled(to, npc, source)) {
    // With nobody to list it soon evades, so that it cannot be killed from hiding.
    if (reason == Reason::damage && would_fight(to, npc, source) &&
        to.entities.has(source, flag::hidden) && !to.entities.has(npc, flag::engaged)) {
      engage(to, npc, no_row, reason);
    }
    return;
  }
  const combat::Fighters& fighters = to.combat.fighters;
  threat = std::clamp(threat * combat::stat_of(to.combat, source, combat::StatId::threat), 0.0F,
                      combat::max_amount);
  const Row proxy =
      to.now() < fighters.proxy_until[source] ? fighters.proxy[source].find(to.entities) : no_row;
  const float share = can_be_pulled(to, npc, proxy) ? fighters.proxy_share[source] : 0;
  if (share > 0) {
    provoke(to, npc, proxy, threat * share, reason);
  }
  provoke(to, npc, source, threat * (1 - share), reason);
  provoke(to, npc, fighters.owner[source].find(to.entities), 0, reason);
}

void note_foe(const Consequences& to, Row row, Row foe) {
  if (foe != no_row && foe != row) {
    to.combat.fighters.foe.update(row, to.mention(foe));
    to.combat.fighters.foe_at.set(row, to.now());
  }
}

void share_healing(const Consequences& to) {
  std::vector<Healing>& healings = to.pending.healings;
  if (healings.empty()) {
    return;
  }
  std::stable_sort(healings.begin(), healings.end(), [](const Healing& one, const Healing& other) {
    return one.healed.id < other.healed.id;
  });
  // Scratch space: each healing's place, with an NPC that fights its healed.
  thread_local std::vector<std::pair<std::size_t, Row>> fights;
  fights.clear();
  for (const Row npc : to.awake()) {
    for (const Row entry :
         to.entities.has(npc, flag::engaged) ? to.combat.threats.of(npc) : RowSpan()) {
      const EntityId listed = to.combat.threats->who.ids[entry];
      auto healing =
          std::partition_point(healings.begin(), healings.end(),
                               [&](const Healing& each) { return each.healed.id < listed; });
      for (; healing != healings.end() && healing->healed.id == listed; ++healing) {
        fights.emplace_back(healing - healings.begin(), npc);
      }
    }
  }
  std::sort(fights.begin(), fights.end());
  for (auto first = fights.begin(); first != fights.end();) {
    const Healing& healing = healings[first->first];
    const auto last = std::upper_bound(first, fights.end(), std::pair(first->first, no_row));
    for (const float each = healing.threat / static_cast<float>(last - first); first != last;
         ++first) {
      cause_threat(to, first->second, healing.healer.find(to.entities),
                   each * to.combat.rules_of(first->second).healing_threat, Reason::healing);
    }
  }
  healings.clear();
}

void call_for_help(const Consequences& to, Row npc) {
  const mind::Agent caller(to.minds, npc);
  const Row victim = caller.victim();
  const float range_m = caller.rules().help_range_m;
  if (victim == no_row) {
    return;
  }
  senses::FactionSet allies = senses::comrades_of(caller.faction());
  for (std::size_t faction = 0; faction < to.minds.factions.names.size(); ++faction) {
    allies |= to.minds.factions.is_friendly(static_cast<FactionId>(faction), caller.faction())
                  ? senses::only(static_cast<FactionId>(faction))
                  : 0;
  }
  // Scratch space, which keeps its capacity.
  thread_local std::vector<std::tuple<float, EntityId, Row>> hearers;
  hearers.clear();
  const auto consider = [&](Row ally) {
    if (!is_somebody(to.entities.kind[ally]) ||
        (senses::comrades_of(to.entities.faction[ally]) & allies) == 0) {
      return;
    }
    const float away_m = distance(caller.position(), to.entities.position[ally]);
    // Those of no faction are allies only of their own kind.
    const bool is_kin = caller.faction() != FactionId::none ||
                        to.entities.archetype[ally] == to.entities.archetype[npc];
    if (away_m <= range_m && !to.entities.has(ally, flag::engaged) && is_kin &&
        can_be_pulled(to, ally, victim)) {
      hearers.emplace_back(away_m, to.entities.id[ally], ally);
    }
  };
  // To sort a roster of allies for a few calls would cost more than all the rest of a fight.
  to.bodies.for_rows_near(flat(caller.position()), range_m, consider);
  to.rosters.for_sleepers_near(allies, caller.position(), range_m, consider);
  std::sort(hearers.begin(), hearers.end());
  auto left = static_cast<int>(caller.rules().help_cap);
  for (const auto& [away_m, id, ally] : hearers) {
    if (left > 0 && mind::has_clear_view(caller, ally)) {
      provoke(to, ally, victim, 0, Reason::help);
      --left;
    }
  }
}

void disengage(const Consequences& to, Row npc) {
  combat::Fighters& fighters = to.combat.fighters;
  to.minds.dozes.rouse(npc);
  if (to.minds.minds.order[npc] == mind::OrderKind::none &&
      to.entities.target[npc] == fighters.victim.ids[npc]) {
    to.entities.target.update(npc, EntityId::none);
  }
  to.entities.set_flags(npc, flag::engaged, false);
  to.combat.threats.clear(npc);
  fighters.victim.update(npc, {});
  fighters.calls_at.update(npc, combat::never);
  fighters.gives_up_at.update(npc, combat::never);
  fighters.leash_slack.update(npc, 0);
  fighters.place.update(npc, {});
}

}  // namespace throng::sim

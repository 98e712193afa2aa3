#include "combat/threat.hpp"

#include <tuple>

namespace throng::combat {
namespace {

/// The source of the latest aura with this control who is listed, and whom the NPC can get at.
Row forcer_of(const Records& records, Row npc, Flags control) {
  Row forcer = no_row;
  for (const Row aura : records.auras.of(npc)) {
    const Row source = records.auras->source[aura].find(records.entities);
    const Row entry = entry_of(records, npc, source);
    if ((records.book[records.auras->effect[aura]].controls & control) != 0 && entry != no_row &&
        records.threats->access[entry] != Access::barred) {
      forcer = source;
    }
  }
  return forcer;
}

bool is_fair_within(const Entities& entities, Row other, Vec3 here, Vec3 base, float range_m) {
  return other != no_row && entities.is_exposed(other) &&
         (length_squared(entities.position[other] - here) <= square(range_m) ||
          length_squared(entities.position[other] - base) <= square(range_m));
}

}  // namespace

float top_threat(const Records& records, Row npc) {
  float top = 0;
  for (const Row entry : records.threats.of(npc)) {
    top = std::max(top, records.threats->amount[entry]);
  }
  return top;
}

void add_threat(const Records& records, Row npc, Row other, float amount) {
  const Shelves<Threats>& threats = records.threats;
  Row entry = entry_of(records, npc, other);
  if (entry == no_row && threats.of(npc).count < max_listed) {
    entry = threats.add(npc);
    threats->who.update(entry, Mention::of(records.entities, other));
  }
  if (entry != no_row) {
    const float sum = threats->amount[entry] + amount;
    threats->amount.update(entry, sum > 0 ? std::min(sum, max_amount) : 0);
  }
}

void scale_threat(const Records& records, Row npc, Row other, float factor) {
  for (const Row entry : records.threats.of(npc)) {
    if (other == no_row || records.threats->who.ids[entry] == records.entities.id[other]) {
      records.threats->amount.update(entry,
                                     std::min(records.threats->amount[entry] * factor, max_amount));
    }
  }
}

bool is_fair_target(const Records& records, Row npc, Row other) {
  return other != npc &&
         is_fair_within(records.entities, other, records.entities.position[npc],
                        records.entities.has(npc, flag::engaged) ? records.fighters.base[npc]
                                                                 : records.entities.position[npc],
                        records.rules_of(npc).forget_range_m);
}

void drop_unfair_targets(const Records& records, Row npc) {
  const Entities& entities = records.entities;
  const Vec3 here = entities.position[npc];
  const float range_m = records.rules_of(npc).forget_range_m;
  records.threats.erase_if(npc, [&](Row entry) {
    return !is_fair_within(entities, records.threats->who[entry].find(entities), here,
                           records.fighters.base[npc], range_m);
  });
}

Choice choose_victim(const Records& records, Row npc) {
  const Entities& entities = records.entities;
  for (const auto& [control, reason] :
       {std::pair{flag::fixated, Reason::fixate}, {flag::taunted, Reason::taunt}}) {
    if (const Row forcer = entities.has(npc, control) ? forcer_of(records, npc, control) : no_row;
        forcer != no_row) {
      return {forcer, reason};
    }
  }
  const Shelves<Threats>& threats = records.threats;
  const Rules& rules = records.rules_of(npc);
  const Row current = threats.find(npc, threats->who.ids, records.fighters.victim.ids[npc]);
  const auto is_barred = [&](Row entry) { return threats->access[entry] == Access::barred; };
  Choice choice{current == no_row ? no_row : threats->who.rows[current]};
  std::tuple<bool, float, float, EntityId> least{};
  for (const Row entry : threats.of(npc)) {
    if (current != no_row && (is_barred(entry) > is_barred(current) ||
                              (is_barred(entry) == is_barred(current) &&
                               threats->amount[entry] <= threats->amount[current]))) {
      continue;
    }
    const Row other = threats->who.rows[entry];
    const float away_m = gap_m(entities, npc, other);
    const float margin =
        away_m <= rules.melee_range_m ? rules.melee_threat_ratio : rules.ranged_threat_ratio;
    const Reason reason = current == no_row                        ? Reason::target_lost
                          : is_barred(entry) != is_barred(current) ? Reason::no_path
                                                                   : Reason::threat;
    // The hair keeps rounding from deciding the case of exactly 110%.
    if (reason == Reason::threat &&
        threats->amount[entry] <= threats->amount[current] * margin * 1.000001F) {
      continue;
    }
    const std::tuple rank{is_barred(entry), -threats->amount[entry], away_m, entities.id[other]};
    if (choice.reason == Reason::none || rank < least) {
      choice = {other, reason};
      least = rank;
    }
  }
  return choice;
}

}  // namespace throng::combat

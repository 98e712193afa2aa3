#include "sim/battle/clockwork.hpp"

#include "core/fetch.hpp"
#include "sim/battle/afflictions.hpp"
#include "sim/battle/casts.hpp"
#include "sim/battle/evasion.hpp"
#include "sim/battle/provocation.hpp"

namespace throng::sim {
namespace {

void attend(const Consequences& to, Row row) {
  combat::Fighters& fighters = to.combat.fighters;
  const Tick auras_due = age_auras(to, row);
  if (fighters.calls_at[row] <= to.now()) {
    fighters.calls_at.set(row, combat::never);
    if (to.entities.is_alive(row)) {
      call_for_help(to, row);
    }
  }
  if (fighters.expires_at[row] <= to.now()) {
    to.pending.departures.push_back(to.mention(row));
  }
  fighters.due.set(row, std::min({auras_due, fighters.calls_at[row], fighters.expires_at[row]}));
}

void summon(const Consequences& to, const mind::Summoning& summoning) {
  const Row owner = summoning.owner.find(to.entities);
  // Summons that summoned would double again and again.
  if (owner == no_row || !to.entities.is_alive(owner) || to.combat.fighters.is_summon[owner] != 0 ||
      to.combat.fighters.evaded_at[owner] == to.now()) {
    return;
  }
  const combat::Summons& summons = summoning.summons;
  const auto area = to.population.area_for(
      summons.archetype, motion::footing_of(to.entities, to.minds.walkers, owner).point,
      to.entities.radius[owner] + summoning.radius_m);
  for (std::uint32_t made = 0; area && made < summons.count && to.population.has_room_for(1);
       ++made) {
    const Row row =
        to.population.add_npc({.archetype = summons.archetype,
                               .area = *area,
                               .bond = {owner, summoning.temper, summons.lifetime_s, true}});
    to.population.report(row, EventKind::spawned, Reason::none, summoning.owner.id);
    provoke(to, row, to.combat.fighters.victim[owner].find(to.entities), 0, Reason::owner);
  }
}

void dismiss_orphans(const Consequences& to) {
  const combat::Fighters& fighters = to.combat.fighters;
  for (const Row row : to.awake()) {
    if (fighters.owner.ids[row] == EntityId::none) {
      continue;
    }
    const Row owner = fighters.owner[row].find(to.entities);
    if (owner == no_row ||
        (fighters.is_summon[row] != 0 && fighters.evaded_at[owner] == to.now())) {
      to.population.remove(row, EventKind::despawned).reason = Reason::owner;
    }
  }
}

}  // namespace

void run_timers(const Consequences& to) {
  for (const RowSet* rows : {&to.minds.activity.awake, &to.minds.activity.dreamers}) {
    const SparseColumn<Tick>& due = to.combat.fighters.due;
    const auto is_due = [now = to.now()](Tick tick) { return tick <= now; };
    rows->for_picked([&](Row first) { return pick_where(due, first, is_due); },
                     [&](Row row) { attend(to, row); });
  }
  share_healing(to);
}

void run_casts(const Consequences& to) {
  // What one does may take the flag from another.
  const auto for_flagged = [&](Flags flag, const auto& visit) {
    to.minds.activity.awake.for_picked(
        [&](Row first) { return pick_with_bits(&to.entities.flags[first], flag); },
        [&](Row row) {
          if (to.entities.has(row, flag)) {
            visit(row);
          }
        });
  };
  const combat::Casts& casts = to.combat.casts;
  for_flagged(flag::casting, [&](Row row) {
    fetch_row(row, casts.skill, casts.stage, casts.stage_ends_at, casts.stride, casts.target.ids,
              casts.target.rows, casts.began_at, casts.awaits_answer, to.entities.stance);
  });
  for_flagged(flag::casting, [&](Row row) { advance_cast(to, row); });
  share_healing(to);
  for_flagged(flag::evading, [&](Row row) {
    if (to.now() >= to.combat.fighters.gives_up_at[row]) {
      end_evasion(to, row, Reason::teleported);
    }
  });
}

void tend_summons(const Consequences& to) {
  for (const Mention leaver : to.pending.departures) {
    // A corpse is nobody, so it is told by its id alone.
    if (to.entities.id[leaver.row] == leaver.id &&
        to.combat.fighters.expires_at[leaver.row] <= to.now()) {
      to.population.remove(leaver.row, EventKind::despawned).reason = Reason::expired;
    }
  }
  to.pending.departures.clear();
  if (to.population.pets() > 0) {
    dismiss_orphans(to);
  }
  for (const mind::Summoning& summoning : to.pending.summonings) {
    summon(to, summoning);
  }
  to.pending.summonings.clear();
}

}  // namespace throng::sim

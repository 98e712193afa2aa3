#include "sim/combat_check.hpp"

#include "combat/health.hpp"
#include "sim/claims.hpp"

namespace throng::sim {
namespace {

/// Sees that each entity's list is its own, and that each item `is_sound(Row)`.
template <typename IsSound>
void check_lists(const SparseColumn<Shelf>& shelves, Row owners, const Table& items,
                 const FreeRuns& free, const IsSound& is_sound) {
  Claims claims(items, free);
  for (Row owner = 0; owner < owners; ++owner) {
    const auto [first, count, room] = shelves[owner];
    require(count <= room && claims.take(first, room), items, first,
            "a list is not its owner's own");
    for (Row item = first; item < first + count; ++item) {
      require(is_sound(item), items, item, "it is nothing of this world");
    }
  }
}

void check_fighter(const State& state, const Content& content, Row row) {
  const combat::Fighters& fighters = state.fighters;
  const combat::Casts& casts = state.casts;
  const Entities& entities = state.entities;
  const mind::Brain* brain =
      has_brain(entities.kind[row]) ? &content.library.brain_of(entities.archetype[row]) : nullptr;
  const mind::Technique* technique = brain != nullptr ? brain->find(casts.skill[row]) : nullptr;
  require((brain != nullptr || !entities.has(row, flag::engaged | flag::evading)) &&
              (!entities.has(row, flag::engaged) || (brain != nullptr && brain->fights) ||
               entities.kind[row] == EntityKind::squad) &&
              (brain != nullptr || fighters.owner.ids[row] == EntityId::none) &&
              (entities.kind[row] != EntityKind::vacant ||
               (fighters.due[row] == combat::never && fighters.auras[row] == Shelf{})),
          fighters, row, "it fights, but cannot");
  require(is_valid_point(fighters.base[row]) && within(length(fighters.place[row]), 0, 1e4F) &&
              within(fighters.wanted_gap[row], 0, 1000) &&
              within(fighters.leash_slack[row], 0, 1e9F) &&
              within(fighters.proxy_share[row], 0, 1) &&
              within(fighters.strain[row], 0, combat::max_amount),
          fighters, row, "a number is out of range");
  require((casts.skill[row] == combat::SkillId::none ||
           raw(casts.skill[row]) < content.rulebook.skills.size()) &&
              (technique != nullptr || !entities.has(row, flag::casting)) &&
              (casts.stride[row] == combat::Stride::none ||
               (entities.has(row, flag::casting) && technique != nullptr &&
                technique->motion != mind::no_task)),
          casts, row, "its skill is not one of its own");
  require(is_valid_point(casts.point[row]) && within(casts.error[row], -180, 180) &&
              within(casts.damage[row], 0, combat::max_hp),
          casts, row, "a number is out of range");
}

}  // namespace

void check_combat(const State& state, const Content& content) {
  const combat::Rulebook& book = content.rulebook;
  const combat::Fighters& fighters = state.fighters;
  for (Row row = 0; row < state.entities.rows(); ++row) {
    check_fighter(state, content, row);
  }
  check_lists(fighters.threats, fighters.rows(), state.threats, state.free_threats,
              [&](Row item) { return within(state.threats.amount[item], 0, combat::max_amount); });
  check_lists(fighters.wounds, fighters.rows(), state.wounds, state.free_wounds,
              [&](Row item) { return within(state.wounds.damage[item], 0, combat::max_amount); });
  check_lists(fighters.auras, fighters.rows(), state.auras, state.free_auras, [&](Row item) {
    return raw(state.auras.effect[item]) < book.effects.size() &&
           state.auras.stacks[item] <= combat::max_auras &&
           within(state.auras.damage[item], 0, combat::max_hp) &&
           within(state.auras.heal[item], 0, combat::max_hp);
  });
  check_lists(fighters.cooldowns, fighters.rows(), state.cooldowns, state.free_cooldowns,
              [&](Row item) { return raw(state.cooldowns.clock[item]) < book.clock_names.size(); });
  check_lists(fighters.traits, fighters.rows(), state.traits, state.free_traits, [&](Row item) {
    return raw(state.traits.stat[item]) < book.stat_names.size() &&
           within(state.traits.value[item], -1e12F, 1e12F);
  });
  check_lists(fighters.struck, fighters.rows(), state.struck, state.free_struck,
              [&](Row item) { return state.struck.id[item] != EntityId::none; });
  for (Row row = 0; row < state.relations.rows(); ++row) {
    require(std::max(raw(state.relations.faction[row]), raw(state.relations.other[row])) <
                content.factions.names.size(),
            state.relations, row, "its faction does not exist");
  }
}

}  // namespace throng::sim

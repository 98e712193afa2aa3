#include "sim/border/mirrors.hpp"

#include "sim/border/likeness.hpp"

namespace throng::sim {
namespace {

/// Longer than a failover takes.
constexpr float mirror_life_s = 30;
constexpr float asking_period_s = 1;

}  // namespace

void tend_mirrors(const Frontier& zone) {
  Entities& entities = zone.state.entities;
  const Moment& now = zone.minds.now;
  for (const Row row : zone.minds.activity.awake) {
    if (!is_mirror(entities.kind[row])) {
      continue;
    }
    const float age_s = now.seconds_since(zone.state.passports.since[row]);
    const Vec3 next = entities.position[row] + at_height(entities.velocity[row] * now.step_s(), 0);
    if (age_s > mirror_life_s) {
      zone.population.erase(row);
    } else if (age_s >= coasting_s || !is_valid_point(next)) {
      entities.velocity.update(row, {});
    } else {
      entities.position.update(row, next);
    }
  }
}

void ask_for_mirrors(const Frontier& zone, Outbox& outbox) {
  if (zone.population.mirrors() == 0 || !Rota(zone.minds.now, asking_period_s).is_due(0)) {
    return;
  }
  const State& state = zone.state;
  std::vector<std::pair<ZoneId, EntityId>> wanted;
  const auto want = [&](Mention who) {
    if (const Row row = who.find(state.entities);
        row != no_row && is_mirror(state.entities.kind[row]) && zone.is_up(zone.home_of(row))) {
      wanted.emplace_back(zone.home_of(row), who.id);
    }
  };
  for (const Row row : zone.minds.activity.awake) {
    want({state.entities.target[row], state.minds.target_row[row]});
    want(state.minds.order_target[row]);
    want(state.fighters.owner[row]);
    for (const Row entry : zone.minds.combat.threats.of(row)) {
      want(state.threats.who[entry]);
    }
  }
  std::sort(wanted.begin(), wanted.end());
  wanted.erase(std::unique(wanted.begin(), wanted.end()), wanted.end());
  for (const auto& [home, id] : wanted) {
    outbox[home].wants.push_back(id);
  }
}

void take_farewell(const Frontier& zone, const Farewell& farewell) {
  const Row row = zone.population.find(farewell.id);
  if (row != no_row && is_mirror(zone.state.entities.kind[row]) &&
      farewell.crossings >= zone.state.passports.crossings[row]) {
    zone.population.erase(row);
  }
}

}  // namespace throng::sim

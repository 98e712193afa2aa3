#include "sim/border/parties.hpp"

namespace throng::sim {
namespace {

/// One that has just come stays for this long, unless it goes on far enough to leave its mirror.
constexpr float dwell_s = 2;
constexpr int longest_chain = 16;

/// The row itself, if it goes with nobody in this zone.
Row guide_of(const State& state, Row row) {
  if (const Row owner = state.fighters.owner[row].find(state.entities); owner != no_row) {
    const EntityKind kind = state.entities.kind[owner];
    return is_somebody(kind) && !is_mirror(kind) ? owner : row;
  }
  const Row board = state.minds.squad[row];
  return board == mind::no_squad ? row : state.boards.leader[board];
}

Row head_of(const State& state, Row row) {
  for (int step = 0; step < longest_chain; ++step) {
    if (guide_of(state, row) == row) {
      return row;
    }
    row = guide_of(state, row);
  }
  // A pet leads the squad of its own owner, so the chain is a ring.
  Row eldest = row;
  for (int step = 0; step < longest_chain; ++step) {
    row = guide_of(state, row);
    eldest = state.entities.id[row] < state.entities.id[eldest] ? row : eldest;
  }
  return eldest;
}

}  // namespace

ZoneId destination_of(const Frontier& zone, Row row) {
  const State& state = zone.state;
  const Zoning& zoning = zone.content.zoning;
  const EntityKind kind = state.entities.kind[row];
  if (!is_somebody(kind) || is_mirror(kind)) {
    return ZoneId::none;
  }
  if (const Row owner = state.fighters.owner[row].find(state.entities);
      owner != no_row && is_mirror(state.entities.kind[owner])) {
    return zone.home_of(owner);
  }
  const float outside_m = zone.own_zone().outside_m(zone.place_of(row));
  if (outside_m <= zoning.margin_m || head_of(state, row) != row) {
    return ZoneId::none;
  }
  const bool dwells = state.passports.crossings[row] > 0 && outside_m < zoning.mirror_m / 2 &&
                      zone.minds.now.seconds_since(state.passports.since[row]) < dwell_s;
  return dwells ? ZoneId::none : zoning.at(zone.place_of(row));
}

Pets list_pets(const Frontier& zone) {
  Pets pets;
  // They never sleep.
  for (const Row row :
       zone.population.pets() > 0 ? zone.minds.activity.awake.rows() : std::span<const Row>()) {
    if (const Row owner = zone.state.fighters.owner[row].find(zone.state.entities);
        owner != no_row) {
      pets.emplace_back(owner, row);
    }
  }
  std::sort(pets.begin(), pets.end());
  return pets;
}

std::vector<Row> party_of(const Frontier& zone, const Pets& pets, Row head) {
  const State& state = zone.state;
  std::vector<Row> party{head};
  const auto consider = [&](Row guide, Row row) {
    if (row != guide && row != head && guide_of(state, row) == guide) {
      party.push_back(row);
    }
  };
  // It grows meanwhile.
  for (std::size_t place = 0; place != party.size();) {
    const Row guide = party[place++];
    if (const Row board = state.minds.squad[guide]; state.boards.leader[board] == guide) {
      for (const Row member : zone.minds.musters.of(board)) {
        if (state.fighters.owner[member].find(state.entities) == no_row) {
          consider(guide, member);
        }
      }
    }
    for (auto pet = std::lower_bound(pets.begin(), pets.end(), std::pair(guide, Row{0}));
         pet != pets.end() && pet->first == guide; ++pet) {
      consider(guide, pet->second);
    }
  }
  return party;
}

}  // namespace throng::sim

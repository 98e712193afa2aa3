/// The transfer of what the files place in the world: spawns, doors and obstacles.

#include <algorithm>
#include <map>

#include "sim/spawn_areas.hpp"
#include "sim/transfer.hpp"

namespace throng::sim {
namespace {

/// By spawn, its living NPCs, oldest first.
std::vector<std::vector<Row>> broods_of(const Transfer& transfer) {
  const State& state = transfer.state;
  std::vector<std::vector<Row>> broods(transfer.content.spawners.size());
  for (Row row = 0; row < state.entities.rows(); ++row) {
    if (state.origins.spawner[row] != no_spawner) {
      broods[state.origins.spawner[row]].push_back(row);
    }
  }
  for (std::vector<Row>& brood : broods) {
    std::sort(brood.begin(), brood.end(), [&](Row one, Row other) {
      return state.entities.id[one] < state.entities.id[other];
    });
  }
  return broods;
}

/// Keeps the respawns for which their spawns have room. Returns the room that is left in each.
std::vector<std::size_t> carry_respawns(const Transfer& transfer,
                                        std::span<const std::vector<Row>> broods) {
  std::vector<std::size_t> room;
  room.reserve(broods.size());
  for (const std::vector<Row>& brood : broods) {
    const std::size_t count = transfer.content.spawners[room.size()].count;
    room.push_back(count - std::min(count, brood.size()));
  }
  const Respawns& booked = transfer.old_state.respawns;
  transfer.state.respawns.resize(0);
  for (Row place = 0; place < booked.rows(); ++place) {
    const std::uint32_t spawner = transfer.heir.spawner(booked.spawner[place]);
    if (spawner != no_spawner && room[spawner] > 0) {
      --room[spawner];
      transfer.population.book_respawn(spawner, booked.due[place]);
    }
  }
  return room;
}

void update_brood(const Transfer& transfer, const Spawner& before, const Spawner& after,
                  std::span<const Row> brood) {
  const nav::Mesh& mesh =
      transfer.minds.atlas->mesh(transfer.content.archetypes[raw(after.archetype)].chart);
  const bool has_moved = before.point != after.point || before.area.radius_m != after.area.radius_m;
  const auto area = has_moved ? renew_spawn_area(mesh, after.area) : std::nullopt;
  for (const Row row : brood.first(std::min<std::size_t>(brood.size(), after.count))) {
    if (before.squad != after.squad) {
      transfer.population.squads().leave(row);
      transfer.population.squads().join(row, after.squad);
    }
    if (area) {
      RandomStream random =
          transfer.minds.now.random(transfer.state.entities.id[row], Purpose::spawn);
      transfer.state.minds.home.set(row, pick_place(mesh, *area, random).point);
    }
  }
  for (std::size_t place = after.count; place < brood.size(); ++place) {
    transfer.population.remove(brood[place], EventKind::despawned);
  }
}

void carry_fixture(const nav::Fixture* before, const nav::Fixture& after, Fixtures& wanted) {
  const bool has_new_kind = before == nullptr || kind_of(*before) != kind_of(after);
  const bool has_new_solid = before == nullptr || before->solid != after.solid;
  const Row row = wanted.find(after.key);
  if (row != no_row) {
    wanted.set(row, has_new_kind ? kind_of(after) : wanted.kind[row],
               has_new_solid ? after.solid : wanted.solid(row));
  } else if ((has_new_kind || has_new_solid) && wanted.rows() < max_fixtures) {
    wanted.set(wanted.add(after.key), kind_of(after), after.solid);
  }
}

}  // namespace

void transfer_spawns(const Transfer& transfer) {
  const std::vector<Spawner>& spawners = transfer.content.spawners;
  const std::vector<std::vector<Row>> broods = broods_of(transfer);
  std::vector<std::size_t> to_add = carry_respawns(transfer, broods);
  for (std::uint32_t old = 0; old < transfer.old_content.spawners.size(); ++old) {
    if (const std::uint32_t spawner = transfer.heir.spawner(old); spawner != no_spawner) {
      const Spawner& before = transfer.old_content.spawners[old];
      const Spawner& after = spawners[spawner];
      update_brood(transfer, before, after, broods[spawner]);
      // Those that died for good, or that the game despawned, are not replaced.
      to_add[spawner] =
          std::min<std::size_t>(to_add[spawner], after.count - std::min(after.count, before.count));
    }
  }
  for (std::uint32_t spawner = 0; spawner < spawners.size(); ++spawner) {
    for (std::size_t made = 0; made < to_add[spawner]; ++made) {
      if (!transfer.population.spawn_from(spawner)) {
        transfer.population.book_respawn(spawner, transfer.minds.now.tick);
      }
    }
  }
}

void transfer_fixtures(const Transfer& transfer) {
  std::map<std::string_view, const nav::Fixture*> before;
  for (const nav::Fixture& fixture : transfer.old_content.fixtures) {
    before.emplace(fixture.key, &fixture);
  }
  Fixtures& wanted = transfer.state.fixtures;
  const TableImage untouched = wanted.capture();
  for (const nav::Fixture& fixture : transfer.content.fixtures) {
    const auto old = before.extract(fixture.key);
    carry_fixture(old ? old.mapped() : nullptr, fixture, wanted);
  }
  for (const auto& [key, fixture] : before) {
    if (const Row row = wanted.find(key); row != no_row) {
      wanted.remove(row);
    }
  }
  if (wanted.capture() != untouched) {
    transfer.state.rebuild.is_needed.update(0, 1);
  }
}

}  // namespace throng::sim

/// The transfer of what the files place in the world: spawns, doors and obstacles.

#include <algorithm>
#include <map>

#include "sim/spawn_areas.hpp"
#include "sim/spawners.hpp"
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
    const bool is_pooled =
        spawner != no_spawner && transfer.content.spawners[spawner].pool != no_pool;
    if (is_pooled || (spawner != no_spawner && room[spawner] > 0)) {
      room[spawner] -= is_pooled ? 0 : 1;
      book_respawn(transfer.state.respawns, spawner, booked.due[place]);
    }
  }
  return room;
}

/// How many of those that are here stay, when their number in the whole world goes from `before` to
/// `after`. A zone knows only its own, so it keeps the same share of those, rounded up.
std::size_t survivors_of(const Transfer& transfer, std::size_t here, std::size_t before,
                         std::size_t after) {
  if (!transfer.population.is_zone()) {
    return std::min(here, after);
  }
  return after < before ? (here * after + before - 1) / before : here;
}

void update_brood(const Transfer& transfer, const Spawner& before, const Spawner& after,
                  std::span<const Row> brood) {
  const nav::Mesh& mesh =
      transfer.minds.atlas->mesh(transfer.content.archetypes[raw(after.archetype)].chart);
  const bool has_moved = before.point != after.point || before.area.radius_m != after.area.radius_m;
  const auto area = has_moved ? renew_spawn_area(mesh, after.area) : std::nullopt;
  const std::size_t kept = survivors_of(transfer, brood.size(), before.count, after.count);
  for (const Row row : brood.first(kept)) {
    if (before.squad != after.squad) {
      transfer.population.leave_squad(row);
      transfer.population.squads().join(row, after.squad, after.role);
    } else if (transfer.old_content.library.text(before.role) !=
               transfer.content.library.text(after.role)) {
      transfer.state.duties.role.update(row, after.role);
    }
    if (area) {
      RandomStream random =
          transfer.minds.now.random(transfer.state.entities.id[row], Purpose::spawn);
      transfer.state.minds.home.set(row, pick_place(mesh, *area, random).point);
    }
  }
  for (std::size_t place = kept; place < brood.size(); ++place) {
    transfer.population.remove(brood[place], EventKind::despawned);
  }
}

/// The living come before those that are booked, and the older before the newer.
void settle_pool(const Transfer& transfer, std::uint32_t place,
                 std::span<const std::vector<Row>> broods) {
  const Pool& pool = transfer.content.pools[place];
  std::vector<std::pair<EntityId, Row>> living;
  std::uint32_t old_cap = 0;
  for (const Pool& old : transfer.old_content.pools) {
    old_cap = old.name == pool.name ? old.cap : old_cap;
  }
  bool is_renewed = old_cap < pool.cap;
  for (const std::uint32_t member : pool.members) {
    is_renewed = is_renewed || transfer.content.spawners[member].respawn_s;
    for (const Row row : broods[member]) {
      living.emplace_back(transfer.state.entities.id[row], row);
    }
  }
  std::sort(living.begin(), living.end());
  for (const std::size_t most = survivors_of(transfer, living.size(), old_cap, pool.cap);
       living.size() > most; living.pop_back()) {
    transfer.population.remove(living.back().second, EventKind::despawned);
  }
  std::size_t room = pool.cap - std::min<std::size_t>(living.size(), pool.cap);
  Respawns& respawns = transfer.state.respawns;
  Row kept = 0;
  for (Row booked = 0; booked < respawns.rows(); ++booked) {
    const bool is_own = transfer.content.spawners[respawns.spawner[booked]].pool == place;
    if (!is_own || room > 0) {
      room -= is_own ? 1 : 0;
      respawns.copy_row(kept++, respawns, booked);
    }
  }
  respawns.resize(kept);
  if (transfer.population.is_zone()) {
    // The room may be that of members who are in other zones.
    room = transfer.population.is_home_of(pool) && old_cap < pool.cap
               ? std::min<std::size_t>(room, pool.cap - old_cap)
               : 0;
  }
  for (; is_renewed && room > 0; --room) {
    book_respawn(respawns, pool.members.front(), transfer.minds.now.tick);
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
    const bool adds =
        spawners[spawner].pool == no_pool && transfer.population.is_home_of(spawners[spawner]);
    for (std::size_t made = 0; adds && made < to_add[spawner]; ++made) {
      if (!transfer.population.spawn_from(spawner)) {
        book_respawn(transfer.state.respawns, spawner, transfer.minds.now.tick);
      }
    }
  }
  const std::vector<std::vector<Row>> survivors = broods_of(transfer);
  for (std::uint32_t pool = 0; pool < transfer.content.pools.size(); ++pool) {
    settle_pool(transfer, pool, survivors);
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

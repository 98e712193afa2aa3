#include "sim/settling.hpp"

#include <algorithm>
#include <map>

#include "sim/spawners.hpp"

namespace throng::sim {
namespace {

struct Settler {
  std::uint32_t rank;
  std::uint32_t spawner;
  EntityId id;
};

/// Its place along a Hilbert curve over the bounds.
std::uint32_t rank_of(Vec3 point, const Bounds& bounds) {
  constexpr std::uint32_t side = 1U << 15U;
  const float size_m = std::max({bounds.size().x, bounds.size().z, 1.0F});
  const auto step_of = [&](float metres) {
    return static_cast<std::uint32_t>(std::clamp(metres / size_m, 0.0F, 1.0F) * (side - 1));
  };
  std::uint32_t x = step_of(point.x - bounds.low.x);
  std::uint32_t z = step_of(point.z - bounds.low.z);
  std::uint32_t rank = 0;
  for (std::uint32_t half = side / 2; half > 0; half /= 2) {
    const bool is_east = (x & half) != 0;
    const bool is_north = (z & half) != 0;
    rank = rank * 4 + (is_east ? (is_north ? 2 : 3) : (is_north ? 1 : 0));
    if (!is_north) {
      const std::uint32_t mirror = is_east ? side - 1 : 0;
      x = std::exchange(z, x ^ mirror) ^ mirror;
    }
  }
  return rank;
}

/// Neighbours then share cache lines, and those who are awake together share chunks. A small world
/// that never sleeps would gain nothing, and keeps the order of its file.
bool are_rows_by_place(const Content& content) {
  constexpr std::uint64_t most_in_order = 2048;
  std::uint64_t count = 0;
  for (const Spawner& spawner : content.spawners) {
    count += spawner.count;
  }
  return content.activity || count > most_in_order;
}

/// Those that are born in this zone. A squad is born where its first member is.
std::vector<Settler> list_settlers(const Content& content, Population& population) {
  const bool is_by_place = are_rows_by_place(content);
  std::vector<Settler> settlers;
  std::map<std::string_view, bool> is_squad_here;
  for (std::uint32_t spawner = 0; spawner < content.spawners.size(); ++spawner) {
    const Spawner& source = content.spawners[spawner];
    for (std::uint32_t made = 0; source.pool == no_pool && made < source.count; ++made) {
      const EntityId id = population.take_id();
      const Vec3 place =
          is_by_place || population.is_zone() ? population.birthplace(spawner, id) : Vec3{};
      const bool is_here =
          source.squad.empty()
              ? population.covers(place)
              : is_squad_here.try_emplace(source.squad, population.covers(place)).first->second;
      if (is_here) {
        settlers.push_back(
            {is_by_place ? rank_of(place, content.atlas->mesh({}).bounds()) : 0, spawner, id});
      }
    }
  }
  return settlers;
}

}  // namespace

void add_world_spawns(const Content& content, Population& population) {
  std::vector<Settler> settlers = list_settlers(content, population);
  population.begin_own_ids();
  std::sort(settlers.begin(), settlers.end(), [](const Settler& one, const Settler& other) {
    return std::pair(one.rank, one.id) < std::pair(other.rank, other.id);
  });
  for (const Settler& settler : settlers) {
    population.add_from(settler.spawner, settler.id);
  }
  for (std::uint32_t pool = 0; pool < content.pools.size(); ++pool) {
    const bool is_here = population.is_home_of(content.pools[pool]);
    for (std::uint32_t made = 0; is_here && made < content.pools[pool].cap; ++made) {
      if (const std::uint32_t spawner = pick_from_pool(content, population, pool);
          spawner != no_spawner) {
        population.add_from(spawner);
      }
    }
  }
}

}  // namespace throng::sim

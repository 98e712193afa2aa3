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

/// A small world that never sleeps would gain nothing, and keeps the order of its file.
bool are_rows_by_place(const Content& content) {
  std::uint64_t count = 0;
  for (const Spawner& spawner : content.spawners) {
    count += spawner.count;
  }
  return content.activity || count > most_rows_in_any_order;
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

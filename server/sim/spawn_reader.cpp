#include "sim/spawn_reader.hpp"

#include <fmt/core.h>

#include <set>

#include "content/files.hpp"

namespace throng::sim {
namespace {

using content::Diagnostics;
using content::Fields;
using content::Node;

void read_afterlife(Fields& fields, Spawner& spawner) {
  if (const Node* respawn = fields.optional("respawn")) {
    const bool is_range = respawn->kind == Node::Kind::list && respawn->items.size() == 2;
    const float least_s = content::read_number(is_range ? respawn->items[0] : *respawn, "respawn",
                                               content::any_duration, fields.faults());
    spawner.respawn_s = {
        least_s, is_range
                     ? content::read_number(respawn->items[1], "respawn",
                                            {least_s, content::any_duration.most}, fields.faults())
                     : least_s};
  }
  if (const Node* corpse = fields.optional("corpse")) {
    spawner.corpse_s =
        content::read_number(*corpse, "corpse", content::any_duration, fields.faults());
  }
}

void read_membership(Fields& fields, std::span<const std::string> pools, Spawner& spawner) {
  const Node* pool = fields.optional("pool");
  if (pool != nullptr) {
    spawner.pool = static_cast<std::uint32_t>(
        content::read_choice(*pool, "pool", pools, fields.faults()).value_or(no_pool));
  }
  spawner.weight = fields.number("weight", 1, {1e-6F, 1e9F});
  if (const Node* weight = fields.optional("weight"); weight != nullptr && pool == nullptr) {
    fields.faults().error(weight->at,
                          "a weight is for a spawn in a pool; add 'pool', or remove it");
  }
}

Spawner read_spawner(Fields& fields, const Node& node, const Names& names,
                     std::set<std::string>& keys, mind::LibraryReader& library,
                     Diagnostics& faults) {
  Spawner spawner{node.at};
  if (const Node* archetype = fields.required("archetype")) {
    spawner.archetype = static_cast<ArchetypeId>(
        content::read_choice(*archetype, "archetype", names.archetypes, faults)
            .value_or(raw(ArchetypeId::none)));
  }
  spawner.settings = library.read_settings(spawner.archetype, fields.optional("vars"));
  if (const Node* squad = fields.optional("squad")) {
    spawner.squad = content::read_text(*squad, "squad", faults);
    if (spawner.squad.size() > max_key_bytes) {
      faults.error(squad->at,
                   fmt::format("a squad's name may be at most {} bytes long", max_key_bytes));
    }
  }
  if (const Node* role = fields.optional("role")) {
    spawner.role = library.text(content::read_text(*role, "role", faults));
    if (role->text != "leader" && content::in_lower_case(role->text) == "leader") {
      faults.error(role->at, "the role that leads is 'leader', in lower case");
    }
  }
  spawner.count = static_cast<std::uint32_t>(fields.whole_number("count", 1, 0, max_entities));
  if (const Node* key = fields.optional("key")) {
    spawner.key = content::read_text(*key, "key", faults);
    if (node.find("count") != nullptr) {
      faults.error(key->at,
                   "a key names one entity, so it cannot go with a count; remove one of them");
    } else if (spawner.key.size() > max_key_bytes) {
      faults.error(key->at, fmt::format("a key may be at most {} bytes long", max_key_bytes));
    } else if (!keys.insert(spawner.key).second) {
      faults.error(key->at, fmt::format("another spawn already has the key '{}'", spawner.key));
    }
  }
  if (const Node* at = fields.optional("at")) {
    spawner.at = at->at;
    spawner.point = content::read_point(*at, "at", faults);
  } else if (const Node* radius = node.find("radius")) {
    faults.error(radius->at,
                 "a radius needs a centre; add 'at', or remove it to spawn all over the map");
  }
  spawner.area.radius_m = fields.number("radius", 0, content::any_distance);
  if (const Node* yaw = fields.optional("yaw")) {
    spawner.yaw = content::read_number(*yaw, "yaw", content::any_number, faults);
  }
  read_afterlife(fields, spawner);
  return spawner;
}

void read_pools(std::span<const content::Entry> entries, Content& content, Diagnostics& faults) {
  for (const content::Entry& entry : entries) {
    Fields fields(*entry.body, "a pool", faults);
    content.pools.push_back({entry.name->text, static_cast<std::uint32_t>(fields.whole_number(
                                                   "cap", 1, 0, max_entities))});
  }
  std::vector<std::uint64_t> room(entries.size());
  for (std::uint32_t place = 0; place < content.spawners.size(); ++place) {
    if (const Spawner& spawner = content.spawners[place]; spawner.pool != no_pool) {
      content.pools[spawner.pool].members.push_back(place);
      room[spawner.pool] += spawner.count;
    }
  }
  for (std::size_t pool = 0; pool < entries.size(); ++pool) {
    if (room[pool] < content.pools[pool].cap) {
      faults.warning(
          entries[pool].name->at,
          fmt::format("the counts of this pool's spawns add up to {}, which is less than its cap",
                      room[pool]));
      content.pools[pool].cap = static_cast<std::uint32_t>(room[pool]);
    }
  }
}

}  // namespace

std::vector<std::vector<Vec3>> read_spawns(std::span<const Node* const> spawns,
                                           std::span<const content::Entry> pools,
                                           const Names& names, Content& content,
                                           mind::LibraryReader& library, Diagnostics& faults) {
  std::vector<std::string> pool_names;
  pool_names.reserve(pools.size());
  for (const content::Entry& pool : pools) {
    pool_names.push_back(pool.name->text);
  }
  std::vector<std::vector<Vec3>> routes;
  std::set<std::string> keys;
  std::uint64_t total = 0;
  for (const Node* node : spawns) {
    Fields fields(*node, "a spawn", faults);
    Spawner& spawner =
        content.spawners.emplace_back(read_spawner(fields, *node, names, keys, library, faults));
    read_membership(fields, pool_names, spawner);
    std::vector<Vec3>& route = routes.emplace_back();
    for (const Node& point : content::read_list(fields.optional("route"))) {
      route.push_back(content::read_point(point, "a point of a route", faults));
    }
    if (total <= max_entities && (total += spawner.count) > max_entities) {
      faults.error(
          node->at,
          fmt::format("with this spawn the world passes the limit of {} entities", max_entities));
    }
  }
  read_pools(pools, content, faults);
  return routes;
}

}  // namespace throng::sim

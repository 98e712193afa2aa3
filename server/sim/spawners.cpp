#include "sim/spawners.hpp"

#include "mind/frame.hpp"

namespace throng::sim {

std::uint32_t pick_from_pool(const Content& content, const Population& population,
                             std::uint32_t pool) {
  const std::vector<std::uint32_t>& members = content.pools[pool].members;
  const std::size_t place =
      mind::pick_weighted(population.random(), members.size(), [&](std::size_t each) {
        const Spawner& spawner = content.spawners[members[each]];
        return population.living_from(members[each]) < spawner.count &&
                       population.find(spawner.key) == no_row
                   ? spawner.weight
                   : 0;
      });
  return place < members.size() ? members[place] : no_spawner;
}

void bury(const Content& content, Population& population, Respawns& respawns,
          const combat::Death& death) {
  const mind::Situation& world = population.situation();
  const Row row = death.victim.find(world.entities);
  // A later command of the same tick may have despawned it, or given an actor its health back.
  if (row == no_row || world.entities.hp[row] > 0) {
    return;
  }
  const std::uint32_t spawner = world.spawners[row];
  const Spawner* source = spawner == no_spawner ? nullptr : &content.spawners[spawner];
  const float usual_s = world.combat.profile_of(row).corpse_s;
  population.lay_to_rest(death, source != nullptr ? source->corpse_s.value_or(usual_s) : usual_s);
  if (source != nullptr && source->respawn_s) {
    const auto [least_s, most_s] = *source->respawn_s;
    book_respawn(
        respawns, spawner,
        world.now.after(
            world.now.random(death.victim.id, Purpose::spawn, 1).between(least_s, most_s)));
  }
}

void book_respawn(Respawns& respawns, std::uint32_t spawner, Tick due) {
  Row place = respawns.append_row();
  for (; place > 0 && respawns.due[place - 1] > due; --place) {
    respawns.due.set(place, respawns.due[place - 1]);
    respawns.spawner.set(place, respawns.spawner[place - 1]);
  }
  respawns.due.set(place, due);
  respawns.spawner.set(place, spawner);
}

void respawn_due(const Content& content, Population& population, Respawns& respawns) {
  const Tick now = population.situation().now.tick;
  if (respawns.rows() == 0 || respawns.due[0] > now) {
    return;
  }
  const auto respawn = [&](std::uint32_t booked) {
    const std::uint32_t pool = content.spawners[booked].pool;
    const std::uint32_t spawner =
        pool == no_pool ? booked : pick_from_pool(content, population, pool);
    return spawner != no_spawner && population.spawn_from(spawner);
  };
  Row kept = 0;
  for (Row place = 0; place < respawns.rows(); ++place) {
    const std::uint32_t spawner = respawns.spawner[place];
    // If the game has given its key to another in the meantime, it waits for the key.
    if (respawns.due[place] > now || !respawn(spawner)) {
      respawns.due.update(kept, respawns.due[place]);
      respawns.spawner.update(kept++, spawner);
    }
  }
  respawns.resize(kept);
}

}  // namespace throng::sim

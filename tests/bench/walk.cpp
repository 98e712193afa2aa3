#include "bench/walk.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "nav/baking/map_file.hpp"
#include "nav/mesh/query.hpp"
#include "sim/content.hpp"
#include "support/folders.hpp"

namespace throng::bench {

Town make_town(float size_m) {
  const test::ScratchFolder folder;
  const std::string text = fmt::format(
      "tick_rate: {}\nmap: {{generate: {{kind: town, size: {}}}}}\n"
      "archetypes: {{walker: {{radius: {}, speed: {}, acceleration: {}}}}}\n",
      ticks_per_s, size_m, agent_radius_m, agent_speed_mps, agent_acceleration_mps2);
  Town town{sim::load_world(folder.write("town.yaml", text),
                            {.cache_folder = sim::default_cache_folder()})};
  town.map = nav::decode_map("the town", town.world.package->map);
  return town;
}

Walk make_walk(const Town& town, std::size_t agents, float area_each_m2) {
  const nav::Mesh& mesh = town.world.content->atlas->mesh({});
  const nav::Query query(mesh);
  const nav::Island streets = mesh.largest_island();
  const float width_m = mesh.bounds().size().x;
  const float half_m =
      width_m / 2 * std::sqrt(static_cast<float>(agents) * area_each_m2 / mesh.area_of(streets));
  if (half_m > width_m / 2) {
    throw std::logic_error("the town is too small for this walk");
  }
  const auto draw = [&](const auto& propose) {
    for (;;) {
      const Vec2 point = propose();
      if (std::max(std::abs(point.x), std::abs(point.z)) <= half_m) {
        if (const auto place = query.nearest(at_height(point, 0), {0, 1}, streets)) {
          return *place;
        }
      }
    }
  };
  Walk walk;
  for (std::size_t agent = 0; agent < agents; ++agent) {
    RandomStream random(1, EntityId{agent}, Tick{}, Purpose::test);
    nav::Place last = draw([&] {
      return Vec2{random.between(-half_m, half_m), random.between(-half_m, half_m)};
    });
    walk.starts.push_back(last);
    for (std::size_t goal = 0; goal < Walk::goals_each; ++goal) {
      last = draw([&] {
        const Vec2 direction = random.direction();
        return flat(last.point) + direction * random.between(20, 60);
      });
      walk.goals.push_back(last);
    }
  }
  return walk;
}

}  // namespace throng::bench

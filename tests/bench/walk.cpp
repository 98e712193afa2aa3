#include "bench/walk.hpp"

#include <fmt/core.h>

#include <numeric>
#include <stdexcept>

#include "core/strip_index.hpp"
#include "nav/baking/map_file.hpp"
#include "nav/mesh/query.hpp"
#include "sim/content.hpp"
#include "support/scenario.hpp"

namespace throng::bench {

namespace {

Town load_town(const std::string& map, const nav::Level& level) {
  Town town{test::load_text(
      fmt::format("tick_rate: {}\nmap: {}\narchetypes: {{walker: {{radius: {}, speed: {}, "
                  "acceleration: {}}}}}\n",
                  ticks_per_s, map, agent_radius_m, agent_speed_mps, agent_acceleration_mps2),
      level)};
  town.map = nav::decode_map("the town", town.world.package->map);
  return town;
}

}  // namespace

Town make_town(float size_m) {
  return load_town(fmt::format("{{generate: {{kind: town, size: {}}}}}", size_m), {});
}

Town make_town(const nav::Level& level) {
  return load_town("level.obj", level);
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

std::vector<bool> find_overlaps(std::span<const Vec3> positions) {
  constexpr float too_near_m = 0.8F * 2 * agent_radius_m;
  std::vector<Row> rows(positions.size());
  std::iota(rows.begin(), rows.end(), 0);
  StripIndex index;
  index.build(rows, positions, 2, 1);
  std::vector<bool> overlaps(positions.size());
  for (const Row row : rows) {
    index.for_rows_near(flat(positions[row]), too_near_m, [&](Row other) {
      if (other != row && distance(flat(positions[row]), flat(positions[other])) < too_near_m) {
        overlaps[row] = true;
      }
    });
  }
  return overlaps;
}

}  // namespace throng::bench

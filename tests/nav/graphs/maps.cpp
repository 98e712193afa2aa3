#include "nav/graphs/maps.hpp"

#include "nav/baking/bake.hpp"
#include "nav/mesh/query.hpp"

namespace throng::nav {

RandomStream test_stream(std::uint64_t seed) {
  return {seed, EntityId::none, Tick{}, Purpose::test};
}

Cells random_cells(std::uint64_t seed, int width, int height) {
  RandomStream random = test_stream(seed);
  const float specks = square(random.between(0, 0.6F));
  Cells cells{width, height};
  for (int index = 0; index < width * height; ++index) {
    cells.letters += random.chance(specks) ? '@' : '.';
  }
  for (std::uint32_t walls = random.below(10); walls > 0; --walls) {
    const std::uint32_t along_x = random.below(2);
    const std::uint32_t along_y = along_x == 0 ? 1 : random.below(2);
    auto x = static_cast<int>(random.below(width));
    auto y = static_cast<int>(random.below(height));
    for (std::uint32_t left = random.below(width); left > 0 && x < width && y < height; --left) {
      cells.letters[static_cast<std::size_t>(y) * width + x] = '@';
      x += static_cast<int>(along_x);
      y += static_cast<int>(along_y);
    }
  }
  return cells;
}

std::vector<float> costs_of(const Cells& cells) {
  std::vector<float> costs;
  for (int y = 0; y < cells.height; ++y) {
    for (int x = 0; x < cells.width; ++x) {
      costs.push_back(cells.is_passable(x, y) ? 1 : 0);
    }
  }
  return costs;
}

Mesh mesh_of(const Level& level, float radius_m) {
  return Mesh(bake("level", level, {.radius_m = radius_m}));
}

Level walled_yard(float width_m, float depth_m, std::initializer_list<Footprint> walls) {
  Level level;
  add_floor(level, {{}, width_m, depth_m}, 0);
  for (const Footprint& wall : walls) {
    add_house(level, wall, 0, 3);
  }
  return level;
}

Level deck_over_yard() {
  Level level = walled_yard(40, 40);
  add_floor(level, {{0, 5}, 20, 10}, 4);
  add_ramp(level, {{0, -7}, 4, 14}, 0, 4);
  return level;
}

Place place_on(const Mesh& mesh, Vec3 point) {
  return Query(mesh).nearest(point, placement_reach).value();
}

Place random_place_on(const Mesh& mesh, const std::vector<PolyRef>& ground, RandomStream& random) {
  const PolyRef ref = ground[random.below(static_cast<std::uint32_t>(ground.size()))];
  const Polygon& polygon = mesh.polygon(ref);
  const Vec2 corner = polygon.corners[random.below(polygon.corner_count)];
  const Vec2 point = corner + (polygon.centre() - corner) * random.unit();
  return {at_height(point, mesh.height(ref, point)), ref};
}

bool stays_on_ground(const Mesh& mesh, const std::vector<Vec3>& points) {
  const Query query(mesh);
  const Reach reach{0.04F, mesh.headroom_m() * 0.75F};
  for (std::size_t index = 1; index < points.size(); ++index) {
    const Vec2 from = flat(points[index - 1]);
    const Vec2 leg = flat(points[index]) - from;
    const int steps = 1 + static_cast<int>(length(leg) / 0.05F);
    float y = points[index - 1].y;
    for (int step = 0; step <= steps; ++step) {
      const Vec2 spot = from + leg * (static_cast<float>(step) / static_cast<float>(steps));
      const std::optional<Place> ground = query.nearest(at_height(spot, y), reach);
      if (!ground) {
        return false;
      }
      y = ground->point.y;
    }
    if (std::abs(y - points[index].y) > reach.up_and_down_m) {
      return false;
    }
  }
  return true;
}

}  // namespace throng::nav

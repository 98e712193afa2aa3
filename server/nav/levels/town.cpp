#include "nav/levels/town.hpp"

#include "core/random.hpp"
#include "nav/levels/relief.hpp"
#include "nav/levels/shapes.hpp"

namespace throng::nav {
namespace {

/// Walls begin `sunk_m` below the ground, so that no gap opens under them where it curves.
void add_buildings(Level& level, std::uint64_t seed, float size_m,
                   FunctionRef<float(Vec2)> height_at, float sunk_m) {
  constexpr float lattice_m = 24;
  const auto fits = [&](Vec2 centre, float margin_m) {
    return std::max(std::abs(centre.x), std::abs(centre.z)) + margin_m <= size_m / 2;
  };
  const int reach = static_cast<int>(size_m / 2 / lattice_m) + 1;
  for (int row = -reach; row <= reach; ++row) {
    for (int column = -reach; column <= reach; ++column) {
      RandomStream random(seed, EntityId{static_cast<std::uint32_t>(row)}, Tick{}, Purpose::level,
                          static_cast<std::uint32_t>(column));
      const Vec2 crossing = Vec2{static_cast<float>(column), static_cast<float>(row)} * lattice_m;
      Footprint building{crossing + Vec2{lattice_m / 2, lattice_m / 2}, random.between(8, 18),
                         random.between(8, 18), random.between(-8, 8)};
      const auto beside = [&](float x, float z) { return height_at(building.centre + Vec2{x, z}); };
      building.slope = Vec2{beside(5, 0) - beside(-5, 0), beside(0, 5) - beside(0, -5)} * 0.1F;
      const float floor_y = (beside(5, 0) + beside(-5, 0) + beside(0, 5) + beside(0, -5)) / 4;
      const float eaves_y = floor_y + 9 * length(building.slope) + random.between(4, 9);
      if (random.chance(0.9F) && fits(building.centre, lattice_m / 2)) {
        add_house(level, building, floor_y - sunk_m, eaves_y);
      }
      const float side_m = random.between(1, 2);
      const Footprint crate{crossing, side_m, side_m, random.between(0, 90)};
      if (random.chance(0.5F) && fits(crossing, 4) && crossing != Vec2{}) {
        add_block(level, crate, height_at(crossing) - sunk_m, height_at(crossing) + side_m);
      }
    }
  }
}

}  // namespace

Level make_town(std::uint64_t seed, float size_m) {
  Level level;
  add_floor(level, {{}, size_m, size_m}, 0);
  add_buildings(
      level, seed, size_m, [](Vec2 /*point*/) { return 0.0F; }, 0);
  return level;
}

Level make_hill_town(std::uint64_t seed, float size_m) {
  const auto height_at = [seed](Vec2 point) { return hill_height(seed, point); };
  Level level;
  add_terrain(level, size_m, 6, height_at);
  add_buildings(level, seed, size_m, height_at, 0.3F);
  return level;
}

}  // namespace throng::nav

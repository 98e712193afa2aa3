#include "nav/levels/town.hpp"

#include "core/random.hpp"
#include "nav/levels/shapes.hpp"

namespace throng::nav {

Level make_town(std::uint64_t seed, float size_m) {
  constexpr float lattice_m = 24;
  Level level;
  add_floor(level, {{}, size_m, size_m}, 0);
  const auto fits = [&](Vec2 centre, float margin_m) {
    return std::max(std::abs(centre.x), std::abs(centre.z)) + margin_m <= size_m / 2;
  };
  const int reach = static_cast<int>(size_m / 2 / lattice_m) + 1;
  for (int row = -reach; row <= reach; ++row) {
    for (int column = -reach; column <= reach; ++column) {
      RandomStream random(seed, EntityId{static_cast<std::uint32_t>(row)}, Tick{}, Purpose::level,
                          static_cast<std::uint32_t>(column));
      const Vec2 crossing = Vec2{static_cast<float>(column), static_cast<float>(row)} * lattice_m;
      const Footprint building{crossing + Vec2{lattice_m / 2, lattice_m / 2}, random.between(8, 18),
                               random.between(8, 18), random.between(-8, 8)};
      const float eaves_y = random.between(4, 9);
      if (random.chance(0.9F) && fits(building.centre, lattice_m / 2)) {
        add_house(level, building, 0, eaves_y);
      }
      const float side_m = random.between(1, 2);
      const Footprint crate{crossing, side_m, side_m, random.between(0, 90)};
      if (random.chance(0.5F) && fits(crossing, 4) && crossing != Vec2{}) {
        add_block(level, crate, 0, side_m);
      }
    }
  }
  return level;
}

}  // namespace throng::nav

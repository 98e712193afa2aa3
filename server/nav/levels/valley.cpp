#include "nav/levels/valley.hpp"

#include "core/random.hpp"
#include "nav/levels/relief.hpp"
#include "nav/levels/shapes.hpp"

namespace throng::nav {
namespace {

constexpr Vec2 village_centre{-90, 0};
constexpr Vec2 fort_centre{90, 0};
/// The ground is level this far round each.
constexpr float clearing_m = 56;

float distance_to_clearings(Vec2 point) {
  return std::min(distance(point, village_centre), distance(point, fort_centre)) - clearing_m;
}

float ground_height(std::uint64_t seed, float size_m, Vec2 point) {
  const float sides = size_m / 16 * square(point.z / (size_m / 2));
  return (hill_height(seed, point) + sides) * smooth_step(distance_to_clearings(point) / 60);
}

/// Two rings of houses round a green with a well. The road to the fort stays clear.
void add_village(Level& level, RandomStream& random) {
  add_block(level, {village_centre + Vec2{0, 8}, 2, 2}, 0, 1.2F);
  for (const int houses : {10, 18}) {
    const auto count = static_cast<float>(houses);
    for (int house = 0; house < houses; ++house) {
      const float yaw = 360 * static_cast<float>(house) / count + random.between(-2, 2);
      const Vec2 offset = direction_of(yaw) * (2.5F * count);
      const Footprint footprint{village_centre + offset, random.between(6, 9), random.between(6, 9),
                                yaw};
      if (std::abs(offset.z) > 9 || offset.x < 0) {
        add_house(level, footprint, 0, random.between(3, 5));
      }
    }
  }
}

void add_fort(Level& level) {
  constexpr float half_m = 24;
  constexpr float gate_m = 5;
  constexpr float upper_y = 4;
  constexpr float wall_y = 5.4F;
  const auto at = [](float x, float z) { return fort_centre + Vec2{x, z}; };
  add_floor(level, {at(half_m / 2, 0), half_m, 2 * half_m}, upper_y);
  for (const float side : {-1.0F, 1.0F}) {
    add_block(level, {at(0, side * half_m), 2 * half_m, 0.8F}, 0, wall_y);
    add_ramp(level, {at(-7, side * (half_m - 3)), 6, 14, 90}, 0, upper_y);
    for (const float end : {-1.0F, 1.0F}) {
      const float length_m = half_m - gate_m / 2;
      add_block(level, {at(end * half_m, side * (half_m - length_m / 2)), 0.8F, length_m}, 0,
                wall_y);
      add_house(level, {at(end * (half_m + 2), side * (half_m + 2)), 6, 6}, 0, 9);
      add_block(level, {at(12 + end * 6, side * 9), 1, 1}, 0, upper_y);
    }
  }
}

void add_boulders(Level& level, RandomStream& random, std::uint64_t seed, float size_m) {
  const float reach_m = size_m / 2 - 8;
  for (int left = static_cast<int>(square(size_m) / 1200); left > 0; --left) {
    const Footprint footprint{
        {random.between(-reach_m, reach_m), random.between(-reach_m, reach_m)},
        random.between(1.5F, 4),
        random.between(1.5F, 4),
        random.between(0, 90)};
    if (distance_to_clearings(footprint.centre) > 0) {
      const float y = ground_height(seed, size_m, footprint.centre);
      add_house(level, footprint, y - 1.5F, y + 1);
    }
  }
}

}  // namespace

Level make_valley(std::uint64_t seed, float size_m) {
  RandomStream random(seed, EntityId::none, Tick{}, Purpose::level);
  Level level;
  add_terrain(level, size_m, 4, [&](Vec2 point) { return ground_height(seed, size_m, point); });
  add_village(level, random);
  add_fort(level);
  add_boulders(level, random, seed, size_m);
  return level;
}

}  // namespace throng::nav

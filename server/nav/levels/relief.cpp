#include "nav/levels/relief.hpp"

#include "core/random.hpp"

namespace throng::nav {
namespace {

/// Smooth noise in [0, 1], with features about 1 apart.
float noise(std::uint64_t seed, std::uint32_t layer, Vec2 point) {
  const Vec2 cell{std::floor(point.x), std::floor(point.z)};
  const auto at = [&](int right, int down) {
    const auto column = static_cast<std::uint32_t>(static_cast<int>(cell.x) + right);
    const auto row = static_cast<std::uint32_t>(static_cast<int>(cell.z) + down);
    return RandomStream(seed, EntityId{column}, Tick{row}, Purpose::level, layer).unit();
  };
  const auto blend = [](float from, float to, float share) {
    return from + (to - from) * smooth_step(share);
  };
  const Vec2 within = point - cell;
  return blend(blend(at(0, 0), at(1, 0), within.x), blend(at(0, 1), at(1, 1), within.x), within.z);
}

}  // namespace

float smooth_step(float share) {
  const float clamped = std::clamp(share, 0.0F, 1.0F);
  return clamped * clamped * (3 - 2 * clamped);
}

float hill_height(std::uint64_t seed, Vec2 point) {
  return 14 * noise(seed, 1, point * (1.0F / 90)) + 3 * noise(seed, 2, point * (1.0F / 35));
}

void add_terrain(Level& level, float size_m, float cell_m, FunctionRef<float(Vec2)> height_at) {
  const auto cells = static_cast<std::uint32_t>(size_m / cell_m);
  const auto coordinate = [&](std::uint32_t index) {
    return static_cast<float>(index) * (size_m / static_cast<float>(cells)) - size_m / 2;
  };
  const auto first = static_cast<std::uint32_t>(level.vertices.size());
  for (std::uint32_t row = 0; row <= cells; ++row) {
    for (std::uint32_t column = 0; column <= cells; ++column) {
      const Vec2 point{coordinate(column), coordinate(row)};
      level.vertices.push_back(at_height(point, height_at(point)));
      if (row < cells && column < cells) {
        const std::uint32_t near = first + row * (cells + 1) + column;
        const std::uint32_t far = near + cells + 1;
        level.triangles.push_back({near, far, far + 1});
        level.triangles.push_back({near, far + 1, near + 1});
      }
    }
  }
}

}  // namespace throng::nav

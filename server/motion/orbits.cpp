#include "motion/orbits.hpp"

#include <algorithm>
#include <tuple>

namespace throng::motion {

Ellipse::Ellipse(Vec2 axes) : axes_(axes) {
  constexpr float piece_degrees = 90.0F / pieces;
  for (std::size_t piece = 0; piece < pieces; ++piece) {
    const Vec2 unit = axes.x == axes.z
                          ? Vec2{0, 1}
                          : direction_of(piece_degrees * (static_cast<float>(piece) + 0.5F));
    along_m_[piece + 1] = along_m_[piece] + length(Vec2{unit.z * axes.x, unit.x * axes.z}) *
                                                (piece_degrees / degrees_per_radian);
  }
}

Vec2 Ellipse::point_at(float degrees) const {
  const float turn = std::abs(wrap_degrees(degrees));
  const float far_m = std::min(turn, 180 - turn) / 90 * along_m_.back();
  std::size_t piece = 0;
  while (piece + 1 < pieces && along_m_[piece + 1] < far_m) {
    ++piece;
  }
  const float share = (far_m - along_m_[piece]) / (along_m_[piece + 1] - along_m_[piece]);
  const Vec2 unit = direction_of((static_cast<float>(piece) + share) * (90.0F / pieces));
  return {(wrap_degrees(degrees) < 0 ? -unit.x : unit.x) * axes_.x,
          (turn > 90 ? -unit.z : unit.z) * axes_.z};
}

float Ellipse::degrees_of(Vec2 point) const {
  const float steps =
      yaw_of({std::abs(point.x) / axes_.x, std::abs(point.z) / axes_.z}) * (pieces / 90.0F);
  const std::size_t piece = std::min(static_cast<std::size_t>(std::max(steps, 0.0F)), pieces - 1);
  const float far_m = along_m_[piece] +
                      (along_m_[piece + 1] - along_m_[piece]) * (steps - static_cast<float>(piece));
  const float quarter = 90 * far_m / along_m_.back();
  return (point.z < 0 ? 180 - quarter : quarter) * (point.x < 0 ? -1.0F : 1.0F);
}

void space_orbiters(std::span<Orbiter> orbiters, Kinetics& kinetics) {
  std::sort(orbiters.begin(), orbiters.end(), [](const Orbiter& one, const Orbiter& other) {
    return std::tie(one.ring, one.degrees, one.id) < std::tie(other.ring, other.degrees, other.id);
  });
  while (!orbiters.empty()) {
    std::size_t count = 1;
    while (count < orbiters.size() && orbiters[count].ring == orbiters[0].ring) {
      ++count;
    }
    const auto excess = [&](std::size_t place) {
      return orbiters[place].degrees -
             360.0 * static_cast<double>(place) / static_cast<double>(count);
    };
    double mean = 0;
    for (std::size_t place = 0; place < count; ++place) {
      mean += excess(place) / static_cast<double>(count);
    }
    for (std::size_t place = 0; place < count; ++place) {
      kinetics.orbit_lag.update(orbiters[place].row, static_cast<float>(mean - excess(place)));
    }
    orbiters = orbiters.subspan(count);
  }
}

}  // namespace throng::motion

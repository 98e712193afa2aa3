/// How a world is split into zones, each of which can be a simulation of its own.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/vec.hpp"

namespace throng::sim {

/// A place in `Zoning::zones`.
enum class ZoneId : std::uint16_t { none = 0xFFFF };

constexpr std::size_t max_zones = 1024;
constexpr std::size_t max_zone_name_bytes = 64;

/// A point is in it from each minimum up to just under each maximum.
struct Zone {
  /// Letters, digits, `-` and `_`.
  std::string name = "main";
  Vec2 low{-HUGE_VALF, -HUGE_VALF};
  Vec2 high{HUGE_VALF, HUGE_VALF};

  bool holds(Vec2 point) const {
    return point.x >= low.x && point.x < high.x && point.z >= low.z && point.z < high.z;
  }

  /// Along the axis on which the point is farthest outside it; negative for a point inside.
  float outside_m(Vec2 point) const {
    return std::max(std::max(low.x - point.x, point.x - high.x),
                    std::max(low.z - point.z, point.z - high.z));
  }

  bool operator==(const Zone&) const = default;
};

struct Zoning {
  /// By name. They cover every point once. A world with no `zones` has one.
  std::vector<Zone> zones{1};
  /// What is this near to another zone is mirrored there.
  float mirror_m = 30;
  /// How far past its zone's border an entity must be, to be handed over.
  float margin_m = 2;

  const Zone& operator[](ZoneId zone) const { return zones[static_cast<std::size_t>(zone)]; }
  ZoneId at(Vec2 point) const;
  /// `none` if there is no such zone.
  ZoneId find(std::string_view name) const;
  /// Throws an InputError that lists the zones, if there is no such zone.
  ZoneId require(const std::string& name) const;
};

}  // namespace throng::sim

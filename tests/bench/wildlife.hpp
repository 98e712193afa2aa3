/// A wide flat land with a million animals, and the parties of players who wake some of them.
#pragma once

#include <fmt/core.h>

#include <string>

#include "core/trig.hpp"

namespace throng::bench {

constexpr int world_npcs = 1000000;
constexpr float world_size_m = 12000;
constexpr int parties = 40;
constexpr int party_size = 5;

constexpr std::string_view wildlife = R"yaml(
map: {file: level.obj, cell: 2, tile: 128}
activity: {}
factions: {wolves: {hostile: players}, herds: {hostile: players}}
archetypes:
  rabbit: {brain: roamer}
  deer: {brain: critter, faction: herds}
  wolf: {brain: melee, faction: wolves, vars: {roam_radius: 15}}
spawns:
)yaml";

/// Each party walks round a circle of 20 m, at 4 m/s.
inline Vec2 party_centre(int party) {
  const int line = party / 8;
  return Vec2{static_cast<float>(party % 8) - 3.5F, static_cast<float>(line) - 2} * 1400;
}

inline Vec3 actor_place(int actor, int tick) {
  const float degrees =
      0.573F * static_cast<float>(tick) + 8 * static_cast<float>(actor % party_size);
  return at_height(party_centre(actor / party_size) + direction_of(degrees) * 20, 0);
}

inline std::string spawns_of(double count, const std::string& place) {
  std::string text;
  for (const auto& [name, share] : {std::pair{"rabbit", 0.6}, {"deer", 0.3}, {"wolf", 0.1}}) {
    text += fmt::format("  - {{archetype: {}, count: {:.0f}{}}}\n", name, count * share, place);
  }
  return text;
}

}  // namespace throng::bench

/// A world that loads in a moment, for the tests of the log, the server and the program.
#pragma once

#include <string>

#include "sim/commands.hpp"
#include "support/folders.hpp"

namespace throng::test {

/// Flat, 40 m square, round the origin.
constexpr const char* yard_obj =
    "v -20 0 -20\nv -20 0 20\nv 20 0 20\nv 20 0 -20\nf 1 2 3\nf 1 3 4\n";

/// Roaming rabbits and an idle ox with the key `ox`, at 100 Hz. Returns the world file's path.
inline std::string write_small_world(const ScratchFolder& folder, int rabbits = 20,
                                     const std::string& map = "yard.obj") {
  folder.write("yard.obj", yard_obj);
  return folder.write("world.yaml", "seed: 5\ntick_rate: 100\nmap: {file: " + map + R"(}
factions: {players: {}}
layers: {scent: {reach: 8, half_life: 1e9}}
archetypes:
  rabbit: {brain: roamer, vars: {roam_radius: 8}}
  ox: {hp: 100}
spawns:
  - {archetype: ox, key: ox, at: [15, 0, 15]}
  - {archetype: rabbit, at: [0, 0, 0], radius: 12, count: )" +
                                        std::to_string(rabbits) + "}\n");
}

inline sim::Command place_actor(const std::string& key, Vec3 position) {
  return {sim::SetActor{.actor = {.key = key}, .position = position}};
}

inline sim::Command despawn(const std::string& key) {
  return {sim::Despawn{{.key = key}}};
}

}  // namespace throng::test

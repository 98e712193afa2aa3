/// One NPC with a given task, and a player for it to act on.
#pragma once

#include <fmt/core.h>

#include "support/scenario.hpp"

namespace throng::test {

struct Duel {
  /// What the NPC `n` does once. It starts at the origin, facing +Z.
  std::string task;
  /// Where the actor `p` is.
  Vec3 player;
  /// More keys for its archetype, and for the world.
  std::string keys = "speed: 6";
  std::string world;
  nav::Level level = yard(90, 90);
};

/// When the task ends, the NPC's state becomes `won` or `lost`.
inline Scenario start_duel(const Duel& duel) {
  Scenario scene(fmt::format(R"(
factions: {{wild: {{hostile: [players]}}}}
archetypes:
  npc: {{faction: wild, brain: own, senses: {{sight: 99}}, {}}}
spawns: [{{archetype: npc, key: n, at: [0, 0, 0], yaw: 0}}]
brains:
  own:
    states:
      busy: {{do: {}, transitions: [{{when: done, to: won}}, {{when: failed, to: lost}}]}}
      won: {{}}
      lost: {{}}
{})",
                             duel.keys, duel.task, duel.world),
                 duel.level);
  scene.send({sim::SetActor{.actor = {.key = "p"}, .position = duel.player, .hp = 1000}});
  return scene;
}

/// Where the NPC was after each tick, until its task ended or the time was up.
inline std::vector<Seen> play_duel(Scenario& scene, float limit_s,
                                   const std::function<void()>& each_tick = {}) {
  std::vector<Seen> track;
  scene.run_until(limit_s, [&] {
    track.push_back(scene["n"]);
    if (each_tick) {
      each_tick();
    }
    return track.back().state != "busy";
  });
  return track;
}

inline Bounds bounds_of(const std::vector<Seen>& track) {
  Bounds bounds;
  for (const Seen& seen : track) {
    bounds.include(seen.position);
  }
  return bounds;
}

}  // namespace throng::test

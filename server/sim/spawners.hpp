/// Keeps the world file's spawns and pools filled.
#pragma once

#include "sim/population.hpp"

namespace throng::sim {

/// One of the pool's spawns that has room, by weight; no_spawner if none has.
std::uint32_t pick_from_pool(const Content& content, const Population& population,
                             std::uint32_t pool);

/// Removes the victim, if it is still there, and books its respawn.
void bury(const Content& content, Population& population, Respawns& respawns,
          const combat::Death& death);

void book_respawn(Respawns& respawns, std::uint32_t spawner, Tick due);
void respawn_due(const Content& content, Population& population, Respawns& respawns);

}  // namespace throng::sim

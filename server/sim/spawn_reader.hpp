/// Reads a world's `spawns` and `pools`.
#pragma once

#include <span>

#include "mind/reading/library_reader.hpp"
#include "sim/content.hpp"

namespace throng::sim {

/// Returns each spawn's route.
std::vector<std::vector<Vec3>> read_spawns(std::span<const content::Node* const> spawns,
                                           std::span<const content::Entry> pools,
                                           const Names& names, Content& content,
                                           mind::LibraryReader& library,
                                           content::Diagnostics& faults);

}  // namespace throng::sim

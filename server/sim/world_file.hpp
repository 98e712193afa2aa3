/// Reads a world's documents into content. Only the map, which is slow to get, is left for later.
#pragma once

#include "content/diagnostics.hpp"
#include "sim/content.hpp"
#include "sim/documents.hpp"
#include "sim/map_source.hpp"

namespace throng::sim {

/// Fills all of `content` but its mesh and its spawners' areas. After an error in `faults`, neither
/// that nor the result may be used.
MapSource read_world_file(const Documents& documents, Content& content,
                          content::Diagnostics& faults);

}  // namespace throng::sim

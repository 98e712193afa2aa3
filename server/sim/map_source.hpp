/// The `map` section of a world file, and getting a navmesh from it.
#pragma once

#include <cstdint>
#include <string>

#include "content/fields.hpp"
#include "nav/baking/map.hpp"
#include "sim/load.hpp"

namespace throng::sim {

struct MapSource {
  content::Location at;
  /// Either a file, or a generator's kind.
  std::string file;
  std::string kind;
  std::uint64_t seed = 1;
  float size_m = 0;
  nav::LevelTransform transform;
  nav::BakeSettings settings;
};

/// A lone name is short for `{file: name}`.
MapSource read_map_source(const content::Node& node, content::Diagnostics& faults);

/// Returns `nav::encode_map`'s bytes. `folder` is the world file's. Throws an InputError.
std::string obtain_map(const MapSource& source, const std::string& folder,
                       const LoadOptions& options);

}  // namespace throng::sim

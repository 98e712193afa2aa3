/// The `map` section of a world file, and getting navmeshes from it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "content/fields.hpp"
#include "nav/atlas/features.hpp"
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
  /// The sizes to bake, ascending. Empty for those that the travellers need.
  std::vector<float> radii_m;
};

/// A lone name is short for `{file: name}`.
MapSource read_map_source(const content::Node& node, content::Diagnostics& faults);

/// `folder` is the world file's, and there is at least one traveller. Throws an InputError.
nav::Map obtain_map(const MapSource& source, std::span<const nav::Traveller> travellers,
                    const std::string& folder, const LoadOptions& options);

}  // namespace throng::sim

/// Loads only what it takes to ask one body's paths: no brains run, and no other size is baked.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "nav/atlas/atlas.hpp"
#include "nav/levels/level.hpp"
#include "sim/load.hpp"

namespace throng::sim {

struct ProbeRequest {
  /// A world file if it ends in .yaml, .yml or .json, and otherwise a level or a navmesh.
  std::string path;
  /// For a level.
  nav::LevelTransform transform;
  /// For a world: whose radius, costs and representation to take. Empty for a plain body.
  std::string archetype;
  /// By default that of a plain body; but for a bare grid 0, and for a navmesh its smallest.
  std::optional<float> radius_m;
  std::optional<nav::Representation> on;
  std::optional<float> grid_cell_m;
};

struct Probe {
  std::shared_ptr<const nav::Atlas> atlas;
  nav::Representation on = nav::Representation::navmesh;
  /// The level's own, if it is a grid.
  std::optional<nav::Cells> cells;
  std::vector<std::string> warnings;
  nav::ChartId chart{};
};

/// Throws an InputError.
Probe load_probe(const ProbeRequest& request, const LoadOptions& options);

}  // namespace throng::sim

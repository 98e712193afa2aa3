/// Moving AI `.scen` files: queries on a grid map, each with its published length. After an
/// optional `version` line, a row is: bucket, map, width, height, start x, y, goal x, y, length.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "nav/graphs/lattice.hpp"

namespace throng::nav {

struct ScenarioRow {
  /// The file's y is a cell's z.
  Cell start;
  Cell goal;
  std::int32_t map_width = 0;
  std::int32_t map_height = 0;
  double length = 0;
  std::uint32_t line = 0;
};

/// `name` is the file's, for errors. Throws an InputError at name:line for a bad row. An end may
/// lie on the map's far edge, since files of any-angle lengths name corners rather than cells.
std::vector<ScenarioRow> parse_scenarios(const std::string& name, std::string bytes);

}  // namespace throng::nav

/// A level that is a grid of square cells, each open or blocked.
#pragma once

#include <cstddef>
#include <string>

namespace throng::nav {

constexpr int max_cells_across = 8192;
/// Detour does not link tiles through a gap of under 2 cm, and a corridor's mesh is a part of this.
constexpr float least_cell_m = 0.125F;

/// Cell (x, y) covers the world's x to x + 1 and z = y to y + 1, times `cell_m`, at height 0.
struct Cells {
  int width = 0;
  int height = 0;
  float cell_m = 1;
  /// Moving AI's letter for each cell, row by row.
  std::string letters;

  bool operator==(const Cells&) const = default;

  /// All that lies outside is '@'.
  char at(int x, int y) const {
    return x < 0 || y < 0 || x >= width || y >= height
               ? '@'
               : letters[static_cast<std::size_t>(y) * width + x];
  }

  bool is_swamp(int x, int y) const { return at(x, y) == 'S'; }

  bool is_passable(int x, int y) const {
    const char letter = at(x, y);
    return letter == '.' || letter == 'G' || letter == 'S';
  }
};

}  // namespace throng::nav

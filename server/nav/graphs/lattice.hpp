/// The square lattice of tile graphs, and what a mesh looks like from the centres of its cells.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "nav/mesh/mesh.hpp"

namespace throng::nav {

/// Counted from the world's origin: it covers x to x + 1 and z to z + 1, times the cell size.
struct Cell {
  std::int32_t x = 0;
  std::int32_t z = 0;

  bool operator==(const Cell&) const = default;
};

/// The cells from `low` up to, but without, `end`.
struct CellBox {
  Cell low;
  Cell end;

  bool operator==(const CellBox&) const = default;

  std::int32_t width() const { return end.x - low.x; }
  std::int32_t depth() const { return end.z - low.z; }
  bool empty() const { return width() <= 0 || depth() <= 0; }
  std::size_t count() const { return empty() ? 0 : static_cast<std::size_t>(width()) * depth(); }

  bool contains(Cell cell) const {
    return cell.x >= low.x && cell.x < end.x && cell.z >= low.z && cell.z < end.z;
  }

  /// Row by row.
  std::size_t index_of(Cell cell) const {
    return static_cast<std::size_t>(cell.z - low.z) * width() + (cell.x - low.x);
  }

  CellBox widened(std::int32_t cells) const {
    return {{low.x - cells, low.z - cells}, {end.x + cells, end.z + cells}};
  }

  CellBox within(const CellBox& other) const {
    return {{std::max(low.x, other.low.x), std::max(low.z, other.low.z)},
            {std::min(end.x, other.end.x), std::min(end.z, other.end.z)}};
  }
};

/// The coordinate of the centres of a row or a column.
inline float lattice_centre(std::int32_t cell, float cell_m) {
  return static_cast<float>((cell + 0.5) * cell_m);
}

struct CellSample {
  /// Per metre; 0 if the cell is blocked.
  float cost = 0;
  float y = 0;
};

/// The cells of `box`, row by row. One is open if `ground` lies under its centre, and the lowest
/// floor wins. Of two neighbours that cannot be walked between, the lower or else the later is
/// blocked. A cell's sample does not depend on the box that it is taken in.
std::vector<CellSample> sample_cells(const Mesh& mesh, std::span<const PolyRef> ground,
                                     float cell_m, const CellBox& box);

}  // namespace throng::nav

/// Jump point search (Harabor and Grastien). Of all equal ways it follows only the one that takes
/// its diagonals first, so it need stop only where a wall ends.
#pragma once

#include <cstdint>

#include "nav/graphs/cell_tree.hpp"
#include "nav/graphs/grid.hpp"

namespace throng::nav {

/// Grows `tree` from `from` until `to` is settled, and returns the work. The grid must be uniform
/// and connect the two. From a parent to its child, the way goes diagonally and then straight.
std::uint32_t search_by_jumps(const Grid& grid, Cell from, Cell to, CellTree& tree);

}  // namespace throng::nav

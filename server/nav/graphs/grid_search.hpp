/// Cheapest ways over a grid. A step goes to any of eight neighbours but cuts no corner, and costs
/// its length times the mean cost of its two cells.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "nav/graphs/cell_tree.hpp"
#include "nav/graphs/grid.hpp"
#include "nav/graphs/straight_walk.hpp"
#include "nav/graphs/way.hpp"

namespace throng::nav {

/// Holds scratch space, so each thread has its own. It serves any grid, and is best kept when the
/// grid changes. A way between cells runs from centre to centre, and a blocked end is `off_graph`.
class GridSearch {
 public:
  /// By jump point search if the grid is uniform, and otherwise by A*.
  WayResult find(const Grid& grid, Cell from, Cell to, Way& way);

  /// From `from` itself, by the nearest open cells, to `to` itself. `grid` is sampled from `mesh`.
  WayResult find(const Grid& grid, const Mesh& mesh, const Place& from, const Place& to, Way& way);

  WayResult find_by_a_star(const Grid& grid, Cell from, Cell to, Way& way);

  /// Dijkstra's search from the goal, as far as the starts need. Gives a way and a result for each
  /// start; a way's work is what it added to that of those before it.
  void find_from_each(const Grid& grid, std::span<const Cell> starts, Cell goal,
                      std::span<Way> ways, std::span<WayResult> results);

  /// The nearest open cell, at most two from that of `place`, whose centre is a straight walk from
  /// it. So it is on the same floor, and not behind a wall. `grid` is sampled from `mesh`.
  std::optional<Cell> nearest_open(const Grid& grid, const Mesh& mesh, const Place& place);

 private:
  /// Grows the tree until `slot` is settled, and returns the work. `guide` is the least that a step
  /// can cost, or zero to grow evenly all round.
  std::uint32_t grow_to(const Grid& grid, std::uint32_t slot, const Grid::Toll& guide);

  /// Sets `cells_` to the tree's way from `cell` back to its root.
  void trace(const Grid& grid, Cell cell);

  CellTree tree_;
  /// Each is in a straight or diagonal line with the next, over cells of one cost or in one step.
  std::vector<Cell> cells_;
  StraightWalk walk_;
};

}  // namespace throng::nav

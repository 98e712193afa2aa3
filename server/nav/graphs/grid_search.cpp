#include "nav/graphs/grid_search.hpp"

#include "nav/graphs/jump_search.hpp"
#include "nav/graphs/plane.hpp"

namespace throng::nav {
namespace {

constexpr std::int32_t open_cell_reach = 2;
constexpr std::int32_t open_cell_span = 2 * open_cell_reach + 1;

/// Settling a cell looks at its eight neighbours.
constexpr std::uint32_t work_per_cell = 4;

std::int32_t sign(std::int32_t value) {
  return static_cast<std::int32_t>(value > 0) - static_cast<std::int32_t>(value < 0);
}

Cell heading(Cell from, Cell to) {
  return {sign(to.x - from.x), sign(to.z - from.z)};
}

/// Clears the way, and says what a search would find.
WayResult foresee(const Grid& grid, Cell from, Cell to, Way& way) {
  way.clear();
  way.work = 1;
  if (!grid.is_open(from) || !grid.is_open(to)) {
    return WayResult::off_graph;
  }
  return grid.connects(from, to) ? WayResult::found : WayResult::unreachable;
}

void write_way(const Grid& grid, std::span<const Cell> cells, Way& way) {
  way.points.push_back(grid.centre_of(cells.front()));
  for (std::size_t index = 1; index < cells.size(); ++index) {
    const Cell from = cells[index - 1];
    const Cell to = cells[index];
    const Offset leg{static_cast<double>(to.x - from.x), static_cast<double>(to.z - from.z)};
    way.cost += leg.length() * grid.cell_m() * (double{grid.cost(from)} + grid.cost(to)) / 2;
    if (index + 1 < cells.size() && heading(from, to) != heading(to, cells[index + 1])) {
      way.points.push_back(grid.centre_of(to));
    }
  }
  way.points.push_back(grid.centre_of(cells.back()));
  way.work += static_cast<std::uint32_t>(cells.size() / 2);
}

}  // namespace

WayResult GridSearch::find(const Grid& grid, Cell from, Cell to, Way& way) {
  if (!grid.is_uniform()) {
    return find_by_a_star(grid, from, to, way);
  }
  const WayResult result = foresee(grid, from, to, way);
  if (result == WayResult::found) {
    way.work += search_by_jumps(grid, from, to, tree_);
    trace(grid, to);
    std::reverse(cells_.begin(), cells_.end());
    write_way(grid, cells_, way);
  }
  return result;
}

WayResult GridSearch::find(const Grid& grid, const Mesh& mesh, const Place& from, const Place& to,
                           Way& way) {
  const std::optional<Cell> first = nearest_open(grid, mesh, from);
  const std::optional<Cell> last = nearest_open(grid, mesh, to);
  if (!first || !last) {
    way.clear();
    way.work = open_cell_span * open_cell_span;
    return WayResult::off_graph;
  }
  const WayResult result = find(grid, *first, *last, way);
  if (result == WayResult::found) {
    way.cost += distance(flat(from.point), flat(way.points.front())) * grid.cost(*first);
    way.cost += distance(flat(to.point), flat(way.points.back())) * grid.cost(*last);
    way.points.insert(way.points.begin(), from.point);
    way.points.push_back(to.point);
    const auto is_same_spot = [](Vec3 one, Vec3 other) { return flat(one) == flat(other); };
    way.points.erase(std::unique(way.points.begin(), way.points.end(), is_same_spot),
                     way.points.end());
    way.points.resize(std::max<std::size_t>(way.points.size(), 2));
    way.points.back() = to.point;
  }
  return result;
}

WayResult GridSearch::find_by_a_star(const Grid& grid, Cell from, Cell to, Way& way) {
  const WayResult result = foresee(grid, from, to, way);
  if (result == WayResult::found) {
    tree_.start(grid, grid.slot_of(from));
    way.work += grow_to(grid, grid.slot_of(to), grid.least_toll());
    trace(grid, to);
    std::reverse(cells_.begin(), cells_.end());
    write_way(grid, cells_, way);
  }
  return result;
}

void GridSearch::find_from_each(const Grid& grid, std::span<const Cell> starts, Cell goal,
                                std::span<Way> ways, std::span<WayResult> results) {
  if (grid.is_open(goal)) {
    tree_.start(grid, grid.slot_of(goal));
  }
  for (std::size_t index = 0; index < starts.size(); ++index) {
    results[index] = foresee(grid, starts[index], goal, ways[index]);
    if (results[index] == WayResult::found) {
      ways[index].work += grow_to(grid, grid.slot_of(starts[index]), {});
      trace(grid, starts[index]);
      write_way(grid, cells_, ways[index]);
    }
  }
}

std::optional<Cell> GridSearch::nearest_open(const Grid& grid, const Mesh& mesh,
                                             const Place& place) {
  const Cell own = grid.cell_of(place.point);
  const auto can_walk_to = [&](Cell cell) {
    return grid.is_open(cell) && walk_.cost(mesh, place, {grid.centre_of(cell), PolyRef::none});
  };
  if (can_walk_to(own)) {
    return own;
  }
  std::optional<Cell> best;
  float best_m = HUGE_VALF;
  for (std::int32_t z = own.z - open_cell_reach; z <= own.z + open_cell_reach; ++z) {
    for (std::int32_t x = own.x - open_cell_reach; x <= own.x + open_cell_reach; ++x) {
      const float away_m = distance(flat(place.point), flat(grid.centre_of({x, z})));
      if (away_m < best_m && can_walk_to({x, z})) {
        best = Cell{x, z};
        best_m = away_m;
      }
    }
  }
  return best;
}

std::uint32_t GridSearch::grow_to(const Grid& grid, std::uint32_t slot, const Grid::Toll& guide) {
  const Grid::Kind* kinds = grid.kinds().data();
  const auto stride = static_cast<std::int32_t>(grid.stride());
  const Cell goal = grid.cell_at(slot);
  std::uint32_t settled = 0;
  for (; !tree_.is_settled(slot); ++settled) {
    const std::uint32_t here = tree_.settle_next();
    const Cell cell = grid.cell_at(here);
    const Grid::Toll& own = grid.half_toll(kinds[here]);
    const Grid::Toll paid{tree_.toll(here) + own.straight, tree_.toll(here) + own.diagonal};
    const auto step = [&](std::int32_t x, std::int32_t z, std::uint64_t Grid::Toll::*length) {
      const std::uint32_t next = here + z * stride + x;
      if (kinds[next] == Grid::blocked) {
        return false;
      }
      const std::uint64_t toll = paid.*length + grid.half_toll(kinds[next]).*length;
      if (tree_.improves(next, toll)) {
        tree_.reach(next, here, toll, octile_toll(guide, goal.x - cell.x - x, goal.z - cell.z - z));
      }
      return true;
    };
    const bool before = step(-1, 0, &Grid::Toll::straight);
    const bool after = step(1, 0, &Grid::Toll::straight);
    for (const std::int32_t z : {-1, 1}) {
      if (step(0, z, &Grid::Toll::straight)) {
        if (before) {
          step(-1, z, &Grid::Toll::diagonal);
        }
        if (after) {
          step(1, z, &Grid::Toll::diagonal);
        }
      }
    }
  }
  return settled * work_per_cell;
}

void GridSearch::trace(const Grid& grid, Cell cell) {
  cells_.assign(1, cell);
  for (std::uint32_t slot = grid.slot_of(cell); tree_.parent(slot) != slot;) {
    slot = tree_.parent(slot);
    const Cell child = cells_.back();
    const Cell parent = grid.cell_at(slot);
    const Cell towards = heading(parent, child);
    const std::int32_t diagonals =
        std::min(std::abs(child.x - parent.x), std::abs(child.z - parent.z));
    const Cell bend{parent.x + towards.x * diagonals, parent.z + towards.z * diagonals};
    if (bend != child && bend != parent) {
      cells_.push_back(bend);
    }
    cells_.push_back(parent);
  }
}

}  // namespace throng::nav

#include "nav/atlas/path_finder.hpp"

#include <optional>

#include "nav/graphs/grid_search.hpp"
#include "nav/graphs/visibility_search.hpp"
#include "nav/graphs/waypoint_search.hpp"
#include "nav/paths/mesh_search.hpp"

namespace throng::nav {
namespace {

/// Leaves out a first node that lies behind the start, and a last one beyond the goal, so that one
/// who plans again on the way does not turn back. Within one node's domain, the way is direct.
void trim_ends(std::vector<Vec3>& points) {
  const auto is_between = [](Vec3 point, Vec3 a, Vec3 b) { return dot(a - point, b - point) <= 0; };
  if (points.size() == 3 || (points.size() > 3 && is_between(points[0], points[1], points[2]))) {
    points.erase(points.begin() + 1);
  }
  if (const std::size_t last = points.size() - 1;
      last >= 2 && is_between(points[last], points[last - 1], points[last - 2])) {
    points.erase(points.end() - 2);
  }
}

/// A way need not pass the centres of the cells that it starts and ends in.
void trim_ends(const Grid& grid, std::vector<Vec3>& points) {
  if (points.size() > 2 && grid.cell_of(points[0]) == grid.cell_of(points[1])) {
    points.erase(points.begin() + 1);
  }
  if (points.size() > 2 && grid.cell_of(points.back()) == grid.cell_of(points[points.size() - 2])) {
    points.erase(points.end() - 2);
  }
}

}  // namespace

struct PathFinder::Searches {
  /// What a search has learnt of one mesh.
  struct Corners {
    std::weak_ptr<const Mesh> mesh;
    std::unique_ptr<VisibilitySearch> search;
  };

  VisibilitySearch& visibility() {
    std::erase_if(corners, [](const Corners& known) { return known.mesh.expired(); });
    for (const Corners& known : corners) {
      if (known.mesh.lock() == chart->mesh) {
        return *known.search;
      }
    }
    corners.push_back({chart->mesh, std::make_unique<VisibilitySearch>(*chart->mesh)});
    return *corners.back().search;
  }

  /// Jumps are quicker one by one, so only a grid with costs is searched for all at once.
  void share_grid_search() {
    const Grid& tiles = *chart->grid;
    const Cell nowhere = tiles.box().end;
    const auto cell_of = [&](const Place& place) {
      return grid.nearest_open(tiles, *chart->mesh, place).value_or(nowhere);
    };
    cells.clear();
    std::transform(starts.begin(), starts.end(), std::back_inserter(cells), cell_of);
    ways.resize(std::max(ways.size(), starts.size()));
    results.resize(starts.size());
    grid.find_from_each(tiles, cells, cell_of(goal), std::span(ways).first(starts.size()), results);
  }

  WayResult find_way(std::size_t index) {
    const Place& start = starts[index];
    if (on == Representation::visibility) {
      return visibility().find(start, goal, way);
    }
    if (on == Representation::waypoints) {
      const WayResult result = waypoints.find(*chart->waypoints, start, goal, way);
      if (result == WayResult::found) {
        trim_ends(way.points);
      }
      return result;
    }
    if (!results.empty()) {
      way = ways[index];
      way.points.insert(way.points.begin(), start.point);
      way.points.push_back(goal.point);
    }
    const WayResult result =
        results.empty() ? grid.find(*chart->grid, *chart->mesh, start, goal, way) : results[index];
    trim_ends(*chart->grid, way.points);
    return result;
  }

  const Chart* chart = nullptr;
  Representation on = Representation::navmesh;
  Place goal;
  std::span<const Place> starts;
  std::uint32_t work = 0;

  MeshSearch mesh;
  GridSearch grid;
  WaypointSearch waypoints;
  std::vector<Corners> corners;
  Way way;
  std::vector<Cell> cells;
  std::vector<Way> ways;
  std::vector<WayResult> results;
};

PathFinder::PathFinder() : searches_(std::make_unique<Searches>()) {}
PathFinder::PathFinder(PathFinder&&) noexcept = default;
PathFinder::~PathFinder() = default;

void PathFinder::aim_at(const Chart& chart, Representation on, const Place& goal,
                        std::span<const Place> starts) {
  Searches& all = *searches_;
  all.chart = &chart;
  all.on = on;
  all.goal = goal;
  all.starts = starts;
  all.work = 0;
  all.results.clear();
  if (on == Representation::navmesh) {
    all.mesh.aim_at(*chart.hierarchy, goal, starts);
  } else if (on == Representation::grid && starts.size() > 1 && !chart.grid->is_uniform()) {
    all.share_grid_search();
  }
}

WayResult PathFinder::find(std::size_t index, Path& path) {
  Searches& all = *searches_;
  if (all.on == Representation::navmesh) {
    const bool found = all.mesh.find(all.starts[index], path);
    all.work = all.mesh.work();
    return found ? WayResult::found : WayResult::unreachable;
  }
  const WayResult result = all.find_way(index);
  all.work += all.way.work + 1;
  path.take_turns(all.way.points);
  return result;
}

std::uint32_t PathFinder::work() const {
  return searches_->work;
}

}  // namespace throng::nav

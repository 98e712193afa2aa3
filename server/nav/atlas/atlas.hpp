/// All that a world knows of its ground at one time: a chart for each kind of body, and what can be
/// seen from where. It never changes, so threads and worlds share it. A change makes another, which
/// depends on the set of obstacles alone and not on the changes that led to it.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "nav/atlas/line_of_sight.hpp"
#include "nav/atlas/representation.hpp"
#include "nav/mesh/mesh.hpp"

namespace throng::nav {

class Grid;
class Hierarchy;
class WaypointGraph;
struct Waypoints;

/// A mesh, and the graphs that are derived from it.
struct Chart {
  std::shared_ptr<const Mesh> mesh;
  std::shared_ptr<const Hierarchy> hierarchy;
  /// Null unless somebody walks on them.
  std::shared_ptr<const Grid> grid;
  std::shared_ptr<const WaypointGraph> waypoints;
};

struct ChartSpec {
  std::shared_ptr<const Ground> ground;
  MeshRules rules;
  /// 0 for no grid.
  float grid_cell_m = 0;
  /// Null for none.
  std::shared_ptr<const Waypoints> waypoints;
};

/// What is in the way. Shut doors block sight too.
struct Obstacles {
  std::vector<Solid> doors;
  std::vector<Solid> others;

  bool operator==(const Obstacles&) const = default;
};

/// For each change that made the mesh, a box round the baked polygons that it may have cut anew.
std::vector<Bounds> recut_parts(const Mesh& mesh);

class Atlas {
 public:
  /// `threads` may be 0 for one per core. Throws an InputError for a grid that is too large.
  Atlas(std::span<const ChartSpec> specs, const LineOfSight& sight, const Obstacles& obstacles,
        unsigned threads);

  /// Rebuilds what these obstacles, in place of its own, touch, and shares the rest.
  Atlas(const Atlas& before, const Obstacles& obstacles);

  std::size_t chart_count() const { return charts_.size(); }
  const Chart& chart(ChartId id) const { return charts_[raw(id)]; }
  const Mesh& mesh(ChartId id) const { return *chart(id).mesh; }
  const LineOfSight& sight() const { return sight_; }

 private:
  std::vector<Chart> charts_;
  /// By chart.
  std::vector<std::shared_ptr<const Waypoints>> waypoints_;
  LineOfSight sight_;
};

}  // namespace throng::nav

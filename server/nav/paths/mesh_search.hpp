/// Paths on the navmesh, of any length: a straight line if that is open, else polygon by polygon if
/// the ends are near, else cluster by cluster. No answer depends on an earlier `aim_at`.
#pragma once

#include <cstdint>
#include <span>

#include "nav/paths/estimate.hpp"
#include "nav/paths/gate_search.hpp"
#include "nav/paths/hierarchy.hpp"
#include "nav/paths/path.hpp"
#include "nav/paths/straightener.hpp"
#include "nav/paths/wavefront.hpp"

namespace throng::nav {

/// Holds only scratch space, so each worker has its own.
class MeshSearch {
 public:
  /// Begins a search that all of `starts` share. `hierarchy` must outlive it.
  void aim_at(const Hierarchy& hierarchy, const Place& goal, std::span<const Place> starts);

  /// For one of the starts. False if it has no way to the goal.
  bool find(const Place& start, Path& path);

  bool find(const Hierarchy& hierarchy, const Place& start, const Place& goal, Path& path) {
    aim_at(hierarchy, goal, {&start, 1});
    return find(start, path);
  }

  /// Since `aim_at`: in steps that take about as long as those of a `Way`.
  std::uint32_t work() const;

 private:
  bool go_straight(const Place& start, Corridor& corridor);
  bool search_polygons(const Place& start, std::uint32_t limit, Corridor& corridor);
  bool search_gates(const Place& start, Corridor& corridor);

  const Hierarchy* hierarchy_ = nullptr;
  Place goal_;
  bool is_shared_ = false;
  bool has_wave_ = false;
  bool has_gates_ = false;
  std::uint32_t work_ = 0;
  Estimate estimate_;
  Estimate own_estimate_;
  Wavefront wave_;
  GateSearch gates_;
  Straightener straightener_;
};

}  // namespace throng::nav

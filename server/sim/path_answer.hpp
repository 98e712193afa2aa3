/// The way between two points, for someone outside the simulation who asks.
#pragma once

#include <optional>
#include <string_view>

#include "nav/atlas/path_finder.hpp"
#include "sim/probe.hpp"

namespace throng::sim {

struct PathAnswer {
  /// complete, partial, unreachable or off_mesh
  std::string_view status;
  /// Empty unless it is complete or partial.
  nav::Path path;
  /// Whether heads at the two ends can see each other. Absent if either is off the mesh.
  std::optional<bool> sight;
};

class PathAnswerer {
 public:
  /// With `allows_partial`, a goal that is out of reach gets the way to the nearest ground that is
  /// not.
  PathAnswerer(const Probe& probe, bool allows_partial, nav::PathFinder& finder)
      : probe_(probe),
        chart_(probe.atlas->chart(probe.chart)),
        allows_partial_(allows_partial),
        finder_(finder) {}

  PathAnswer answer(Vec3 from, Vec3 to);

 private:
  std::optional<nav::Place> locate(Vec3 point) const;
  nav::Place centre_in_cell(const nav::Place& place) const;
  bool walk_between_turns(nav::Path& path);

  const Probe& probe_;
  const nav::Chart& chart_;
  bool allows_partial_;
  nav::PathFinder& finder_;
};

}  // namespace throng::sim

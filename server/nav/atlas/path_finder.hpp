/// One way to ask for a path, whichever representation answers.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "nav/atlas/atlas.hpp"
#include "nav/atlas/representation.hpp"
#include "nav/graphs/way.hpp"
#include "nav/paths/path.hpp"

namespace throng::nav {

/// Holds scratch space, so each worker has its own. No answer depends on an earlier `aim_at`.
class PathFinder {
 public:
  PathFinder();
  PathFinder(PathFinder&&) noexcept;
  ~PathFinder();

  /// Begins a search that all of `starts` share, where that saves work. The chart must have the
  /// representation, and like `starts` must outlive the search.
  void aim_at(const Chart& chart, Representation on, const Place& goal,
              std::span<const Place> starts);

  /// For `starts[index]`. Only the navmesh takes links, and only it gives a corridor.
  WayResult find(std::size_t index, Path& path);

  WayResult find(const Chart& chart, Representation on, const Place& start, const Place& goal,
                 Path& path) {
    aim_at(chart, on, goal, {&start, 1});
    return find(0, path);
  }

  /// Since `aim_at`: in steps of 50 to 100 ns, counted and never timed.
  std::uint32_t work() const;

 private:
  struct Searches;
  std::unique_ptr<Searches> searches_;
};

}  // namespace throng::nav

/// The heuristic of every search. Searches run from the goal, so it is of the way from the start.
#pragma once

#include <vector>

#include "nav/mesh/mesh.hpp"

namespace throng::nav {

class Estimate {
 public:
  /// `starts` holds every start. Until this is called, every estimate is 0.
  void reset(const Mesh& mesh, const Bounds& starts);

  /// No way from any start to `point` costs less.
  float to(Vec2 point) const {
    float cost = per_m_ * distance(nearest_in(starts_, point), point);
    if (cost > least_by_shortcut_) {
      cost = std::min(cost, by_shortcut(point));
    }
    return cost;
  }

 private:
  float by_shortcut(Vec2 point) const;

  Bounds starts_{{}, {}};
  float per_m_ = 0;
  /// The least that it costs to get to any teleport and take it.
  float least_by_shortcut_ = HUGE_VALF;
  std::vector<Vec2> landings_;
};

}  // namespace throng::nav

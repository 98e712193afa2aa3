/// From a map and a world's features to the charts that its bodies need.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "nav/atlas/atlas.hpp"
#include "nav/atlas/features.hpp"

namespace throng::nav {

struct Charted {
  std::shared_ptr<const Atlas> atlas;
  /// By traveller.
  std::vector<ChartId> charts;
};

/// Each traveller takes the smallest of the map's meshes that it fits, or else the largest. There
/// must be at least one. What is probably a mistake is a warning in `faults`, and after an error
/// there the result may not be used. `map_at` is where the map was named.
Charted make_charts(const Map& map, const content::Location& map_at, const Features& features,
                    std::span<const Traveller> travellers, unsigned threads,
                    content::Diagnostics& faults);

}  // namespace throng::nav

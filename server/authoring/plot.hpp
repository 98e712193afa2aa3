/// Draws where entities went, as a sheet of panels in SVG.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/vec.hpp"

namespace throng::authoring {

struct Pose {
  Vec3 position;
  float yaw = 0;
};

struct Panel {
  std::string title;
  /// From above, +X is to the right and +Z down. From the side, +X is to the right and +Y up.
  bool is_from_side = false;
  /// One for each entity. None is empty.
  std::vector<std::vector<Pose>> tracks;
};

/// A track begins at a ring and ends at a dot, and whiskers along it show the way that it faced.
std::string draw_tracks(std::span<const Panel> panels);

}  // namespace throng::authoring

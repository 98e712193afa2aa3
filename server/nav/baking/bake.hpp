/// From a level's triangles to a tiled navmesh, by Recast.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "nav/baking/map.hpp"
#include "nav/levels/level.hpp"

namespace throng::nav {

/// Raised by every change to what a bake gives, so that cached bakes are not used.
constexpr std::uint32_t bake_version = 2;

/// A bake found no ground for a body of that size. A smaller one may still fit.
class NothingWalkable : public InputError {
 public:
  using InputError::InputError;
};

struct BakeOptions {
  /// 0 means one per core. It never changes the result.
  unsigned threads = 0;
  /// Called after each tile, from any thread but never from two at once.
  std::function<void(std::size_t tiles_done, std::size_t tiles)> on_progress;
};

/// `name` is the level's, for errors. Throws an InputError for settings that are out of range, a
/// level that is too large for them, or one with nothing walkable, and says what to change. The map
/// has one mesh. Its origin and its tiles' size do not depend on the radius.
Map bake(const std::string& name, Level level, const BakeSettings& settings,
         const BakeOptions& options = {});

/// Like `bake`, with a mesh for each distinct radius, of which there must be at least one. The
/// map's settings have the least.
Map bake_sizes(const std::string& name, Level level, BakeSettings settings,
               std::vector<float> radii_m, const BakeOptions& options = {});

/// What a bake for a body of this radius really erodes by. Bodies with the same result, and a body
/// of just that radius, get the same polygons.
float mesh_radius(const Level& level, const BakeSettings& settings, float body_radius_m);

}  // namespace throng::nav

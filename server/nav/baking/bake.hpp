/// From a level's triangles to a tiled navmesh, by Recast.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include "nav/baking/map.hpp"
#include "nav/levels/level.hpp"

namespace throng::nav {

/// Raised by every change to what a bake gives, so that cached bakes are not used.
constexpr std::uint32_t bake_version = 1;

struct BakeOptions {
  /// 0 means one per core. It never changes the result.
  unsigned threads = 0;
  /// Called after each tile, from any thread but never from two at once.
  std::function<void(std::size_t tiles_done, std::size_t tiles)> on_progress;
};

/// `name` is the level's, for errors. Throws an InputError for settings that are out of range, a
/// level that is too large for them, or one with nothing walkable, and says what to change.
Map bake(const std::string& name, Level level, const BakeSettings& settings,
         const BakeOptions& options = {});

}  // namespace throng::nav

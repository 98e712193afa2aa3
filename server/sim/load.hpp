/// From a world file, or from a log's package, to content that is ready to run. Each function
/// throws an InputError that lists every fault found, one a line, at file:line:column.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/vec.hpp"
#include "sim/package.hpp"

namespace throng::content {
struct Node;
}

namespace throng::sim {

struct Content;

struct LoadOptions {
  /// For baking. 0 means one per core.
  unsigned threads = 0;
  /// Where baked levels are kept, by the hash of what they were baked from. Empty keeps none.
  std::string cache_folder;
  /// Called as a bake proceeds, from any thread but never from two at once.
  std::function<void(std::size_t tiles_done, std::size_t tiles)> on_progress;
  /// Called with the path of each of the world's files, before it is opened.
  std::function<void(const std::string& path)> on_open;
};

/// What a user would want to know of loaded content.
struct ContentSummary {
  std::uint64_t seed = 0;
  std::uint32_t tick_rate = 0;
  std::size_t archetypes = 0;
  std::size_t brains = 0;
  std::size_t factions = 0;
  /// Entities that the world starts with.
  std::size_t spawned = 0;
  std::size_t polygons = 0;
  Bounds bounds;
  /// What is allowed but probably a mistake, each with its place.
  std::vector<std::string> warnings;
};

struct LoadedWorld {
  std::shared_ptr<const Package> package;
  std::shared_ptr<const Content> content;
  ContentSummary summary;
  /// The files that it was read from: the world file, its includes and its map.
  std::vector<std::string> paths;
  /// Those of the package's files that it uses, but for the stock brains.
  std::vector<std::string> names;
};

/// Reads the world file at `path` and all that it names. A level is baked, or found in the cache.
LoadedWorld load_world(const std::string& path, const LoadOptions& options);

/// Loads `world`, which is a part of the file at `path`, so that faults are placed in that file.
/// `text` is a document that says the same, for the package to keep.
LoadedWorld load_world_in_place(const std::string& path, const content::Node& world,
                                std::string text, const LoadOptions& options);

/// The brains of a world, or of a file of trees. It reads no map, so the content has no atlas and
/// cannot be run.
LoadedWorld load_brains(const std::string& path);

/// The embedded demo.
LoadedWorld load_demo(const LoadOptions& options);

/// Opens no file.
LoadedWorld load_package(Package package);

/// $THRONG_CACHE, or `throng` in the user's cache folder; empty if there is neither.
std::string default_cache_folder();

}  // namespace throng::sim

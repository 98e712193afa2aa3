#include "scenario/worlds.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "core/error.hpp"
#include "scenario/flow_text.hpp"
#include "sim/simulation.hpp"

namespace throng::scenario {

World::World(sim::LoadedWorld world)
    : loaded(std::move(world)),
      start(sim::Simulation(loaded.content, {}).report().worlds.front().view) {}

std::shared_ptr<const World> Worlds::obtain(const content::Node& node) {
  const std::string& file = *node.at.file;
  const bool is_path = !node.text.empty();
  const std::string name = is_path
                               ? (std::filesystem::path(file).parent_path() / node.text).string()
                               : node.at.to_string();
  const auto [entry, is_new] = worlds_.try_emplace(name);
  if (is_new) {
    World world{is_path ? load_file(name, node.at)
                        : sim::load_world_in_place(file, node, to_document(node), options_)};
    const sim::LoadedWorld& loaded = world.loaded;

    paths_.insert(paths_.end(), loaded.paths.begin(), loaded.paths.end());
    warnings_.insert(warnings_.end(), loaded.summary.warnings.begin(),
                     loaded.summary.warnings.end());
    entry->second = std::make_shared<const World>(std::move(world));
  }
  return entry->second;
}

std::shared_ptr<const Excerpt> Worlds::obtain_excerpt(const content::Node& node) {
  const std::string path = std::filesystem::path(*node.at.file).parent_path() / node.text;
  std::shared_ptr<const Excerpt>& excerpt = excerpts_[path];
  if (node.text.empty()) {
    throw InputError(node.at.to_string() + ": 'from' must be the path of a log");
  }
  if (!excerpt) {
    paths_.push_back(path);
    excerpt = std::make_shared<const Excerpt>(read_excerpt(path, node.at));
  }
  return excerpt;
}

sim::LoadedWorld Worlds::load_file(const std::string& path, const content::Location& named_at) {
  if (std::error_code error; !std::filesystem::is_regular_file(path, error)) {
    throw InputError(fmt::format("{}: there is no file '{}'; a path starts at this file's folder",
                                 named_at.to_string(), path));
  }
  // A load that fails does not say what it read.
  paths_.push_back(path);
  return sim::load_world(path, options_);
}

}  // namespace throng::scenario

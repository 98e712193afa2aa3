/// The worlds that scenarios name or hold. Each is loaded once, however many use it.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "content/node.hpp"
#include "scenario/excerpt.hpp"
#include "sim/load.hpp"
#include "sim/view.hpp"

namespace throng::scenario {

struct World {
  sim::LoadedWorld loaded;
  /// At tick 0.
  std::shared_ptr<const sim::View> start;

  explicit World(sim::LoadedWorld world);
};

class Worlds {
 public:
  explicit Worlds(sim::LoadOptions options) : options_(std::move(options)) {}

  /// `node` is a path from its file's folder, or a whole world. The first call for a faulty world
  /// throws an InputError, and later ones give null, so that its faults are listed once.
  std::shared_ptr<const World> obtain(const content::Node& node);

  /// The same for a log. Every call for a faulty one throws.
  std::shared_ptr<const Excerpt> obtain_excerpt(const content::Node& node);

  /// The files that were read.
  const std::vector<std::string>& paths() const { return paths_; }
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  sim::LoadedWorld load_file(const std::string& path, const content::Location& named_at);

  sim::LoadOptions options_;
  /// By path, or by the place where it is written.
  std::map<std::string, std::shared_ptr<const World>> worlds_;
  std::map<std::string, std::shared_ptr<const Excerpt>> excerpts_;
  std::vector<std::string> paths_;
  std::vector<std::string> warnings_;
};

}  // namespace throng::scenario

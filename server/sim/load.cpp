#include "sim/load.hpp"

#include <cstdlib>
#include <filesystem>

#include "content/embedded.hpp"
#include "content/files.hpp"
#include "core/error.hpp"
#include "nav/baking/map_file.hpp"
#include "sim/spawn_areas.hpp"
#include "sim/world_file.hpp"

namespace throng::sim {
namespace {

constexpr std::size_t max_world_file_bytes = std::size_t{64} << 20U;

ContentSummary summarise(const Content& content, const content::Diagnostics& faults) {
  ContentSummary summary{content.seed, content.tick_rate, content.archetypes.size(),
                         content.library.brains.size(), content.factions.names.size()};
  for (const Spawner& spawner : content.spawners) {
    summary.spawned += spawner.count;
  }
  summary.polygons = content.mesh->polygon_count();
  summary.bounds = content.mesh->bounds();
  summary.warnings = faults.warnings();
  return summary;
}

/// Completes `package` from `source` and by baking, where those are given, and compiles it.
LoadedWorld load(Package package, const std::string& folder, const TextSource& source,
                 const LoadOptions* options) {
  std::vector<std::string> paths;
  const Documents documents = read_documents(package.main, folder, [&](const std::string& name) {
    if (!package.files.contains(name)) {
      package.files.emplace(name, source(name));
      paths.push_back(std::filesystem::path(folder) / name);
    }
    return package.files.at(name);
  });
  auto content = std::make_shared<Content>();
  content::Diagnostics faults;
  const MapSource map = read_world_file(documents, *content, faults);
  faults.throw_if_errors();
  if (options != nullptr) {
    package.map = obtain_map(map, folder, *options);
    if (!map.file.empty()) {
      paths.push_back(std::filesystem::path(folder) / map.file);
    }
  }
  content->mesh =
      std::make_shared<const nav::Mesh>(nav::decode_map("the world's map", package.map));
  place_spawners(*content, faults);
  faults.throw_if_errors();
  return {std::move(package), content, summarise(*content, faults), std::move(paths)};
}

Package new_package(const std::string& main) {
  return {main,
          {{std::string(stock_brains_name),
            std::string(content::embedded_file("stock/brains.yaml").value())}}};
}

}  // namespace

LoadedWorld load_world(const std::string& path, const LoadOptions& options) {
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  const auto from_disk = [&](const std::string& name) {
    return content::decode_text(content::read_file(folder / name, max_world_file_bytes));
  };
  return load(new_package(std::filesystem::path(path).filename()), folder, from_disk, &options);
}

LoadedWorld load_demo(const LoadOptions& options) {
  const auto embedded = [](const std::string& name) {
    return std::string(content::embedded_file("demo/" + name).value());
  };
  return load(new_package("world.yaml"), "demo", embedded, &options);
}

LoadedWorld load_package(Package package) {
  const auto missing = [](const std::string& name) -> std::string {
    throw InputError("the log lacks the file '" + name + "', so it is damaged");
  };
  return load(std::move(package), "", missing, nullptr);
}

std::string default_cache_folder() {
  if (const char* chosen = std::getenv("THRONG_CACHE")) {
    return chosen;
  }
  if (const char* caches = std::getenv("XDG_CACHE_HOME"); caches != nullptr && *caches != '\0') {
    return std::string(caches) + "/throng";
  }
  const char* home = std::getenv("HOME");
  return home != nullptr && *home != '\0' ? std::string(home) + "/.cache/throng" : "";
}

}  // namespace throng::sim

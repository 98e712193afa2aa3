#include "sim/load.hpp"

#include <cstdlib>
#include <filesystem>

#include "content/embedded.hpp"

#include "core/error.hpp"
#include "core/hash.hpp"
#include "nav/atlas/charting.hpp"
#include "nav/baking/map_file.hpp"
#include "sim/spawn_areas.hpp"
#include "sim/world_file.hpp"

namespace throng::sim {
namespace {

ContentSummary summarise(const Content& content, const content::Diagnostics& faults) {
  ContentSummary summary{content.seed, content.tick_rate, content.names->archetypes.size(),
                         content.library.brains.size(), content.factions.names.size()};
  for (const Spawner& spawner : content.spawners) {
    summary.spawned += spawner.pool == no_pool ? spawner.count : 0;
  }
  for (const Pool& pool : content.pools) {
    summary.spawned += pool.cap;
  }
  if (content.atlas) {
    summary.polygons = content.atlas->mesh({}).polygon_count();
    summary.bounds = content.atlas->mesh({}).bounds();
  }
  summary.warnings = faults.warnings();
  return summary;
}

/// Completes `package` from `source` and by baking, where those are given, and compiles it.
LoadedWorld load(Package package, const std::string& folder, const ByteSource& source,
                 const LoadOptions* options, const content::Node* main = nullptr) {
  LoadedWorld world;
  const auto note_path = [&](const std::string& name) {
    world.paths.push_back(std::filesystem::path(folder) / name);
    if (options != nullptr && options->on_open) {
      options->on_open(world.paths.back());
    }
  };
  // The documents go on reading through this, for the files that brains name.
  const ByteSource read = [&](const std::string& name) {
    if (!package.files.contains(name)) {
      note_path(name);
      package.files.emplace(name, source(name));
    }
    if (name != stock_brains_name) {
      world.names.push_back(name);
    }
    return package.files.at(name);
  };
  Documents documents = read_documents(package.main, folder, read);
  if (main != nullptr) {
    documents.own.front() = *main;
  }
  auto content = std::make_shared<Content>();
  content::Diagnostics faults;
  Navigation navigation = read_world_file(documents, *content, faults);
  faults.throw_if_errors();
  if (is_tree_file(package.main)) {
    throw InputError(package.main +
                     ": a file of trees is no world; name it as a brain's 'tree' in one");
  }

  if (options != nullptr && !navigation.map.file.empty()) {
    note_path(navigation.map.file);
  }
  const nav::Map map = options != nullptr
                           ? obtain_map(navigation.map, navigation.travellers, folder, *options)
                           : nav::decode_map("the world's map", package.map);
  if (options != nullptr) {
    package.map = nav::encode_map(map);
  }
  content->ground_key = combine(content->ground_key, hash_bytes(package.map));
  const nav::Charted charted =
      nav::make_charts(map, navigation.map.at, navigation.features, navigation.travellers,
                       options != nullptr ? options->threads : 0, faults);
  faults.throw_if_errors();
  content->atlas = charted.atlas;
  for (std::size_t index = 0; index < content->archetypes.size(); ++index) {
    content->archetypes[index].chart = charted.charts[index];
  }
  content->playbook.chart = charted.charts.back();
  content->terrain =
      std::make_shared<const nav::Terrain>(content->atlas->mesh(content->playbook.chart),
                                           content->atlas->sight(), content->playbook.cell_m);
  content->playbook.check_points(*content->terrain, faults);
  place_spawners(*content, faults);
  faults.throw_if_errors();
  world.package = content->package = std::make_shared<const Package>(std::move(package));
  world.summary = summarise(*content, faults);
  world.content = content;
  return world;
}

Package new_package(const std::string& main) {
  return {main,
          {{std::string(stock_brains_name),
            std::string(content::embedded_file("stock/brains.yaml").value())}}};
}

}  // namespace

LoadedWorld load_world(const std::string& path, const LoadOptions& options) {
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  const auto from_disk = [&](const std::string& name) { return read_world_bytes(folder / name); };
  return load(new_package(std::filesystem::path(path).filename()), folder, from_disk, &options);
}

LoadedWorld load_world_in_place(const std::string& path, const content::Node& world,
                                std::string text, const LoadOptions& options) {
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  const auto from_disk = [&](const std::string& name) { return read_world_bytes(folder / name); };
  Package package = new_package(std::filesystem::path(path).filename());
  package.files.emplace(package.main, std::move(text));
  return load(std::move(package), folder, from_disk, &options, &world);
}

LoadedWorld load_brains(const std::string& path) {
  auto content = std::make_shared<Content>();
  content::Diagnostics faults;
  read_world_file(read_documents(path), *content, faults);
  faults.throw_if_errors();
  return {{}, content, summarise(*content, faults)};
}

LoadedWorld load_demo(const LoadOptions& options) {
  const auto embedded = [](const std::string& name) {
    return std::string(content::embedded_file("demo/" + name).value());
  };
  return load(new_package("world.yaml"), "demo", embedded, &options);
}

LoadedWorld load_package(Package package) {
  const auto missing = [](const std::string& name) -> std::string {
    throw InputError("the world's package lacks the file '" + name + "'");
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

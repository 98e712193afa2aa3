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

/// Compiles a package. It completes that from `source` and by baking, if it is given options.
class Loader {
 public:
  Loader(Package package, std::string folder, const ByteSource& source, const LoadOptions* options)
      : package_(std::move(package)),
        folder_(std::move(folder)),
        source_(source),
        options_(options) {}

  /// `main` stands in for the world file's own document.
  LoadedWorld load(const content::Node* main = nullptr) {
    Draft draft = read(package_.main, main);
    chart(draft, package_.map);
    std::map<std::string, std::string> maps;
    for (const content::Entry& entry : draft.navigation.instances) {
      const std::string& name = entry.name->text;
      maps[name] = std::move(package_.instance_maps[name]);
      draft.content->instances[name] = load_instance(*entry.body, *draft.content, maps[name]);
      draft.content->map_key =
          combine(draft.content->map_key,
                  combine(hash_bytes(name), draft.content->instances[name]->map_key));
    }
    package_.instance_maps = std::move(maps);
    world_.package = draft.content->package = std::make_shared<const Package>(std::move(package_));
    world_.summary = summarise(*draft.content, faults_);
    world_.content = draft.content;
    return std::move(world_);
  }

 private:
  struct Draft {
    std::string name;
    Documents documents;
    std::shared_ptr<Content> content = std::make_shared<Content>();
    Navigation navigation;
  };

  void note_path(const std::string& name) {
    world_.paths.push_back(std::filesystem::path(folder_) / name);
    if (options_ != nullptr && options_->on_open) {
      options_->on_open(world_.paths.back());
    }
  }

  Draft read(const std::string& name, const content::Node* main) {
    Draft draft{name};
    // The documents go on reading through this, for the files that brains name.
    const ByteSource bytes = [this, key = &draft.content->source_key](const std::string& file) {
      if (!package_.files.contains(file)) {
        note_path(file);
        package_.files.emplace(file, source_(file));
      }
      if (file != stock_brains_name) {
        world_.names.push_back(file);
      }
      *key = combine(*key, hash_bytes(package_.files.at(file)));
      return package_.files.at(file);
    };
    draft.documents = read_documents(name, folder_, bytes);
    if (main != nullptr) {
      draft.documents.own.front() = *main;
    }
    draft.navigation = read_world_file(draft.documents, *draft.content, faults_);
    faults_.throw_if_errors();
    if (is_tree_file(name)) {
      throw InputError(name + ": a file of trees is no world; name it as a brain's 'tree' in one");
    }
    return draft;
  }

  /// `stored` is the map in the package.
  void chart(Draft& draft, std::string& stored) {
    Content& content = *draft.content;
    MapSource& source = draft.navigation.map;
    if (options_ != nullptr && !source.file.empty()) {
      source.file = std::filesystem::path(draft.name).parent_path() / source.file;
      note_path(source.file);
    }
    if (options_ == nullptr && stored.empty()) {
      throw InputError(draft.name +
                       ": the package holds no map for it; have the server read its own files, by "
                       "a reload with none");
    }
    const nav::Map map = options_ != nullptr
                             ? obtain_map(source, draft.navigation.travellers, folder_, *options_)
                             : nav::decode_map("the world's map", stored);
    if (options_ != nullptr) {
      stored = nav::encode_map(map);
    }
    content.ground_key = combine(content.ground_key, hash_bytes(stored));
    content.source_key = combine(content.source_key, content.ground_key);

    const nav::Charted charted =
        nav::make_charts(map, source.at, draft.navigation.features, draft.navigation.travellers,
                         options_ != nullptr ? options_->threads : 0, faults_);
    faults_.throw_if_errors();
    content.atlas = charted.atlas;
    content.zoning = draft.navigation.zoning.fit(content.atlas->mesh({}).bounds());
    for (std::size_t index = 0; index < content.archetypes.size(); ++index) {
      content.archetypes[index].chart = charted.charts[index];
    }
    content.playbook.chart = charted.charts.back();
    content.terrain =
        std::make_shared<const nav::Terrain>(content.atlas->mesh(content.playbook.chart),
                                             content.atlas->sight(), content.playbook.cell_m);
    content.playbook.check_points(*content.terrain, faults_);
    place_spawners(content, faults_);
    faults_.throw_if_errors();
  }

  std::shared_ptr<const Content> load_instance(const content::Node& file, const Content& main,
                                               std::string& map) {
    const std::string name =
        std::filesystem::path(content::read_text(file, "a world's file", faults_))
            .lexically_normal();
    faults_.throw_if_errors();
    if (!package_.files.contains(name)) {
      try {
        note_path(name);
        package_.files.emplace(name, source_(name));
      } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", file.at.to_string(), error.what()));
      }
    }
    Draft draft = read(name, nullptr);
    if (!draft.navigation.instances.empty()) {
      faults_.error(file.at,
                    fmt::format("{} has 'instances' of its own; list them all here", name));
    } else if (draft.navigation.zoning.columns > 0 ||
               draft.navigation.zoning.zoning.zones != Zoning().zones) {
      faults_.error(file.at,
                    fmt::format("an instance is never split, so remove 'zones' from {}", name));
    } else if (draft.content->tick_rate != main.tick_rate) {
      faults_.error(file.at, fmt::format("all worlds tick together, so give {} 'tick_rate: {}'",
                                         name, main.tick_rate));
    } else if (!draft.content->activity) {
      faults_.warning(
          file.at,
          fmt::format("{} has no 'activity', so its instances are never idle; add 'activity: {{}}'",
                      name));
    }
    faults_.throw_if_errors();
    chart(draft, map);
    return draft.content;
  }

  Package package_;
  std::string folder_;
  const ByteSource& source_;
  const LoadOptions* options_;
  content::Diagnostics faults_;
  LoadedWorld world_;
};

Package new_package(const std::string& main) {
  return {main,
          {{std::string(stock_brains_name),
            std::string(content::embedded_file("stock/brains.yaml").value())}}};
}

}  // namespace

LoadedWorld load_world(const std::string& path, const LoadOptions& options) {
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  const auto from_disk = [&](const std::string& name) { return read_world_bytes(folder / name); };
  return Loader(new_package(std::filesystem::path(path).filename()), folder, from_disk, &options)
      .load();
}

LoadedWorld load_world_in_place(const std::string& path, const content::Node& world,
                                std::string text, const LoadOptions& options) {
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  const auto from_disk = [&](const std::string& name) { return read_world_bytes(folder / name); };
  Package package = new_package(std::filesystem::path(path).filename());
  package.files.emplace(package.main, std::move(text));
  return Loader(std::move(package), folder, from_disk, &options).load(&world);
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
  return Loader(new_package("world.yaml"), "demo", embedded, &options).load();
}

LoadedWorld load_package(Package package) {
  const auto missing = [](const std::string& name) -> std::string {
    throw InputError("the world's package lacks the file '" + name + "'");
  };
  return Loader(std::move(package), "", missing, nullptr).load();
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

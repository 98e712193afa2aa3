#include "sim/map_source.hpp"

#include <fmt/core.h>

#include <array>
#include <filesystem>

#include <set>
#include "content/files.hpp"
#include "core/error.hpp"
#include "nav/baking/bake_cache.hpp"
#include "nav/baking/map_file.hpp"
#include "nav/levels/generate.hpp"

namespace throng::sim {
namespace {

void read_generator(const content::Node& node, MapSource& source, content::Diagnostics& faults) {
  content::Fields fields(node, "generate", faults);
  std::vector<std::string> kinds;
  for (const nav::Generator& generator : nav::generators()) {
    kinds.emplace_back(generator.kind);
  }
  const content::Node* kind = fields.required("kind");
  const auto chosen =
      kind == nullptr ? std::nullopt : content::read_choice(*kind, "kind of level", kinds, faults);
  const nav::Generator& generator = nav::generators()[chosen.value_or(0)];
  source.kind = generator.kind;
  source.size_m = fields.number("size", generator.default_size_m,
                                {generator.least_size_m, generator.most_size_m});
  source.seed = fields.whole_number("seed", source.seed, 0, UINT64_MAX);
}

void check_prebaked(const MapSource& source, const std::string& path, const nav::Map& map) {
  const nav::BakeSettings defaults;
  for (const nav::BakeSettingSpec& spec : nav::bake_setting_specs) {
    const float asked = source.settings.*spec.field;
    if (asked != defaults.*spec.field && asked != map.settings.value_or(defaults).*spec.field) {
      throw InputError(
          fmt::format("{} is already baked, so '{}' cannot apply; remove it, or name the level",
                      path, spec.name));
    }
  }
  if (!source.radii_m.empty() && !map.settings) {
    throw InputError(
        path + " comes without its level, so 'radius' cannot apply; remove it, or name the level");
  }
  if (source.transform != nav::LevelTransform{}) {
    throw InputError(path +
                     " is already baked, so 'scale', 'up' and 'height_scale' cannot apply; remove "
                     "them, or name the level");
  }
}

/// Each is what a bake erodes by. Ascending.
std::vector<float> sizes_needed(const MapSource& source, std::span<const nav::Traveller> travellers,
                                const nav::Map& map) {
  std::set<float> radii_m;
  for (const float radius_m : source.radii_m) {
    radii_m.insert(nav::mesh_radius(map.level, *map.settings, radius_m));
  }
  for (const nav::Traveller& traveller :
       travellers.first(source.radii_m.empty() ? travellers.size() : 0)) {
    radii_m.insert(nav::mesh_radius(map.level, *map.settings, traveller.radius_m));
  }
  return {radii_m.begin(), radii_m.end()};
}

/// Bakes each size that is larger than those that the map has, until one finds no room.
void add_sizes(nav::Map& map, std::span<const float> radii_m, const std::string& name,
               const LoadOptions& options) {
  nav::BakeSettings settings = *map.settings;
  for (const float radius_m : radii_m) {
    if (!map.meshes.empty() &&
        radius_m <= nav::mesh_radius(map.level, settings, map.meshes.back().radius_m)) {
      continue;
    }
    settings.radius_m = radius_m;
    try {
      nav::Map baked = nav::decode_map(
          name, nav::bake_cached(name, map.level, settings, {options.threads, options.on_progress},
                                 options.cache_folder));
      map.origin = baked.origin;
      map.tile_size_m = baked.tile_size_m;
      map.meshes.push_back(std::move(baked.meshes.front()));
      map.settings->radius_m = map.meshes.front().radius_m;
    } catch (const nav::NothingWalkable&) {
      if (map.meshes.empty()) {
        throw;
      }
      return;
    }
  }
}

nav::Map read_or_bake(const MapSource& source, std::span<const nav::Traveller> travellers,
                      const std::string& folder, const LoadOptions& options) {
  nav::Map map{.settings = source.settings};
  std::string name = "the " + source.kind;
  if (source.file.empty()) {
    map.level = nav::generate_level(source.kind, source.seed, source.size_m);
    if (source.transform != nav::LevelTransform{}) {
      throw InputError(
          "'scale', 'up' and 'height_scale' apply only to a level from a file; remove them");
    }
  } else {
    name = std::filesystem::path(folder) / source.file;
    std::string bytes = content::read_file(name);
    if (nav::is_map_file(bytes)) {
      map = nav::decode_map(name, bytes);
      check_prebaked(source, name, map);
    } else {
      map.level = nav::parse_level(name, std::move(bytes), source.transform);
    }
  }
  if (map.settings) {
    add_sizes(map, sizes_needed(source, travellers, map), name, options);
  }
  return map;
}

}  // namespace

MapSource read_map_source(const content::Node& node, content::Diagnostics& faults) {
  MapSource source{node.at};
  if (node.kind == content::Node::Kind::scalar) {
    source.file = content::read_text(node, "map", faults);
    return source;
  }
  content::Fields fields(node, "map", faults);
  const content::Node* file = fields.optional("file");
  const content::Node* generate = fields.optional("generate");
  if ((file == nullptr) == (generate == nullptr)) {
    faults.error(node.at, "map needs either the key 'file' or the key 'generate'");
  } else if (file != nullptr) {
    source.at = file->at;
    source.file = content::read_text(*file, "file", faults);
  } else {
    read_generator(*generate, source, faults);
  }
  source.transform.scale = fields.number("scale", 1, {1e-6F, 1e6F});
  if (const content::Node* up = fields.optional("up")) {
    const std::array<std::string, 2> axes{"y", "z"};
    source.transform.up =
        content::read_choice(*up, "up axis", axes, faults) == 1 ? nav::UpAxis::z : nav::UpAxis::y;
  }
  source.transform.height_scale =
      fields.number("height_scale", source.transform.height_scale, {1e-3F, max_coordinate_m});
  for (const nav::BakeSettingSpec& spec : nav::bake_setting_specs) {
    float& setting = source.settings.*spec.field;
    if (spec.field != &nav::BakeSettings::radius_m) {
      setting = fields.number(spec.name, setting, {spec.least, spec.most});
      continue;
    }
    for (const content::Node& radius : content::read_list(fields.optional(spec.name))) {
      source.radii_m.push_back(
          content::read_number(radius, spec.name, {spec.least, spec.most}, faults));
    }
  }
  std::sort(source.radii_m.begin(), source.radii_m.end());
  return source;
}

nav::Map obtain_map(const MapSource& source, std::span<const nav::Traveller> travellers,
                    const std::string& folder, const LoadOptions& options) {
  try {
    return read_or_bake(source, travellers, folder, options);
  } catch (const InputError& error) {
    if (source.at.line == 0) {
      throw;
    }
    throw InputError(fmt::format("{}: {}", source.at.to_string(), error.what()));
  }
}

}  // namespace throng::sim

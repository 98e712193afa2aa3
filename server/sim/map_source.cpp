#include "sim/map_source.hpp"

#include <fmt/core.h>

#include <array>
#include <filesystem>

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

std::string convert_navmesh(const MapSource& source, const std::string& path,
                            std::string_view bytes) {
  const nav::Map map = nav::decode_map(path, bytes);
  const nav::BakeSettings defaults;
  for (const nav::BakeSettingSpec& spec : nav::bake_setting_specs) {
    const float asked = source.settings.*spec.field;
    if (asked != defaults.*spec.field && asked != map.settings.value_or(defaults).*spec.field) {
      throw InputError(
          fmt::format("{} is already baked, so '{}' cannot apply; remove it, or name the level",
                      path, spec.name));
    }
  }
  if (source.transform != nav::LevelTransform{}) {
    throw InputError(
        path +
        " is already baked, so 'scale' and 'up' cannot apply; remove them, or name the level");
  }
  return nav::encode_map(map);
}

std::string read_or_bake(const MapSource& source, const std::string& folder,
                         const LoadOptions& options) {
  const auto bake = [&](const std::string& name, nav::Level level) {
    return nav::bake_cached(name, std::move(level), source.settings,
                            {options.threads, options.on_progress}, options.cache_folder);
  };
  if (source.file.empty()) {
    nav::Level level = nav::generate_level(source.kind, source.seed, source.size_m);
    if (source.transform != nav::LevelTransform{}) {
      throw InputError("'scale' and 'up' apply only to a level from a file; remove them");
    }
    return bake("the " + source.kind, std::move(level));
  }
  const std::string path = std::filesystem::path(folder) / source.file;
  std::string bytes = content::read_file(path);
  return nav::is_map_file(bytes)
             ? convert_navmesh(source, path, bytes)
             : bake(path, nav::parse_level(path, std::move(bytes), source.transform));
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
  for (const nav::BakeSettingSpec& spec : nav::bake_setting_specs) {
    float& setting = source.settings.*spec.field;
    setting = fields.number(spec.name, setting, {spec.least, spec.most});
  }
  return source;
}

std::string obtain_map(const MapSource& source, const std::string& folder,
                       const LoadOptions& options) {
  try {
    return read_or_bake(source, folder, options);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", source.at.to_string(), error.what()));
  }
}

}  // namespace throng::sim

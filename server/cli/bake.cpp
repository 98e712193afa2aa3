/// `throng bake`: from a level to a navmesh file.

#include "nav/baking/bake.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "cli/commands.hpp"
#include "cli/json_object.hpp"
#include "cli/output.hpp"
#include "content/files.hpp"
#include "core/error.hpp"
#include "nav/baking/map_file.hpp"
#include "nav/mesh/mesh.hpp"
#include "nav/mesh/picture.hpp"

namespace throng::cli {
namespace {

struct BakeFlags {
  std::string level;
  std::string output;
  nav::LevelTransform transform;
  nav::BakeSettings settings;
  bool as_tile_set = false;
  std::string png;
  unsigned threads = 0;
  bool json = false;
};

/// Whether `text` is the second of two choices.
bool choose(const std::string& text, std::string_view first, std::string_view second) {
  if (text != first && text != second) {
    throw InputError(fmt::format("'{}' is neither {} nor {}", text, first, second));
  }
  return text == second;
}

nav::Map bake_with_progress(const BakeFlags& flags) {
  nav::Level level =
      nav::parse_level(flags.level, content::read_file(flags.level), flags.transform);
  ProgressBar bar("baking", "tiles");
  return nav::bake(
      flags.level, std::move(level), flags.settings,
      {flags.threads, [&](std::size_t done, std::size_t total) { bar.update(done, total); }});
}

ExitCode bake(const BakeFlags& flags) {
  require_distinct_files({flags.level, flags.output, flags.png});
  const nav::Map map = bake_with_progress(flags);
  const nav::Mesh mesh(map);
  const std::string bytes = flags.as_tile_set ? nav::encode_tile_set(map) : nav::encode_map(map);
  content::write_file(flags.output, bytes);
  if (!flags.png.empty()) {
    content::write_file(flags.png, nav::draw_png(map.level, mesh));
  }
  if (flags.json) {
    print(
        JsonObject()
            .count("tiles", mesh.tile_count())
            .count("polygons", mesh.polygon_count())
            .number("walkable_area", mesh.walkable_area())
            .object("bounds",
                    JsonObject().point("low", mesh.bounds().low).point("high", mesh.bounds().high))
            .count("bytes", bytes.size())
            .line());
  } else {
    print(fmt::format("{}: {} tiles, {} polygons, {:.0f} square metres walkable\n", flags.output,
                      mesh.tile_count(), mesh.polygon_count(), mesh.walkable_area()));
  }
  return ExitCode::done;
}

}  // namespace

Command bake_command() {
  const auto flags = std::make_shared<BakeFlags>();
  std::vector<Option> options{
      required(path_option("LEVEL", "", "The level, as OBJ", flags->level)),
      required(path_option("-o,--output", "FILE", "The navmesh to write", flags->output)),
      {"--format", "throng|mset", "mset is RecastDemo's tile set (default: throng)",
       [flags](const std::string& text) { flags->as_tile_set = choose(text, "throng", "mset"); }},
      path_option("--png", "FILE", "Draw the navmesh from above too", flags->png),
      number_option("--scale", "Metres in one of the level's units (default: 1)", 1e-6F, 1e6F,
                    flags->transform.scale),
      {"--up", "y|z", "The level's up axis (default: y)", [flags](const std::string& text) {
         flags->transform.up = choose(text, "y", "z") ? nav::UpAxis::z : nav::UpAxis::y;
       }}};
  for (const nav::BakeSettingSpec& spec : nav::bake_setting_specs) {
    std::string name = fmt::format("--{}", spec.name);
    std::replace(name.begin(), name.end(), '_', '-');
    float& setting = flags->settings.*spec.field;
    options.push_back(number_option(name, fmt::format("{} (default: {})", spec.help, setting),
                                    spec.least, spec.most, setting));
  }
  options.push_back(threads_option(flags->threads));
  options.push_back(json_option(flags->json));
  return {.name = "bake",
          .summary = "Make a navmesh from a level",
          .example = "throng bake town.obj -o town.nav --radius 0.5 --png town.png",
          .options = std::move(options),
          .run = [flags] { return bake(*flags); }};
}

}  // namespace throng::cli

/// `throng bake`: from a level to a navmesh file.

#include "nav/baking/bake.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "cli/commands.hpp"
#include "cli/json_object.hpp"
#include "cli/output.hpp"
#include "cli/transform_options.hpp"
#include "content/files.hpp"
#include "core/error.hpp"
#include "nav/baking/areas.hpp"
#include "nav/baking/diagnosis.hpp"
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
  /// Empty for the default.
  std::vector<float> radii_m;
  bool as_tile_set = false;
  std::string png;
  unsigned threads = 0;
  bool json = false;
};

/// NAME=MATERIAL,MATERIAL or NAME. A name that comes again gains the materials.
void add_area(const std::string& text, std::vector<nav::MaterialArea>& areas) {
  const std::string name = text.substr(0, text.find('='));
  auto area = std::find_if(areas.begin(), areas.end(),
                           [&](const nav::MaterialArea& each) { return each.name == name; });
  if (area == areas.end()) {
    area = areas.insert(area, {name});
  }
  for (std::size_t begin = name == text ? 0 : name.size() + 1; begin <= text.size();) {
    area->materials.push_back(text.substr(begin, text.find(',', begin) - begin));
    if (name.empty() || name.find_first_of(",*") != std::string::npos ||
        area->materials.back().empty()) {
      throw InputError(fmt::format("'{}' is not NAME=MATERIAL, such as water=river,lake*", text));
    }
    begin += area->materials.back().size() + 1;
  }
}

void check_areas(const BakeFlags& flags, const nav::Level& level) {
  for (const nav::MaterialArea& area : flags.settings.areas) {
    for (const std::string& pattern : area.materials) {
      if (!nav::has_material(level, pattern)) {
        throw InputError(fmt::format(
            "{}: no material matches '{}', of the area {}; {}", flags.level, pattern, area.name,
            level.materials.empty()
                ? "the level has none, so export it with its materials"
                : fmt::format("the materials are {}", fmt::join(level.materials, ", "))));
      }
    }
  }
}

nav::Map bake_with_progress(const BakeFlags& flags) {
  if (flags.as_tile_set && flags.radii_m.size() > 1) {
    throw InputError("an mset file holds one mesh; give one --radius, or leave out --format");
  }
  nav::Level level =
      nav::parse_level(flags.level, content::read_file(flags.level), flags.transform);
  check_areas(flags, level);
  ProgressBar bar("baking", "tiles");
  return nav::bake_sizes(
      flags.level, std::move(level), flags.settings,
      flags.radii_m.empty() ? std::vector{flags.settings.radius_m} : flags.radii_m,
      {flags.threads, [&](std::size_t done, std::size_t total) { bar.update(done, total); }});
}

JsonObject counts_of(const nav::Mesh& mesh) {
  return JsonObject()
      .count("tiles", mesh.tile_count())
      .count("polygons", mesh.polygon_count())
      .number("walkable_area", mesh.walkable_area());
}

/// `smallest` is the map's first mesh.
void report(const BakeFlags& flags, const nav::Map& map, const nav::Mesh& smallest,
            std::size_t bytes) {
  std::vector<JsonObject> meshes;
  std::string lines;
  const auto add = [&](const nav::Mesh& mesh) {
    const float radius_m = map.meshes[meshes.size()].radius_m;
    meshes.push_back(counts_of(mesh).number("radius", radius_m));
    lines +=
        fmt::format("{}{}: {} tiles, {} polygons, {:.0f} square metres walkable\n", flags.output,
                    map.meshes.size() > 1 ? fmt::format(", radius {}", radius_m) : "",
                    mesh.tile_count(), mesh.polygon_count(), mesh.walkable_area());
  };
  add(smallest);
  for (const nav::SizedMesh& larger : std::span(map.meshes).subspan(1)) {
    add(nav::Mesh(nav::Map{map.origin, map.tile_size_m, {larger}}));
  }
  const Bounds& bounds = smallest.bounds();
  lines += fmt::format("it spans x {:.1f} to {:.1f}, y {:.1f} to {:.1f} and z {:.1f} to {:.1f}\n",
                       bounds.low.x, bounds.high.x, bounds.low.y, bounds.high.y, bounds.low.z,
                       bounds.high.z);
  print(flags.json ? counts_of(smallest)
                         .object("bounds",
                                 JsonObject().point("low", bounds.low).point("high", bounds.high))
                         .count("bytes", bytes)
                         .objects("meshes", meshes)
                         .line()
                   : lines);
}

ExitCode bake(const BakeFlags& flags) {
  require_distinct_files({flags.level, flags.output, flags.png});
  const nav::Map map = bake_with_progress(flags);
  if (const auto doubt = nav::doubt_orientation(map.level, flags.settings)) {
    note(fmt::format("warning: {}: {}", flags.level, *doubt));
  }
  const nav::Mesh mesh(map);
  const std::string bytes = flags.as_tile_set ? nav::encode_tile_set(map) : nav::encode_map(map);
  // It takes its place last, so that a picture that fails leaves the old navmesh.
  OutputFile output(flags.output);
  output.write(bytes);
  if (!flags.png.empty()) {
    content::write_file(flags.png, nav::draw_png(map.level, mesh));
  }
  output.close();
  report(flags, map, mesh, bytes.size());
  return ExitCode::done;
}

}  // namespace

Command bake_command() {
  const auto flags = std::make_shared<BakeFlags>();
  std::vector<Option> options{
      required(path_option("LEVEL", "", "OBJ, glTF, GLB, a PNG height map or a Moving AI grid",
                           flags->level)),
      required(path_option("-o,--output", "FILE", "The navmesh to write", flags->output)),
      {"--format", "throng|mset", "mset is RecastDemo's tile set (default: throng)",
       [flags](const std::string& text) {
         flags->as_tile_set =
             parse_choice(text, std::array<std::string_view, 2>{"throng", "mset"}) == 1;
       }},
      path_option("--png", "FILE", "Draw the navmesh from above too", flags->png),
      {.names = "--area",
       .value = "NAME[=MATERIAL,...]",
       .help = "Bake these materials as an area; * is any text. It may be repeated",
       .take = [flags](const std::string& text) { add_area(text, flags->settings.areas); },
       .is_repeated = true}};
  add_transform_options(options, flags->transform);
  for (const nav::BakeSettingSpec& spec : nav::bake_setting_specs) {
    std::string name = fmt::format("--{}", spec.name);
    std::replace(name.begin(), name.end(), '_', '-');
    float& setting = flags->settings.*spec.field;
    options.push_back(number_option(name, fmt::format("{} (default: {})", spec.help, setting),
                                    spec.least, spec.most, setting));
    if (spec.field == &nav::BakeSettings::radius_m) {
      Option& radius = options.back();
      radius.help += ". Repeat it for a mesh each";
      radius.is_repeated = true;
      radius.take = [flags, spec](const std::string& text) {
        flags->radii_m.push_back(parse_number(text, spec.least, spec.most));
      };
    }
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

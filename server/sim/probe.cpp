#include "sim/probe.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "content/files.hpp"
#include "core/error.hpp"
#include "nav/atlas/charting.hpp"
#include "nav/baking/map_file.hpp"
#include "nav/levels/cell_map.hpp"
#include "sim/world_file.hpp"

namespace throng::sim {
namespace {

bool is_world_file(const std::filesystem::path& path) {
  const std::string extension = content::extension_of(path.native());
  return extension == ".yaml" || extension == ".yml" || extension == ".json";
}

/// Leaves just one traveller.
Navigation read_world(const ProbeRequest& request, content::Diagnostics& faults) {
  if (request.transform != nav::LevelTransform{}) {
    throw InputError(
        request.path +
        " is a world, so --scale, --up and --height-scale cannot apply; set them in its map");
  }
  const Documents documents = read_documents(request.path);
  Content content;
  Navigation navigation = read_world_file(documents, content, faults);
  faults.throw_if_errors();
  const content::NameList& names = content.names->archetypes;
  const std::size_t chosen = content::position_of(names, request.archetype);
  if (!request.archetype.empty() && chosen == names.size()) {
    throw InputError(request.path + ": " +
                     content::unknown_name("archetype", request.archetype, names));
  }
  navigation.travellers = {request.archetype.empty() ? plain_traveller(navigation, std::nullopt)
                                                     : navigation.travellers[chosen]};
  return navigation;
}

Navigation describe_level(const ProbeRequest& request) {
  if (!request.archetype.empty()) {
    throw InputError(request.path + " is not a world, so it has no archetypes; use --radius");
  }
  Navigation navigation;
  navigation.map.at = {std::make_shared<const std::string>(request.path), 0};
  navigation.map.file = std::filesystem::path(request.path).filename();
  navigation.map.transform = request.transform;
  const std::string bytes = content::read_file(request.path);
  const bool is_for_points =
      nav::is_map_file(bytes) || nav::is_cell_map(content::decode_text(bytes));
  navigation.travellers = {
      plain_traveller(navigation, is_for_points ? std::optional(0.0F) : std::nullopt)};
  return navigation;
}

}  // namespace

Probe load_probe(const ProbeRequest& request, const LoadOptions& options) {
  content::Diagnostics faults;
  const bool is_world = is_world_file(request.path);
  Navigation navigation = is_world ? read_world(request, faults) : describe_level(request);
  nav::Traveller& traveller = navigation.travellers.front();
  traveller.radius_m = request.radius_m.value_or(traveller.radius_m);
  traveller.representation = request.on.value_or(traveller.representation);
  if (traveller.representation == nav::Representation::waypoints &&
      navigation.features.waypoints.nodes.empty()) {
    throw InputError(request.path +
                     " has no waypoints; name a world file with a 'waypoints' section");
  }
  navigation.features.grid_cell_m =
      request.grid_cell_m ? request.grid_cell_m : navigation.features.grid_cell_m;
  nav::Map map = obtain_map(navigation.map, navigation.travellers,
                            std::filesystem::path(request.path).parent_path(), options);
  const nav::Charted charted = nav::make_charts(map, navigation.map.at, navigation.features,
                                                navigation.travellers, options.threads, faults);
  faults.throw_if_errors();
  return {charted.atlas, traveller.representation, std::move(map.level.cells), faults.warnings()};
}

}  // namespace throng::sim

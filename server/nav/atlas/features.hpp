/// What a world file adds to its level, and what an archetype makes of that.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "content/fields.hpp"
#include "nav/atlas/representation.hpp"
#include "nav/graphs/waypoints.hpp"
#include "nav/mesh/link.hpp"
#include "nav/mesh/patch.hpp"

namespace throng::nav {

struct Area {
  std::string name;
  content::Location at;
  /// For an archetype that does not say otherwise.
  float cost = 1;
  std::vector<std::string> materials;
  /// Detour's number for it, in an imported mesh.
  std::optional<std::uint8_t> id;
  std::vector<Patch> volumes;
};

struct PlacedLink {
  Link link;
  content::Location at;
};

/// A door or an obstacle that the world starts with.
struct Fixture {
  std::string key;
  content::Location at;
  Solid solid;
  bool is_door = false;
  bool is_open = false;
};

struct Features {
  std::vector<Area> areas;
  std::vector<PlacedLink> links;
  std::vector<Fixture> fixtures;
  Waypoints waypoints;
  /// By default 1 m, or the cell of a level that is a grid.
  std::optional<float> grid_cell_m;
};

/// How one kind of body finds its way.
struct Traveller {
  /// Its archetype's, for messages.
  std::string name;
  content::Location at;
  float radius_m = 0;
  Representation representation = Representation::navmesh;
  /// Each may be `banned`.
  float ground_cost = 1;
  std::vector<float> area_costs;
  std::array<float, link_kind_names.size()> link_costs{1, 1, 1, 1};
};

Area read_area(const content::Entry& entry, content::Diagnostics& faults);
PlacedLink read_link(const content::Node& node, content::Diagnostics& faults);
Fixture read_fixture(const content::Entry& entry, bool is_door, content::Diagnostics& faults);

/// With each area's own cost.
Traveller plain_traveller(const Features& features, float radius_m);

/// Reads the keys `navigation` and `costs`.
Traveller read_traveller(content::Fields& archetype, const Features& features, float radius_m);

}  // namespace throng::nav

#include "sim/zone_reader.hpp"

#include <fmt/core.h>

#include <set>

namespace throng::sim {
namespace {

void read_grid(const content::Node& node, ZoningDraft& draft, content::Diagnostics& faults) {
  const auto counts = content::read_list(&node);
  const auto count_at = [&](std::size_t place) {
    const std::int64_t count = content::parse_integer(counts[place].text).value_or(0);
    return static_cast<std::uint32_t>(std::clamp<std::int64_t>(count, 0, max_zones + 1));
  };
  if (counts.size() != 2 || count_at(0) == 0 || count_at(1) == 0) {
    faults.error(node.at, "grid is the number of zones along x and along z, such as [2, 2]");
  } else if (std::size_t{count_at(0)} * count_at(1) > max_zones) {
    faults.error(node.at, fmt::format("a world may have at most {} zones", max_zones));
  } else {
    draft.columns = count_at(0);
    draft.rows = count_at(1);
  }
}

Zone read_zone(const content::Entry& entry, content::Diagnostics& faults) {
  Zone zone{entry.name->text};
  const auto is_plain = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') || letter == '-' || letter == '_';
  };
  if (zone.name.empty() || zone.name.size() > max_zone_name_bytes ||
      !std::all_of(zone.name.begin(), zone.name.end(), is_plain)) {
    faults.error(entry.name->at,
                 fmt::format("a zone's name is up to {} of the letters a to z, digits, '-' and '_'",
                             max_zone_name_bytes));
  }
  content::Fields fields(*entry.body, "a zone", faults);
  constexpr content::Range anywhere{-max_coordinate_m, max_coordinate_m};
  zone.low = {fields.number("min_x", -HUGE_VALF, anywhere),
              fields.number("min_z", -HUGE_VALF, anywhere)};
  zone.high = {fields.number("max_x", HUGE_VALF, anywhere),
               fields.number("max_z", HUGE_VALF, anywhere)};
  if (zone.low.x >= zone.high.x || zone.low.z >= zone.high.z) {
    faults.error(entry.name->at, "this zone is empty; each minimum must be less than its maximum");
  }
  return zone;
}

bool overlap(const Zone& one, const Zone& other) {
  return one.low.x < other.high.x && other.low.x < one.high.x && one.low.z < other.high.z &&
         other.low.z < one.high.z;
}

/// Zones that do not overlap leave no gap if each line along z, at each of their edges, has none.
std::optional<Vec2> find_gap(std::vector<Zone> zones) {
  std::set<float> edges{-HUGE_VALF};
  for (const Zone& zone : zones) {
    edges.insert({zone.low.x, zone.high.x});
  }
  edges.erase(HUGE_VALF);
  std::stable_sort(zones.begin(), zones.end(),
                   [](const Zone& one, const Zone& other) { return one.low.z < other.low.z; });
  for (const float x : edges) {
    float z = -HUGE_VALF;
    for (const Zone& zone : zones) {
      z = zone.holds({x, z}) ? zone.high.z : z;
    }
    if (z != HUGE_VALF) {
      return Vec2{x, z};
    }
  }
  return std::nullopt;
}

void read_areas(const content::Node& node, Zoning& zoning, content::Diagnostics& faults) {
  const std::vector<content::Entry> entries = content::read_entries(&node, "areas", faults);
  if (entries.empty() || entries.size() > max_zones) {
    return faults.error(node.at, fmt::format("list from 1 to {} zones here", max_zones));
  }
  zoning.zones.clear();
  for (const content::Entry& entry : entries) {
    const Zone zone = read_zone(entry, faults);
    for (const Zone& earlier : zoning.zones) {
      if (overlap(zone, earlier)) {
        return faults.error(
            entry.name->at,
            fmt::format("this zone overlaps '{}'; end one where the other begins", earlier.name));
      }
    }
    zoning.zones.push_back(zone);
  }
  if (const std::optional<Vec2> gap = find_gap(zoning.zones)) {
    faults.error(node.at, fmt::format("no zone holds the ground from x {}, z {}; zones must cover "
                                      "everything, so give the outer ones no outer bound",
                                      gap->x, gap->z));
  }
}

/// In whole metres, so that a small change to the map seldom moves one.
float cut_at(std::uint32_t place, std::uint32_t count, float low, float high) {
  if (place == 0 || place == count) {
    return place == 0 ? -HUGE_VALF : HUGE_VALF;
  }
  const float cut = low + (high - low) * static_cast<float>(place) / static_cast<float>(count);
  return high - low >= 2 * static_cast<float>(count) ? std::round(cut) + 0.0F : cut;
}

}  // namespace

Zoning ZoningDraft::fit(const Bounds& ground) const {
  Zoning fitted = zoning;
  if (columns > 0) {
    fitted.zones.clear();
  }
  const auto corner = [&](std::uint32_t column, std::uint32_t row) {
    return Vec2{cut_at(column, columns, ground.low.x, ground.high.x),
                cut_at(row, rows, ground.low.z, ground.high.z)};
  };
  for (std::uint32_t column = 0; column < columns; ++column) {
    for (std::uint32_t row = 0; row < rows; ++row) {
      fitted.zones.push_back(
          {fmt::format("{}-{}", column, row), corner(column, row), corner(column + 1, row + 1)});
    }
  }
  // So that the way in which they are written changes no id.
  std::stable_sort(fitted.zones.begin(), fitted.zones.end(),
                   [](const Zone& one, const Zone& other) { return one.name < other.name; });
  return fitted;
}

ZoningDraft read_zoning(content::Fields& world) {
  ZoningDraft draft;
  Zoning& zoning = draft.zoning;
  content::Fields fields = world.section("zones");
  zoning.mirror_m = fields.number("mirror", zoning.mirror_m, {1, 1000});
  zoning.margin_m = fields.number("margin", zoning.margin_m, {0.25F, 100});
  if (zoning.margin_m >= zoning.mirror_m) {
    world.faults().error(world.optional("zones")->at,
                         "margin must be less than mirror, or an entity would be out of sight "
                         "before it is handed over");
  }
  const content::Node* grid = fields.optional("grid");
  const content::Node* areas = fields.optional("areas");
  if (grid != nullptr && areas != nullptr) {
    world.faults().error(grid->at, "zones has both 'grid' and 'areas'; remove one");
  } else if (grid != nullptr) {
    read_grid(*grid, draft, world.faults());
  } else if (areas != nullptr) {
    read_areas(*areas, zoning, world.faults());
  } else if (const content::Node* zones = world.optional("zones")) {
    world.faults().error(zones->at, "zones needs 'grid' or 'areas'");
  }
  return draft;
}

}  // namespace throng::sim

#include "sim/zones.hpp"

#include "content/diagnostics.hpp"
#include "core/error.hpp"

namespace throng::sim {

ZoneId Zoning::at(Vec2 point) const {
  std::size_t place = 0;
  while (place + 1 < zones.size() && !zones[place].holds(point)) {
    ++place;
  }
  return static_cast<ZoneId>(place);
}

ZoneId Zoning::find(std::string_view name) const {
  const auto found =
      std::find_if(zones.begin(), zones.end(), [&](const Zone& zone) { return zone.name == name; });
  return found == zones.end() ? ZoneId::none : static_cast<ZoneId>(found - zones.begin());
}

ZoneId Zoning::require(const std::string& name) const {
  if (const ZoneId found = find(name); found != ZoneId::none) {
    return found;
  }
  std::vector<std::string> names;
  names.reserve(zones.size());
  for (const Zone& zone : zones) {
    names.push_back(zone.name);
  }
  throw InputError(content::unknown_name("zone", name, names));
}

}  // namespace throng::sim

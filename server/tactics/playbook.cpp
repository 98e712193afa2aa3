#include "tactics/playbook.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace throng::tactics {
namespace {

template <typename Named>
std::vector<std::string> names_of(const std::vector<Named>& all) {
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const Named& each : all) {
    names.push_back(each.name);
  }
  return names;
}

}  // namespace

std::vector<std::string> Playbook::layer_names() const {
  return names_of(layers);
}

std::vector<std::string> Playbook::formation_names() const {
  return names_of(formations);
}

std::optional<LayerId> Playbook::find_layer(std::string_view name) const {
  const auto found = std::find_if(layers.begin(), layers.end(),
                                  [&](const Layer& each) { return each.name == name; });
  return found == layers.end() ? std::nullopt
                               : std::optional(static_cast<LayerId>(found - layers.begin()));
}

std::optional<LayerId> Playbook::use_layer(std::string_view name,
                                           std::span<const std::string> factions) {
  // There is always room: the world's own layers leave some for every faction.
  const std::size_t faction = content::position_of(factions, name);
  if (!find_layer(name) && faction < std::min(factions.size(), senses::max_factions)) {
    layers.push_back({.name = std::string(name),
                      .sources = {{.factions = senses::only(static_cast<FactionId>(faction))}},
                      .roots = {static_cast<LayerId>(layers.size())}});
  }
  return find_layer(name);
}

LayerId Playbook::read_layer_name(const content::Node& name, std::span<const std::string> factions,
                                  content::Diagnostics& faults, bool must_be_stored) {
  const std::optional<LayerId> layer =
      use_layer(content::read_text(name, "a layer", faults), factions);
  if (!layer) {
    std::vector<std::string> known = layer_names();
    known.insert(known.end(), factions.begin(), factions.end());
    faults.error(name.at, content::unknown_name("layer", name.text, known));
  } else if (must_be_stored && (*this)[*layer].is_derived()) {
    faults.error(name.at, "this layer is an expression of others; stamp one of those");
  }
  return layer.value_or(LayerId{});
}

void Playbook::add_archetype(content::Fields& archetype, std::span<const std::string> factions) {
  std::vector<Aversion> own;
  for (const content::Entry& entry :
       content::read_entries(archetype.optional("avoid"), "avoid", archetype.faults())) {
    const Aversion aversion{
        read_layer_name(*entry.name, factions, archetype.faults()),
        content::read_number(*entry.body, "a layer's weight", {0, 1e4F}, archetype.faults())};
    if (aversion.weight > 0) {
      own.push_back(aversion);
      has_aversions = true;
    }
  }
  aversions.push_back(std::move(own));
}

void Playbook::check_points(const nav::Terrain& terrain, content::Diagnostics& faults) const {
  for (const PlacedPoint& point : points) {
    if (!terrain.plots().find(point.vantage.point)) {
      faults.warning(point.at,
                     "there is no walkable ground near this point, so no walker will take it");
    }
  }
}

void Playbook::read_settings(content::Fields& tactics) {
  cell_m = tactics.number("cell", cell_m, {0.5F, 32});
  query_work_per_s = tactics.whole_number("work_per_second", query_work_per_s, 1000, UINT32_MAX);
}

void Playbook::read_points(std::span<const content::Node* const> nodes,
                           content::Diagnostics& faults) {
  for (const content::Node* node : nodes) {
    content::Fields fields(*node, "a tactical point", faults);
    const content::Node* at = fields.required("at");
    PlacedPoint point{{at != nullptr ? content::read_point(*at, "at", faults) : Vec3{}}, node->at};
    for (const content::Node& tag : content::read_list(fields.required("tags"))) {
      const std::string name = content::read_listed_name(tag, "a tag", faults);
      const std::size_t place = content::position_of(tags, name);
      if (place == max_tags) {
        faults.error(tag.at, fmt::format("a world may have at most {} tags", max_tags));
        continue;
      }
      if (place == tags.size()) {
        tags.push_back(name);
      }
      point.vantage.tags |= std::uint64_t{1} << place;
    }
    points.push_back(point);
  }
  std::stable_sort(points.begin(), points.end(),
                   [](const PlacedPoint& one, const PlacedPoint& other) {
                     return one.vantage.point.x < other.vantage.point.x;
                   });
}

}  // namespace throng::tactics

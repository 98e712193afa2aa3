/// Reads a world's documents into content. Only the atlas, which is slow to get, is left for later.
#pragma once

#include "content/diagnostics.hpp"
#include "content/fields.hpp"
#include "sim/content.hpp"
#include "sim/documents.hpp"
#include "sim/map_source.hpp"
#include "sim/zone_reader.hpp"

namespace throng::sim {

/// What is needed to make the content's atlas.
struct Navigation {
  MapSource map;
  nav::Features features;
  /// By archetype, and then one for the layers of influence.
  std::vector<nav::Traveller> travellers;
  /// The other worlds that it names. They point into the documents.
  std::vector<content::Entry> instances;
  ZoningDraft zoning;
};

/// One of no archetype. Its radius is by default the map's least, or that of an ordinary body.
nav::Traveller plain_traveller(const Navigation& navigation, std::optional<float> radius_m);

/// Fills all of `content` but its atlas, its archetypes' charts and its spawners' areas. After an
/// error in `faults`, neither that nor the result may be used.
Navigation read_world_file(const Documents& documents, Content& content,
                           content::Diagnostics& faults);

}  // namespace throng::sim

/// Reads a world's layers and expressions from outside.
#pragma once

#include "mind/reading/inquiry.hpp"
#include "sim/content.hpp"
#include "support/scenario.hpp"

namespace throng::test {

/// At the sample that is within a metre of the point; 0 if there is none.
inline float layer_at(const Scenario& world, const std::string& layer, Vec3 point) {
  const sim::LayerView view = world.simulation().look_at_layer("", layer);
  for (std::size_t place = 0; place < view.points.size(); ++place) {
    if (distance(view.points[place], point) < 1) {
      return view.values[place];
    }
  }
  return 0;
}

/// Whether the condition holds for the NPC with that key.
inline bool holds_for(const Scenario& world, const std::string& key, const std::string& condition) {
  const Entities& entities = world.view().entities;
  Row row = 0;
  while (entities.id[row] != world[key].id) {
    ++row;
  }
  const sim::Content& content = *world.simulation().content();
  content::Diagnostics faults;
  const content::Node source{
      content::Node::Kind::scalar, {std::make_shared<const std::string>("test")}, condition};
  const mind::Inquiry compiled(source, sim::terms_of(content), entities.archetype[row], faults);
  faults.throw_if_errors();
  return world.simulation().holds(compiled, row);
}

inline sim::Command reload_with(const std::string& text) {
  return {sim::Reload{.files = {{"world.yaml", text + "\nmap: level.obj\n"}}}};
}

}  // namespace throng::test

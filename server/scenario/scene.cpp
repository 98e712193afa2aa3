#include "scenario/scene.hpp"

#include <fmt/core.h>

namespace throng::scenario {

Scene::Scene(const sim::Simulation& simulation, EventWriter write_event)
    : simulation_(simulation), write_event_(std::move(write_event)) {
  update();
}

void Scene::update() {
  rows_.clear();
  const Entities& all = entities();
  for (Row row = 0; row < all.rows(); ++row) {
    if (all.kind[row] != EntityKind::vacant && all.key_row[row] != no_row) {
      const std::string_view key = key_of(all, view().keys, row);
      rows_.emplace(key, row);
      remember(all.id[row], key);
    }
  }
  events_.clear();
  for (const sim::WorldReport& world : simulation_.report().worlds) {
    for (const Event& event : world.events) {
      // One that comes and goes within a tick is in no view.
      remember(event.entity, event.key);
      events_.push_back(
          EventLine::parse(write_event_(simulation_.report().tick, world.instance, event)));
    }
  }
}

Row Scene::find(const std::string& key) const {
  const auto found = rows_.find(key);
  return found != rows_.end() ? found->second : no_row;
}

bool Scene::is_named(EntityId id, const std::string& key) const {
  if (id == EntityId::none) {
    return key.empty();
  }
  const auto found = keys_.find(id);
  return found != keys_.end() && found->second == key;
}

std::string Scene::name_of(EntityId id) const {
  if (id == EntityId::none) {
    return "none";
  }
  const auto found = keys_.find(id);
  return found != keys_.end() ? found->second : fmt::format("#{}", raw(id));
}

void Scene::remember(EntityId id, std::string_view key) {
  if (!key.empty()) {
    keys_.try_emplace(id, key);
    keys_seen_.emplace(key);
  }
}

}  // namespace throng::scenario

/// A running scenario as its expectations see it: the last tick, and who has had each key.
#pragma once

#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "sim/simulation.hpp"

namespace throng::scenario {

/// Gives an event as `throng run --events` writes it.
using EventWriter = std::function<std::string(Tick, const std::string& instance, const Event&)>;

using EventLine = nlohmann::ordered_json;

class Scene {
 public:
  Scene(const sim::Simulation& simulation, EventWriter write_event);

  /// To be called after each step.
  void update();

  const sim::Simulation& simulation() const { return simulation_; }
  /// Counted from the scenario's start.
  Tick tick() const { return Tick{simulation_.report().tick - start_}; }

  /// Of the main world.
  const sim::View& view() const { return *simulation_.report().worlds.front().view; }
  const Entities& entities() const { return view().entities; }

  /// Of the last tick, in all worlds.
  const std::vector<EventLine>& events() const { return events_; }

  /// no_row if nothing has the key now.
  Row find(const std::string& key) const;
  bool has_existed(const std::string& key) const { return keys_seen_.contains(key); }

  /// Whether the entity has or had the key. An empty key stands for no entity.
  bool is_named(EntityId id, const std::string& key) const;

  /// Its key, or else such as "#12", or "none".
  std::string name_of(EntityId id) const;

 private:
  void remember(EntityId id, std::string_view key);

  const sim::Simulation& simulation_;
  Tick start_ = simulation_.report().tick;
  EventWriter write_event_;
  std::vector<EventLine> events_;
  std::map<std::string, Row> rows_;
  std::map<EntityId, std::string> keys_;
  std::set<std::string> keys_seen_;
};

}  // namespace throng::scenario

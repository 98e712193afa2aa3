/// Finds the ticks and NPCs at which a condition became true.
#pragma once

#include <functional>
#include <map>

#include "replay/playback.hpp"

namespace throng::debug {

/// Whom a command of the debugger is about. What is absent or empty lets all through.
struct Filter {
  std::string instance;
  sim::EntityRef entity;

  bool admits(EntityId id, std::string_view key) const {
    return entity.id.value_or(id) == id && (!entity.key || *entity.key == key);
  }
};

struct Search {
  std::string condition;
  Filter filter;
  std::string archetype;
  Tick from{};
  Tick to{};
};

struct Match {
  Tick tick{};
  EntityId id{};
  std::string key;
  std::string archetype;
  std::string state;
  Vec3 position;
  /// What the condition saw.
  std::vector<FieldValue> values;
  /// There is no tick before this one to tell whether it had been false.
  bool is_from_start = false;
};

/// Calls `take` in the order of ticks and ids, for as long as that returns true. Archetypes for
/// which the condition means nothing are passed over, and it returns why. Throws an InputError if
/// that leaves none, or if there was never anybody to put it to.
std::map<std::string, std::string> search(replay::Playback& playback, const Search& wanted,
                                          const std::function<bool(const Match&)>& take);

}  // namespace throng::debug

/// A world as it stood at the end of a tick. It never changes while anyone holds it, so any thread
/// may read it. Each view that is held costs a copy of these tables: let go of old ones.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "content/name_list.hpp"
#include "core/entities.hpp"
#include "core/ids.hpp"
#include "sim/fixtures.hpp"

namespace throng::nav {
class Atlas;
}

namespace throng::sim {

struct Content;

/// The names behind the small ids in `Entities`.
struct Names {
  content::NameList archetypes;
  std::vector<std::string> factions;
  std::vector<std::string> states;
  std::vector<std::string> layers;

  /// Each is empty for `none`.
  std::string_view of(ArchetypeId id) const { return pick(archetypes, raw(id)); }
  std::string_view of(FactionId id) const { return pick(factions, raw(id)); }
  std::string_view of(StateId id) const { return pick(states, raw(id)); }

 private:
  static std::string_view pick(std::span<const std::string> names, std::size_t index) {
    return index < names.size() ? std::string_view(names[index]) : std::string_view();
  }
};

/// A layer of influence, at each plot of ground where it is not 0.
struct LayerView {
  Tick tick{};
  std::string instance;
  std::string name;
  float cell_m = 0;
  std::vector<Vec3> points;
  std::vector<float> values;
};

/// The part of `motion::Walkers` that is published.
struct Headings : Table {
  Headings() : Table("walkers") {}

  /// The point that it heads for, while it follows a route.
  Column<Vec2> corner{*this, "corner"};
};

struct View {
  /// An idle instance keeps its last view, so this may lag.
  Tick tick{};
  /// Empty for the main world.
  std::string instance;
  /// Its name under the world file's `instances`; empty for the world file itself.
  std::string made_from;
  std::shared_ptr<const Content> content;
  std::shared_ptr<const nav::Atlas> atlas;
  /// Another object after each reload.
  std::shared_ptr<const Names> names;
  /// Of the walkable ground.
  Bounds bounds;
  /// Rows are reused, so they are not in id order. Skip those whose kind is not `is_shown`.
  Entities entities;
  Keys keys;
  Headings headings;
  Fixtures fixtures;
  /// Of those that the atlas was built from.
  std::uint64_t standing_hash = 0;
  std::uint32_t npcs = 0;
  /// Simulated players count here, and not among the NPCs.
  std::uint32_t actors = 0;
  std::uint32_t projectiles = 0;
  /// Of the NPCs.
  std::uint32_t asleep = 0;
  std::uint32_t paths_waiting = 0;
  /// In a zone: how many entities of others it mirrors, and how many of its own wait at a border.
  std::uint32_t mirrors = 0;
  std::uint32_t handovers_waiting = 0;
  /// Since the world began. One that NPCs share counts once.
  std::uint64_t path_searches = 0;
};

}  // namespace throng::sim

/// All that a world file defines, validated and immutable. Worlds share it.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "content/diagnostics.hpp"
#include "core/entities.hpp"
#include "mind/activity.hpp"
#include "mind/library.hpp"
#include "mind/reading/inquiry.hpp"
#include "motion/walkers.hpp"
#include "nav/atlas/atlas.hpp"
#include "nav/atlas/features.hpp"
#include "nav/terrain/terrain.hpp"
#include "senses/factions.hpp"
#include "senses/trails.hpp"
#include "sim/package.hpp"
#include "sim/view.hpp"
#include "sim/zones.hpp"
#include "tactics/playbook.hpp"

namespace throng::sim {

/// In one world, at one time.
constexpr std::uint32_t max_entities = 4000000;

/// Its brain and senses are in the mind's library, under the same number.
struct Archetype {
  EntityKind kind = EntityKind::npc;
  FactionId faction = FactionId::none;
  motion::BodySpec body;
  float hp = 0;
  nav::Representation representation = nav::Representation::navmesh;
  nav::ChartId chart{};
  /// A hash of all that it adds to `Content::ground_key`.
  std::uint64_t travel_key = 0;
};

/// Where NPCs appear: within `radius_m` of `centre`, on the island of `ground`.
struct SpawnArea {
  /// The ground nearest to the centre, which is also where they go if there is no room elsewhere.
  /// For free bodies it may be a point in the air, with no polygon.
  nav::Place ground;
  Vec2 centre;
  /// Infinite for all of the island.
  float radius_m = 0;
};

constexpr std::uint32_t no_pool = 0xFFFFFFFF;

/// Spawns that share a number of living NPCs.
struct Pool {
  std::string name;
  /// No more than its members have room for.
  std::uint32_t cap = 1;
  std::vector<std::uint32_t> members;
};

/// An entry of the world file's `spawns`.
struct Spawner {
  content::Location at;
  ArchetypeId archetype = ArchetypeId::none;
  std::uint32_t count = 1;
  std::string key;
  /// As written. Absent means all over the largest island.
  std::optional<Vec3> point;
  SpawnArea area;
  /// Random if absent.
  std::optional<float> yaw;
  /// The least and the most.
  std::optional<std::array<float, 2>> respawn_s;
  /// Absent for its archetype's.
  std::optional<float> corpse_s;
  std::uint32_t pool = no_pool;
  float weight = 1;
  /// Empty for none.
  std::string squad;
  /// The number of a text.
  std::uint32_t role = 0;
  std::vector<mind::Setting> settings;
};

struct Content {
  /// What it was loaded from.
  std::shared_ptr<const Package> package;
  /// Hashes of the `map` of the world file and its instances, and of all that the atlas follows
  /// from but doors and obstacles. They tell what a reload has changed.
  std::uint64_t map_key = 0;
  std::uint64_t ground_key = 0;
  /// A hash of the files and the map that it was made from.
  std::uint64_t source_key = 0;
  /// The worlds that the world file names under `instances`. They have none of their own.
  std::map<std::string, std::shared_ptr<const Content>> instances;

  std::uint64_t seed = 1;
  std::uint32_t tick_rate = 20;
  /// Steps that path searches may take in a second of simulated time.
  std::uint64_t path_work_per_s = 10000000;
  /// The same for planners.
  std::uint64_t plan_work_per_s = 10000000;

  senses::Factions factions;
  /// By ArchetypeId. Those of squads come last, and are not among `names`.
  std::vector<Archetype> archetypes;
  motion::Physics physics;
  combat::Rulebook rulebook;
  tactics::Playbook playbook;
  /// Absent if all are always awake.
  std::optional<mind::ActivitySpec> activity;
  Zoning zoning;
  mind::Library library;
  std::vector<Spawner> spawners;
  std::vector<Pool> pools;
  std::shared_ptr<const Names> names;
  /// The doors and obstacles that the world starts with, and the atlas that has them.
  std::vector<nav::Fixture> fixtures;
  std::shared_ptr<const nav::Atlas> atlas;

  std::shared_ptr<const nav::Terrain> terrain;
};

inline mind::WorldTerms terms_of(const Content& content) {
  return {content.library, content.rulebook, content.playbook, content.factions.names,
          content.names->archetypes};
}

}  // namespace throng::sim

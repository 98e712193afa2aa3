/// All the state of one world. What is not in these tables is content, or a cache.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "combat/records.hpp"
#include "core/entities.hpp"
#include "core/free_runs.hpp"
#include "core/table.hpp"
#include "mind/activity.hpp"
#include "mind/duties.hpp"
#include "mind/minds.hpp"
#include "mind/planning.hpp"
#include "mind/post.hpp"
#include "mind/stations.hpp"
#include "motion/kinetics.hpp"
#include "motion/planner.hpp"
#include "motion/routes.hpp"
#include "motion/tracking.hpp"
#include "motion/walkers.hpp"
#include "senses/percepts.hpp"
#include "sim/border/tables.hpp"
#include "sim/fixtures.hpp"
#include "sim/id_blocks.hpp"
#include "sim/politics.hpp"
#include "tactics/influence.hpp"

namespace throng::sim {

/// What belongs to no one world. One row.
struct Host : Table {
  Host() : Table("host") { resize(1); }

  /// No world holds it, so that one in which nothing happens does not change.
  Column<Tick> tick{*this, "tick"};
  /// The end of the last block that was given out.
  Column<EntityId> last_id{*this, "last_id", EntityId{main_world_ids}};
  Column<std::uint64_t> instances_made{*this, "instances_made"};
};

/// One row.
struct Globals : Table {
  Globals() : Table("globals") { resize(1); }

  Column<std::uint64_t> seed{*this, "seed"};
  Column<EntityId> last_id{*this, "last_id"};
  /// The end of its present block of ids.
  Column<EntityId> last_own_id{*this, "last_own_id"};
  /// Its name under the world file's `instances`; empty for the world file itself.
  Column<Text<max_key_bytes>> made_from{*this, "made_from"};
  /// The zone that it is, unless it is a whole world.
  Column<ZoneId> zone{*this, "zone", ZoneId::none};
};

/// Whether an entity may have this id: it is none that this world has yet to give out.
bool is_foreign_or_given(const Globals& globals, EntityId id);

constexpr std::uint32_t no_spawner = 0xFFFFFFFF;

/// Has the same rows as `Entities`.
struct Origins : Table {
  Origins() : Table("origins") {}

  /// Its place among the world file's spawns.
  Column<std::uint32_t> spawner{*this, "spawner", no_spawner};
};

/// Has the same rows as `Entities`, but they belong to no entity, and outlast those.
struct RowRanks : Table {
  RowRanks() : Table("row_ranks") {}

  /// Of the place where the first who had the row was born: see `Vacancies`.
  Column<std::uint32_t> rank{*this, "rank"};
};

/// Ascending by `due`.
struct Respawns : Table {
  Respawns() : Table("respawns") {}

  Column<Tick> due{*this, "due"};
  Column<std::uint32_t> spawner{*this, "spawner"};
};

struct State {
  /// Every table below, and those of them that have a row for each entity.
  std::vector<Table*> tables;
  std::vector<Table*> entity_tables;

  /// A table that puts itself on the lists.
  template <typename T, bool per_entity = false>
  struct Listed : T {
    template <typename... Name>
    explicit Listed(State& whole, Name... name) : T(name...) {
      whole.tables.push_back(this);
      if (per_entity) {
        whole.entity_tables.push_back(this);
      }
    }
  };

  Listed<Globals> globals{*this};
  Listed<Entities, true> entities{*this};
  Listed<FreeRows> free_entities{*this, "free_entities"};
  Listed<RowRanks> row_ranks{*this};
  Listed<Keys> keys{*this};
  Listed<FreeRows> free_keys{*this, "free_keys"};
  Listed<motion::Walkers, true> walkers{*this};
  Listed<motion::Kinetics, true> kinetics{*this};
  Listed<motion::Missiles> missiles{*this};
  Listed<FreeRows> free_missiles{*this, "free_missiles"};
  Listed<motion::Tracks, true> tracks{*this};
  Listed<motion::Routes> routes{*this};
  Listed<FreeRows> free_routes{*this, "free_routes"};
  Listed<motion::Stops> stops{*this};
  Listed<FreeRows> free_stops{*this, "free_stops"};
  Listed<motion::PathQueue> path_queue{*this};
  Listed<motion::PathBudget> path_budget{*this};
  Listed<senses::Percepts, true> percepts{*this};
  Listed<senses::Contacts> contacts{*this};
  Listed<FreeRuns> free_contacts{*this, "free_contacts"};
  Listed<senses::Trails> trails{*this};
  Listed<FreeRuns> free_trails{*this, "free_trails"};
  Listed<Relations> relations{*this};
  Listed<combat::Fighters, true> fighters{*this};
  Listed<combat::Casts, true> casts{*this};
  Listed<combat::Threats> threats{*this};
  Listed<FreeRuns> free_threats{*this, "free_threats"};
  Listed<combat::Wounds> wounds{*this};
  Listed<FreeRuns> free_wounds{*this, "free_wounds"};
  Listed<combat::Auras> auras{*this};
  Listed<FreeRuns> free_auras{*this, "free_auras"};
  Listed<combat::Cooldowns> cooldowns{*this};
  Listed<FreeRuns> free_cooldowns{*this, "free_cooldowns"};
  Listed<combat::Traits> traits{*this};
  Listed<FreeRuns> free_traits{*this, "free_traits"};
  Listed<combat::Struck> struck{*this};
  Listed<FreeRuns> free_struck{*this, "free_struck"};
  Listed<tactics::InfluencePages> influence{*this};
  Listed<FreeRows> free_influence{*this, "free_influence"};
  Listed<mind::Minds, true> minds{*this};
  Listed<mind::Memory> memory{*this};
  Listed<FreeRuns> free_memory{*this, "free_memory"};
  Listed<mind::Boards> boards{*this};
  Listed<FreeRows> free_boards{*this, "free_boards"};
  Listed<mind::Post> post{*this};
  Listed<mind::PlanQueue> plan_queue{*this};
  Listed<mind::PlanBudget> plan_budget{*this};
  Listed<mind::Wakes, true> wakes{*this};
  Listed<mind::Duties, true> duties{*this};
  Listed<mind::Stations, true> stations{*this};
  Listed<mind::StationQueue> station_queue{*this};
  Listed<mind::StationBudget> station_budget{*this};
  Listed<Origins, true> origins{*this};
  Listed<Respawns> respawns{*this};
  Listed<Fixtures> fixtures{*this};
  Listed<Solids> building{*this, "fixtures_building"};
  Listed<Solids> standing{*this, "fixtures_standing"};
  Listed<Rebuild> rebuild{*this};
  Listed<Neighbours> neighbours{*this};
  Listed<Passports, true> passports{*this};
  Listed<Exports> exports{*this};

  /// A table that the image lacks keeps its initial values. Throws an InputError for damage.
  void restore(const StateImage& image);

  combat::Records combat_records(const combat::Rulebook& book, const nav::Terrain& terrain) {
    return {book,
            terrain,
            entities,
            fighters,
            casts,
            {fighters.threats, threats, free_threats},
            {fighters.wounds, wounds, free_wounds},
            {fighters.auras, auras, free_auras},
            {fighters.cooldowns, cooldowns, free_cooldowns},
            {fighters.traits, traits, free_traits},
            {fighters.struck, struck, free_struck}};
  }

  FixtureTables fixture_tables() { return {fixtures, building, standing, rebuild}; }
};

}  // namespace throng::sim

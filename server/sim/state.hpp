/// All the state of one world. What is not in these tables is content, or a cache.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/entities.hpp"
#include "core/free_runs.hpp"
#include "core/table.hpp"
#include "mind/minds.hpp"
#include "mind/planning.hpp"
#include "mind/post.hpp"
#include "motion/kinetics.hpp"
#include "motion/planner.hpp"
#include "motion/routes.hpp"
#include "motion/tracking.hpp"
#include "motion/walkers.hpp"
#include "senses/percepts.hpp"
#include "sim/fixtures.hpp"
#include "tactics/influence.hpp"

namespace throng::sim {

/// Each world of a deployment gives out ids from its own range of this many.
constexpr std::uint64_t ids_per_world = std::uint64_t{1} << 40U;

/// One row.
struct Globals : Table {
  Globals() : Table("globals") { resize(1); }

  Column<Tick> tick{*this, "tick"};
  Column<std::uint64_t> seed{*this, "seed"};
  Column<EntityId> last_id{*this, "last_id"};
};

constexpr std::uint32_t no_spawner = 0xFFFFFFFF;

/// Has the same rows as `Entities`.
struct Origins : Table {
  Origins() : Table("origins") {}

  /// Its place among the world file's spawns.
  Column<std::uint32_t> spawner{*this, "spawner", no_spawner};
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
    explicit Listed(State& owner, Name... name) : T(name...) {
      owner.tables.push_back(this);
      if (per_entity) {
        owner.entity_tables.push_back(this);
      }
    }
  };

  Listed<Globals> globals{*this};
  Listed<Entities, true> entities{*this};
  Listed<FreeRows> free_entities{*this, "free_entities"};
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
  Listed<tactics::Influence> influence{*this};
  Listed<mind::Minds, true> minds{*this};
  Listed<mind::Memory> memory{*this};
  Listed<FreeRuns> free_memory{*this, "free_memory"};
  Listed<mind::Boards> boards{*this};
  Listed<FreeRows> free_boards{*this, "free_boards"};
  Listed<mind::Post> post{*this};
  Listed<mind::PlanQueue> plan_queue{*this};
  Listed<mind::PlanBudget> plan_budget{*this};
  Listed<Origins, true> origins{*this};
  Listed<Respawns> respawns{*this};
  Listed<Fixtures> fixtures{*this};
  Listed<Solids> building{*this, "fixtures_building"};
  Listed<Solids> standing{*this, "fixtures_standing"};
  Listed<Rebuild> rebuild{*this};

  FixtureTables fixture_tables() { return {fixtures, building, standing, rebuild}; }
};

}  // namespace throng::sim

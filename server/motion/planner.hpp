/// Answers walkers' requests for routes, first come first served, within a budget of work per tick.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/entities.hpp"
#include "core/worker_pool.hpp"
#include "motion/routes.hpp"
#include "motion/walkers.hpp"
#include "nav/mesh/query.hpp"

namespace throng::motion {

/// Oldest first. A walker whose goal changes while it waits keeps its place.
struct PathQueue : Table {
  PathQueue() : Table("path_queue") {}

  Column<Row> row{*this, "row"};
  Column<EntityId> id{*this, "id"};
};

/// One row.
struct PathBudget : Table {
  PathBudget() : Table("path_budget") { resize(1); }

  /// A search runs to its end, so a tick can overspend. Later ticks pay that back.
  Column<std::uint64_t> debt{*this, "debt"};
};

/// The tables that planning writes.
struct PlanTables {
  Walkers& walkers;
  Routes& routes;
  FreeRows& free_routes;
  PathQueue& queue;
  PathBudget& budget;
};

/// Holds only scratch space.
class Planner {
 public:
  /// `queries` has one for each worker. Work is counted in polygons looked at.
  void plan(const Entities& entities, const PlanTables& tables, std::uint64_t work_per_tick,
            std::span<nav::Query> queries, WorkerPool& pool);

 private:
  struct Search {
    Row row = no_row;
    /// Empty if the goal cannot be reached.
    std::vector<nav::PolyRef> corridor;
    Vec2 end;
    std::uint32_t work = 0;
  };

  std::size_t gather_wave(const Entities& entities, const PlanTables& tables, std::uint64_t work,
                          Row& served);
  static void search(const Entities& entities, const Walkers& walkers, nav::Query& query,
                     Search& job);

  std::vector<Search> wave_;
};

}  // namespace throng::motion

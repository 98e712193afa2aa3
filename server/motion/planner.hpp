/// Answers walkers' requests for routes, first come first served, within a budget of work per tick.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/entities.hpp"
#include "core/worker_pool.hpp"
#include "motion/kinetics.hpp"
#include "motion/legs.hpp"
#include "motion/routes.hpp"
#include "motion/stops.hpp"
#include "motion/walkers.hpp"
#include "nav/atlas/path_finder.hpp"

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
  /// Since the world began. A search that is shared counts once.
  Column<std::uint64_t> searches{*this, "searches"};
};

/// The tables that planning writes.
struct PlanTables {
  Walkers& walkers;
  Routes& routes;
  FreeRows& free_routes;
  Stops& stops;
  FreeRows& free_stops;
  PathQueue& queue;
  PathBudget& budget;
};

/// May bend a walker's way by giving it other turns, of which it stops at those that are borders.
/// It returns the work that it did, and is called from several threads.
using Detours = FunctionRef<std::uint32_t(Row walker, std::vector<nav::Turn>& turns)>;

/// Holds only scratch space.
class Planner {
 public:
  /// Work is counted as by `PathFinder::work`.
  void plan(const Arena& arena, const PlanTables& tables, const Detours& detours,
            std::uint64_t work_per_tick, WorkerPool& pool);

 private:
  /// Requests that one search answers: a stretch of `order_`.
  struct Group {
    std::size_t begin;
    std::size_t end;
    std::uint32_t work = 0;
  };

  struct Worker {
    nav::PathFinder whole;
    nav::PathFinder leg;
    std::vector<nav::Place> starts;
  };

  void widen_wave();
  void gather_wave(const Entities& entities, const PlanTables& tables, std::uint64_t work,
                   Row& served);
  void form_groups(const Walkers& walkers);
  void search(const PlanTables& tables, const nav::Atlas& atlas, const Detours& detours,
              Worker& worker, Group& group);

  /// Only as many are in use as `order_` has.
  std::vector<LegPlan> wave_;
  std::vector<std::uint32_t> order_;
  std::vector<Group> groups_;
  std::vector<Worker> workers_;
};

}  // namespace throng::motion

/// The phase in which the plans that NPCs have asked for are searched, within a budget.
#pragma once

#include "core/table.hpp"
#include "mind/agent.hpp"
#include "mind/plan_search.hpp"

namespace throng::mind {

/// Oldest first.
struct PlanQueue : Table {
  PlanQueue() : Table("plan_queue") {}

  Column<EntityId> id{*this, "id"};
  Column<Row> row{*this, "row"};
  Column<TaskIndex> planner{*this, "planner"};

  void add(EntityId asker, Row asker_row, TaskIndex task);
};

/// One row.
struct PlanBudget : Table {
  PlanBudget() : Table("plan_budget") { resize(1); }

  /// A search is never cut short. What it overspends, later ticks repay.
  Column<std::uint64_t> debt{*this, "debt"};
};

void serve_plans(const Situation& world, PlanQueue& queue, PlanBudget& budget,
                 std::uint64_t work_per_tick, PlanSearch& search);

}  // namespace throng::mind

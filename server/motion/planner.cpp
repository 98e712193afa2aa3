#include "motion/planner.hpp"

#include <algorithm>
#include <tuple>

#include "core/fetch.hpp"
#include "motion/following.hpp"

namespace throng::motion {
namespace {

/// Searches run in parallel waves, and the budget is checked between waves.
constexpr std::size_t max_wave = 1024;

/// Fewer with one goal do better to search each for itself.
constexpr std::size_t least_to_share = 8;

constexpr Row routes_fetched_ahead = 4;

/// A guess, which only sizes waves.
std::uint64_t expected_work(Vec3 from, Vec3 to) {
  return 16 + static_cast<std::uint64_t>(2 * distance(from, to));
}

void enqueue_requests(const Arena& arena, PathQueue& queue) {
  Walkers& walkers = arena.walkers;
  static_assert((raw(Request::wanted) & raw(Request::queued)) == 0);
  arena.awake.for_picked(
      [&](Row first) { return pick_with_bits(&walkers.request[first], raw(Request::wanted)); },
      [&](Row row) {
        walkers.request.set(row, Request::queued);
        const Row place = queue.append_row();
        queue.row.set(place, row);
        queue.id.set(place, arena.entities.id[row]);
      });
}

/// The serial steps before and after a search touch these, each of which would wait for memory.
void fetch_route(const Entities& entities, const Walkers& walkers, Row row) {
  fetch_row(row, entities.position, entities.radius, entities.stance, entities.link, walkers.move,
            walkers.polygon, walkers.goal, walkers.goal_polygon, walkers.chart,
            walkers.representation, walkers.keeps_stops, walkers.first_stop, walkers.planned_length,
            walkers.drift, walkers.route_first, walkers.route_next, walkers.route_end,
            walkers.corridor, walkers.corridor_at, walkers.corridor_end, walkers.leg_run_out,
            walkers.leg_passage, walkers.pace, walkers.acceleration, walkers.corner, walkers.berth,
            walkers.run_out);
}

/// Ends the leg at the walker's first stop, or with none at its goal, and returns where that is.
Vec2 take_leg_end(const PlanTables& tables, const nav::Mesh& mesh, const LegPlan& plan) {
  Walkers& walkers = tables.walkers;
  const Row row = plan.row;
  if (walkers.first_stop[row] == no_row) {
    walkers.leg_run_out.update(row, 0);
    walkers.leg_passage.update(row, nav::Passage::none);
    return flat(walkers.goal[row]);
  }
  const nav::Turn stop = tables.stops[walkers.first_stop[row]];
  drop_first_stop(walkers, tables.stops, tables.free_stops, row);
  const bool is_link = stop.passage != nav::Passage::none;
  const Vec2 end = flat(is_link ? mesh.start_of(stop.passage).point : plan.path.turns.back().point);
  const Row after = walkers.first_stop[row];
  const Vec2 onward = flat(after == no_row ? walkers.goal[row] : tables.stops.point[after]) - end;
  const float turning_m = turn_allowance_m(end - flat(plan.from.point), onward);
  walkers.leg_passage.update(row, stop.passage);
  walkers.leg_run_out.set(row,
                          is_link ? 0.5F : std::max(std::min(turning_m, length(onward)), 0.1F));
  return end;
}

void adopt(const Entities& entities, const PlanTables& tables, const nav::Mesh& mesh,
           const LegPlan& plan) {
  Walkers& walkers = tables.walkers;
  const Row row = plan.row;
  if (!plan.keeps_stops) {
    release_stops(walkers, tables.stops, tables.free_stops, row);
    walkers.planned_length.set(row, plan.length_m);
    walkers.drift.update(row, 0);
  }
  if (!plan.is_found) {
    end_move(walkers, row, Move::unreachable);
    return;
  }
  add_stops(walkers, tables.stops, tables.free_stops, row, plan.stops);
  const nav::Corridor& corridor = plan.path.corridor;
  const std::size_t count =
      corridor.hops.empty() ? corridor.polygons.size() : corridor.hops[0].index;
  store_route(walkers, tables.routes, tables.free_routes, row,
              std::span(corridor.polygons).first(count), take_leg_end(tables, mesh, plan));
  aim(walkers, tables.routes, row, plan.from.point, entities.radius[row], mesh, Shortcut::never);
}

}  // namespace

/// Each has room for a usual way, so that plans do not go on growing one by one.
void Planner::widen_wave() {
  wave_.resize(std::min(4 * wave_.size() + 4, max_wave));
  for (LegPlan& plan : wave_) {
    plan.path.corridor.polygons.reserve(128);
    plan.path.turns.reserve(16);
  }
}

void Planner::gather_wave(const Entities& entities, const PlanTables& tables, std::uint64_t work,
                          Row& served) {
  order_.clear();
  for (std::uint64_t expected = 0;
       served < tables.queue.rows() && order_.size() < max_wave && expected < work; ++served) {
    const Row row = tables.queue.row[served];
    const Row later = std::min(served + routes_fetched_ahead, tables.queue.rows() - 1);
    if (tables.queue.row[later] < entities.rows()) {
      fetch_route(entities, tables.walkers, tables.queue.row[later]);
    }
    if (!entities.holds(row, tables.queue.id[served])) {
      continue;
    }
    tables.walkers.request.set(row, Request::none);
    if (tables.walkers.move[row] == Move::under_way) {
      if (order_.size() == wave_.size()) {
        widen_wave();
      }
      LegPlan& plan = wave_[order_.size()];
      order_.push_back(static_cast<std::uint32_t>(order_.size()));
      plan.row = row;
      plan.from = footing_of(entities, tables.walkers, row);
      plan.is_found = plan.keeps_stops = false;
      plan.stops.clear();
      plan.length_m = 0;
      plan.work = 0;
      expected += expected_work(plan.from.point, tables.walkers.goal[row]);
    }
  }
}

void Planner::form_groups(const Walkers& walkers) {
  const auto purpose = [&](std::uint32_t index) {
    const Row row = wave_[index].row;
    return std::tuple(walkers.goal[row].x, walkers.goal[row].z, walkers.goal_polygon[row],
                      walkers.chart[row], walkers.representation[row],
                      walkers.keeps_stops[row] != 0 ? index + 1 : 0);
  };
  std::sort(order_.begin(), order_.end(), [&](std::uint32_t a, std::uint32_t b) {
    return std::pair(purpose(a), a) < std::pair(purpose(b), b);
  });
  groups_.clear();
  for (std::size_t begin = 0, end = 0; begin < order_.size();) {
    while (end < order_.size() && purpose(order_[end]) == purpose(order_[begin])) {
      ++end;
    }
    groups_.push_back({begin, end - begin < least_to_share ? begin + 1 : end});
    begin = groups_.back().end;
  }
}

void Planner::search(const PlanTables& tables, const nav::Atlas& atlas, const Detours& detours,
                     Worker& worker, Group& group) {
  const Walkers& walkers = tables.walkers;
  LegPlan& first = wave_[order_[group.begin]];
  const nav::Chart& chart = atlas.chart(walkers.chart[first.row]);
  if (walkers.keeps_stops[first.row] != 0 &&
      plan_next_leg(chart, walkers, tables.stops, worker.leg, first)) {
    return;
  }
  worker.starts.clear();
  for (std::size_t place = group.begin; place < group.end; ++place) {
    LegPlan& plan = wave_[order_[place]];
    plan.origin = origin_of(*chart.mesh, walkers, tables.routes, plan.row, plan.from);
    worker.starts.push_back(plan.origin);
  }
  worker.whole.aim_at(chart, walkers.representation[first.row], goal_of(walkers, first.row),
                      worker.starts);
  for (std::size_t place = group.begin; place < group.end; ++place) {
    LegPlan& plan = wave_[order_[place]];
    const nav::WayResult result = worker.whole.find(place - group.begin, plan.path);
    if (result == nav::WayResult::found &&
        walkers.representation[plan.row] == nav::Representation::navmesh) {
      plan.work += detours(plan.row, plan.path.turns);
    }
    plan_first_leg(chart, walkers, result, worker.leg, plan);
  }
  group.work = worker.whole.work();
}

void Planner::plan(const Arena& arena, const PlanTables& tables, const Detours& detours,
                   std::uint64_t work_per_tick, WorkerPool& pool) {
  const Entities& entities = arena.entities;
  const nav::Atlas& atlas = arena.atlas;
  enqueue_requests(arena, tables.queue);
  workers_.resize(pool.size());
  std::uint64_t spent = tables.budget.debt[0];
  Row served = 0;
  while (served < tables.queue.rows() && spent < work_per_tick) {
    gather_wave(entities, tables, work_per_tick - spent, served);
    form_groups(tables.walkers);
    pool.run(groups_.size(), [&](std::size_t index, unsigned worker) {
      search(tables, atlas, detours, workers_[worker], groups_[index]);
    });
    for (const Group& group : groups_) {
      spent += group.work;
    }
    for (const LegPlan& plan : std::span(wave_).first(order_.size())) {
      spent += plan.work;
      adopt(entities, tables, atlas.mesh(tables.walkers.chart[plan.row]), plan);
    }
    tables.budget.searches.update(0, tables.budget.searches[0] + groups_.size());
  }
  tables.queue.drop_front(served);
  tables.budget.debt.update(0, spent - std::min(spent, work_per_tick));
}

}  // namespace throng::motion

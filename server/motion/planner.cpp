#include "motion/planner.hpp"

#include <algorithm>

#include "motion/following.hpp"
#include "nav/mesh/funnel.hpp"

namespace throng::motion {
namespace {

/// Searches run in parallel waves, and the budget is checked between waves.
constexpr std::size_t max_wave = 256;

/// A guess, which only sizes waves: a search covers an area that grows with the distance squared.
std::uint64_t expected_work(Vec3 from, Vec3 to) {
  return 16 + static_cast<std::uint64_t>(length_squared(to - from) / 64);
}

void enqueue_requests(const Entities& entities, Walkers& walkers, PathQueue& queue) {
  const std::span<const Request> requests = walkers.request.values();
  for (auto at = requests.begin();
       (at = std::find(at, requests.end(), Request::wanted)) != requests.end();) {
    const auto row = static_cast<Row>(at - requests.begin());
    walkers.request.set(row, Request::queued);
    const Row place = queue.append_row();
    queue.row.set(place, row);
    queue.id.set(place, entities.id[row]);
  }
}

void drop_front(PathQueue& queue, Row count) {
  for (Row place = count; count > 0 && place < queue.rows(); ++place) {
    queue.row.set(place - count, queue.row[place]);
    queue.id.set(place - count, queue.id[place]);
  }
  queue.resize(queue.rows() - count);
}

bool stays_within(const Tether& tether, const nav::Mesh& mesh,
                  std::span<const nav::PolyRef> corridor, Vec2 from, Vec2 to) {
  bool within = true;
  nav::pull_string(mesh, corridor, from, to, [&](const nav::Corner& corner) {
    within = tether.holds(corner.point);
    return within;
  });
  return within;
}

}  // namespace

std::size_t Planner::gather_wave(const Entities& entities, const PlanTables& tables,
                                 std::uint64_t work, Row& served) {
  wave_.resize(max_wave);
  std::size_t count = 0;
  for (std::uint64_t expected = 0;
       served < tables.queue.rows() && count < max_wave && expected < work; ++served) {
    const Row row = tables.queue.row[served];
    if (!entities.holds(row, tables.queue.id[served])) {
      continue;
    }
    tables.walkers.request.set(row, Request::none);
    if (tables.walkers.move[row] == Move::under_way) {
      wave_[count++].row = row;
      expected += expected_work(entities.position[row], tables.walkers.goal[row]);
    }
  }
  return count;
}

void Planner::search(const Entities& entities, const Walkers& walkers, nav::Query& query,
                     Search& job) {
  const nav::Mesh& mesh = query.mesh();
  const nav::Place from{entities.position[job.row], walkers.polygon[job.row]};
  const nav::Place to{walkers.goal[job.row], walkers.goal_polygon[job.row]};
  job.corridor.clear();
  job.end = flat(to.point);
  job.work = 1;
  if (mesh.island(from.polygon) != mesh.island(to.polygon)) {
    return;
  }
  nav::Trail trail;
  const bool in_view = query.cast(from, job.end, trail) >= 1 && trail.last() == to.polygon;
  job.work += static_cast<std::uint32_t>(trail.count);
  if (in_view) {
    job.corridor.assign(trail.span().begin(), trail.span().end());
    return;
  }
  const nav::SearchResult result = query.search(from, to, job.corridor);
  job.work += result.work;
  if (!result.complete) {
    job.end = mesh.polygon(job.corridor.back()).nearest(job.end);
  }
  const Tether tether = walkers.tether(job.row);
  const bool no_nearer = !result.complete && job.corridor.size() == 1;
  if (no_nearer || (tether.holds(flat(from.point)) &&
                    !stays_within(tether, mesh, job.corridor, flat(from.point), job.end))) {
    job.corridor.clear();
  }
}

void Planner::plan(const Entities& entities, const PlanTables& tables, std::uint64_t work_per_tick,
                   std::span<nav::Query> queries, WorkerPool& pool) {
  Walkers& walkers = tables.walkers;
  enqueue_requests(entities, walkers, tables.queue);
  std::uint64_t spent = tables.budget.debt[0];
  Row served = 0;
  while (served < tables.queue.rows() && spent < work_per_tick) {
    const std::size_t count = gather_wave(entities, tables, work_per_tick - spent, served);
    pool.run(count, [&](std::size_t index, unsigned worker) {
      search(entities, walkers, queries[worker], wave_[index]);
    });
    for (const Search& job : std::span(wave_).first(count)) {
      spent += job.work;
      if (job.corridor.empty()) {
        end_move(walkers, job.row, Move::unreachable);
        continue;
      }
      store_route(walkers, tables.routes, tables.free_routes, job.row, job.corridor, job.end);
      aim(walkers, tables.routes, job.row, entities.position[job.row], entities.radius[job.row],
          queries[0], Shortcut::always);
    }
  }
  drop_front(tables.queue, served);
  tables.budget.debt.update(0, spent - std::min(spent, work_per_tick));
}

}  // namespace throng::motion

// One tick of a world: its phases, in their order.

#include <algorithm>

#include "mind/decide.hpp"
#include "motion/refit.hpp"
#include "sim/ballistics.hpp"
#include "sim/battle/clockwork.hpp"
#include "sim/border/deeds.hpp"
#include "sim/settling.hpp"
#include "sim/spawners.hpp"
#include "sim/world.hpp"
#include "tactics/detours.hpp"
#include "tactics/sources.hpp"

namespace throng::sim {

void World::step(Tick now, const PhaseObserver& observer) {
  const auto run = [&](Phase phase, auto work) {
    (this->*work)();
    if (observer) {
      observer(phase);
    }
  };
  set_clock(now);
  run(Phase::rebuild, &World::commit_rebuild);
  run(Phase::survey, &World::survey);
  run(Phase::timers, &World::run_timers);
  run(Phase::decide, &World::decide);
  run(Phase::resolve, &World::resolve);
  run(Phase::plans, &World::make_plans);
  run(Phase::paths, &World::plan_paths);
  run(Phase::move, &World::move);
  run(Phase::physics, &World::run_physics);
  run(Phase::casts, &World::run_casts);
  run(Phase::deaths, &World::bury_and_respawn);
  run(Phase::border, &World::close_border);
  run(Phase::seal, &World::seal);
  run(Phase::publish, &World::publish);
}

void World::commit_rebuild() {
  const auto before = keeper_.commit(situation_.now);
  situation_.has_new_atlas = before != nullptr;
  if (before) {
    situation_.atlas = &keeper_.atlas();
    rouser_.wake_undermined(*before);
    influence_.follow(*before, keeper_.atlas());
    motion::refit_walkers(state_.entities, state_.walkers, state_.routes, state_.stops, *before,
                          keeper_.atlas(), pool_);
    population_.remove_groundless();
    activity_.awake.refresh();
    motion::wake_props(arena_of(consequences()));
  }
  keeper_.begin_rebuild(situation_.now);
}

void World::survey() {
  rouser_.review();
  motion::stop_silent_actors(state_.entities, state_.tracks, rouser_.actors(), situation_.now);
  rosters_.forget();
  run_side_by_side(
      pool_,
      [&] { tactics::gather_sources(influence_, records_, activity_.awake, situation_.now); },
      [&] {
        // A pet takes the faction of its owner, which may be any.
        rosters_.sort(state_.entities,
                      population_.pets() > 0 ? senses::everyone : politics_.watched());
        senses::extend_trails(state_.percepts, state_.trails, state_.free_trails, state_.entities,
                              activity_.awake.rows(), politics_.trail_times_s(), situation_.now);
      });
  mind::deliver(situation_, state_.post, rosters_);
  influence_.spread_passers(pool_);
  const motion::Arena arena = arena_of(consequences());
  run_side_by_side(
      pool_, [&] { crowd_.sort(arena); }, [&] { influence_.end_rounds(situation_.now); });
}

void World::run_timers() {
  carry_out_deeds(consequences());
  rouser_.ring_alarms();
  sim::run_timers(consequences());
  usher_.assign(records_, activity_.awake, state_.walkers, keeper_.atlas(), situation_.now, pool_);
}

void World::decide() {
  staff_.decide(state_, population_, pool_);
  mind::decide(situation_, pool_, notices_);
  rouser_.set_alarms();
  report_notices();
}

void World::resolve() {
  resolver_.resolve(consequences());
}

void World::make_plans() {
  mind::serve_plans(situation_, state_.plan_queue, state_.plan_budget,
                    content_->plan_work_per_s / content_->tick_rate, plan_search_);
  quartermaster_.serve(situation_, state_.station_queue, state_.station_budget);
}

void World::plan_paths() {
  tactics::renew_detours(content_->playbook, arena_of(consequences()));
  const auto bend = [&](Row row, std::vector<nav::Turn>& turns) {
    return tactics::bend_way(influence_,
                             {content_->playbook.aversions[raw(state_.entities.archetype[row])],
                              state_.walkers.chart[row], state_.walkers.tether(row)},
                             turns);
  };
  planner_.plan(arena_of(consequences()),
                {state_.walkers, state_.routes, state_.free_routes, state_.stops, state_.free_stops,
                 state_.path_queue, state_.path_budget},
                bend, content_->path_work_per_s / content_->tick_rate, pool_);
}

void World::move() {
  border_.hold_back(steers_);
  crowd_.step(arena_of(consequences()), state_.routes, steers_, pool_, notices_);
  report_notices();
}

void World::run_physics() {
  sim::run_physics(consequences(), state_.missiles, crowd_.bodies(), outcomes_);
}

void World::run_casts() {
  rosters_.forget();
  sim::run_casts(consequences());
}

void World::bury_and_respawn() {
  launch_shots(consequences());
  for (const Row row : outcomes_.spent) {
    population_.remove(row, EventKind::despawned);
  }
  outcomes_.spent.clear();
  for (const combat::Death& death : pending_.deaths) {
    bury(*content_, population_, state_.respawns, death);
  }
  pending_.deaths.clear();
  tend_summons(consequences());
  respawn_due(*content_, population_, state_.respawns);
  rosters_.forget();
}

void World::close_border() {
  border_.close(pending_.deeds, letters_);
}

void World::report_notices() {
  notices_.drain(
      [&](const Notice& notice) { population_.report(notice.row, notice.kind, notice.reason); });
}

void World::seal() {
  activity_.awake.refresh();
  report_.table_hashes.clear();
  sealer_.seal(state_.tables, pool_);
  for (const Table* table : state_.tables) {
    report_.table_hashes.push_back({table->name(), table->hash()});
  }
}

void World::publish() {
  // A view that nobody else holds is brought up to date, which copies only what has changed.
  report_.view.reset();
  auto spare = std::find_if(views_.begin(), views_.end(),
                            [](const auto& view) { return view.use_count() == 1; });
  if (spare == views_.end()) {
    spare = views_.insert(spare, std::make_shared<View>());
  }
  // Taking a reference also orders these writes after the last reader's release.
  const std::shared_ptr<View> view = *spare;
  view->tick = situation_.now.tick;
  view->made_from = state_.globals.made_from[0].view();
  view->content = content_;
  view->atlas = keeper_.shared_atlas();
  view->instance = report_.instance;
  view->names = content_->names;
  view->bounds = content_->atlas->mesh({}).bounds();
  view->entities.mirror(state_.entities);
  view->keys.mirror(state_.keys);
  view->headings.mirror(state_.walkers);
  view->fixtures.mirror(state_.fixtures);
  view->standing_hash = state_.standing.hash();
  view->npcs = population_.npcs();
  view->actors = population_.actors();
  view->projectiles = population_.projectiles();
  view->asleep = rouser_.asleep();
  view->mirrors = population_.mirrors();
  view->handovers_waiting = border_.waiting();
  view->paths_waiting = state_.path_queue.rows();
  view->path_searches = state_.path_budget.searches[0];
  report_.view = view;
}

}  // namespace throng::sim

#include "sim/world.hpp"

#include <algorithm>

#include "mind/decide.hpp"
#include "motion/refit.hpp"
#include "sim/inputs.hpp"
#include "sim/state_check.hpp"

namespace throng::sim {

void World::step(std::span<const Command> commands, std::span<CommandResult> results) {
  report_.events.clear();
  set_clock(tick() + 1);
  apply_inputs(commands, results);
  commit_rebuild();
  survey();
  decide();
  plan_paths();
  move();
  bury_and_respawn();
  seal();
  publish();
}

World::World(std::shared_ptr<const Content> content, WorkerPool& pool, WorldReport& report)
    : content_(std::move(content)),
      pool_(pool),
      report_(report),
      keeper_(state_.fixture_tables(), content_->atlas),
      situation_{content_->library,     content_->factions, state_.entities,  rosters_,
                 state_.influence,      state_.routes,      &keeper_.atlas(), {},
                 state_.minds,          state_.percepts,    state_.walkers,   state_.entities.state,
                 state_.entities.target},
      population_(*content_, state_, situation_, report.events) {}

void World::populate(std::uint64_t seed, std::uint32_t number) {
  state_.globals.seed.set(0, seed);
  state_.globals.last_id.set(0, EntityId{number * ids_per_world});
  set_clock(Tick{0});
  keeper_.add_world_fixtures(content_->fixtures);
  population_.add_world_spawns();
  seal();
  publish();
}

void World::restore(const StateImage& image) {
  std::vector<const Table*> restored;
  for (Table* table : state_.tables) {
    for (const TableImage& saved : image) {
      if (saved.name == table->name()) {
        table->restore(saved);
        restored.push_back(table);
      }
    }
  }
  // A table that is newer than the keyframe starts with its initial values.
  for (Table* table : state_.entity_tables) {
    if (std::find(restored.begin(), restored.end(), table) == restored.end()) {
      table->resize(state_.entities.rows());
    }
  }
  check_fixtures(state_);
  keeper_.catch_up();
  situation_.atlas = &keeper_.atlas();
  check_state(state_, *content_, keeper_.atlas());
  set_clock(tick());
  population_.index();
  seal();
  publish();
}

StateImage World::capture() const {
  StateImage image;
  for (const Table* table : state_.tables) {
    image.push_back(table->capture());
  }
  return image;
}

void World::set_clock(Tick tick) {
  state_.globals.tick.set(0, tick);
  situation_.now = {tick, content_->tick_rate, state_.globals.seed[0]};
}

void World::apply_inputs(std::span<const Command> commands, std::span<CommandResult> results) {
  const CommandScope scope{*content_,   situation_, state_.entities,        state_.tracks,
                           population_, deaths_,    state_.fixture_tables()};
  for (std::size_t index = 0; index < commands.size(); ++index) {
    if (commands[index].instance == report_.instance) {
      results[index] = apply(commands[index], scope);
    }
  }
}

void World::commit_rebuild() {
  const auto before = keeper_.commit(situation_.now);
  situation_.has_new_atlas = before != nullptr;
  if (before) {
    situation_.atlas = &keeper_.atlas();
    motion::refit_walkers(state_.entities, state_.walkers, state_.routes, state_.stops, *before,
                          keeper_.atlas(), pool_);
    population_.remove_groundless();
  }
  keeper_.begin_rebuild(situation_.now);
}

void World::survey() {
  motion::stop_silent_actors(state_.entities, state_.tracks, situation_.now);
  crowd_.sort(state_.entities, state_.walkers);
  rosters_.sort(state_.entities, content_->watched);
  influence_mapper_.update(state_.influence, state_.entities, content_->influential,
                           situation_.now);
}

void World::decide() {
  mind::decide(situation_, pool_, notices_);
  report_notices();
}

void World::plan_paths() {
  planner_.plan(state_.entities,
                {state_.walkers, state_.routes, state_.free_routes, state_.stops, state_.free_stops,
                 state_.path_queue, state_.path_budget},
                keeper_.atlas(), content_->path_work_per_s / content_->tick_rate, pool_);
}

void World::move() {
  crowd_.step(state_.entities, state_.walkers, state_.routes, situation_.now, keeper_.atlas(),
              pool_, notices_);
  report_notices();
}

void World::bury_and_respawn() {
  for (const combat::Death& death : deaths_) {
    population_.bury(death);
  }
  deaths_.clear();
  population_.respawn_due();
}

void World::report_notices() {
  notices_.drain(
      [&](const Notice& notice) { population_.report(notice.row, notice.kind, notice.failure); });
}

void World::seal() {
  report_.table_hashes.clear();
  for (Table* table : state_.tables) {
    report_.table_hashes.push_back({table->name(), table->seal(pool_)});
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
  view->tick = tick();
  view->instance = report_.instance;
  view->names = content_->names;
  view->entities.mirror(state_.entities);
  view->keys.mirror(state_.keys);
  view->npcs = population_.npcs();
  view->actors = population_.actors();
  view->paths_waiting = state_.path_queue.rows();
  view->path_searches = state_.path_budget.searches[0];
  report_.view = view;
}

}  // namespace throng::sim

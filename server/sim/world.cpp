#include "sim/world.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "mind/decide.hpp"
#include "motion/refit.hpp"
#include "sim/ballistics.hpp"
#include "sim/battle/clockwork.hpp"
#include "sim/border/deeds.hpp"
#include "sim/inputs.hpp"
#include "sim/refusal.hpp"
#include "sim/settling.hpp"
#include "sim/spawners.hpp"
#include "sim/state_check.hpp"
#include "sim/transfer.hpp"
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

World::World(std::shared_ptr<const Content> content, WorkerPool& pool, Host& host,
             WorldReport& report)
    : content_(std::move(content)),
      pool_(pool),
      report_(report),
      keeper_(state_.fixture_tables(), content_->atlas),
      activity_{state_.wakes, content_->activity ? &*content_->activity : nullptr},
      sleepers_(content_->atlas->mesh({}).bounds()),
      rosters_(activity_.awake, sleepers_),
      influence_(content_->playbook, *content_->terrain, state_.influence, state_.free_influence),
      politics_(*content_, state_.relations),
      records_(state_.combat_records(content_->rulebook, *content_->terrain)),
      situation_{.library = content_->library,
                 .factions = politics_.factions(),
                 .entities = state_.entities,
                 .rosters = rosters_,
                 .trails = state_.trails,
                 .influence = influence_,
                 .routes = state_.routes,
                 .boards = state_.boards,
                 .physics = content_->physics,
                 .missiles = state_.missiles,
                 .combat = records_,
                 .spawners = state_.origins.spawner,
                 .atlas = &keeper_.atlas(),
                 .minds = state_.minds,
                 .memory = state_.memory,
                 .percepts = state_.percepts,
                 .contacts = state_.contacts,
                 .walkers = state_.walkers,
                 .kinetics = state_.kinetics,
                 .steers = steers_,
                 .states = state_.entities.state,
                 .targets = state_.entities.target,
                 .yaws = state_.entities.yaw,
                 .intents = intents_,
                 .dozes = dozes_,
                 .activity = activity_,
                 .duties = state_.duties,
                 .musters = musters_,
                 .stations = state_.stations},
      rouser_(state_, situation_, sleepers_, content_->zoning),
      population_(*content_, state_, host, situation_, rouser_, report.events) {}

std::string made_from(const StateImage& image) {
  Globals globals;
  for (const TableImage& table : image) {
    if (table.name == globals.name()) {
      globals.restore(table);
    }
  }
  return globals.rows() == 1 ? std::string(globals.made_from[0].view()) : "";
}

void World::populate(const Founding& founding) {
  state_.globals.seed.set(0, founding.seed);
  state_.globals.made_from.set(0, Text<max_key_bytes>::from(founding.made_from));
  if (founding.is_main) {
    state_.globals.last_own_id.set(0, EntityId{id_base(founding.zone) + main_world_ids});
  }
  state_.globals.zone.set(0, founding.zone);
  state_.neighbours.resize(
      founding.zone == ZoneId::none ? 0 : static_cast<Row>(content_->zoning.zones.size()));
  population_.reserve_ids(1);
  set_clock(founding.tick);
  keeper_.add_world_fixtures(content_->fixtures);
  influence_.start(keeper_.atlas());
  population_.squads().start();
  add_world_spawns(*content_, population_);
  border_.index();
  seal();
  publish();
}

void World::restore(const StateImage& image, Tick tick) {
  state_.restore(image);
  check_fixtures(state_);
  keeper_.catch_up();
  situation_.atlas = &keeper_.atlas();
  check_state(state_, *content_, keeper_.atlas(), tick);
  set_clock(tick);
  politics_.catch_up();
  population_.index();
  influence_.start(keeper_.atlas());
  quartermaster_.index(state_.stations);
  border_.index();
  seal();
  publish();
}

void World::take_over(World& former, Tick tick) {
  former.set_clock(tick);
  const Renumbering heir(*former.content_, *content_);
  report_.events.push_back({EventKind::reloaded});

  dismiss_heirless(former.state_, heir, former.population_);
  end_heirless_combat(heir, *content_, former.consequences());
  for (std::size_t table = 0; table < state_.tables.size(); ++table) {
    state_.tables[table]->restore(former.state_.tables[table]->capture());
  }
  set_clock(tick);
  keeper_.catch_up();
  situation_.atlas = &keeper_.atlas();
  const Transfer transfer{*former.content_, former.state_, heir,       *content_,
                          state_,           situation_,    population_};
  renumber_combat(transfer);
  politics_.catch_up();
  transfer_creatures(transfer);
  transfer_tactics(transfer);
  influence_.start(keeper_.atlas());
  influence_.inherit(former.influence_);
  quartermaster_.index(state_.stations);
  border_.index();
  transfer_effects(transfer, consequences());
  if (content_->ground_key != former.content_->ground_key ||
      content_->physics != former.content_->physics) {
    motion::wake_props(arena_of(consequences()));
  }
  transfer_spawns(transfer);
  transfer_fixtures(transfer);
  rouser_.book_all();
  activity_.awake.refresh();
}

StateImage World::capture() const {
  StateImage image;
  for (const Table* table : state_.tables) {
    image.push_back(table->capture());
  }
  return image;
}

bool World::holds(const mind::Inquiry& condition, Row row) {
  rosters_.sort(state_.entities, senses::comrades_of(state_.entities.faction[row]));
  return condition.holds(mind::Agent(situation_, row));
}

LayerView World::look_at_layer(const std::string& name) const {
  LayerView view{.name = name, .cell_m = content_->playbook.cell_m};
  if (const auto layer = content_->playbook.find_layer(name)) {
    influence_.sample(*layer, view.points, view.values);
  }
  return view;
}

Row World::find(const EntityRef& entity) const {
  try {
    return find_entity(entity, "entity", population_);
  } catch (const Refusal& refusal) {
    throw InputError(refusal.reason);
  }
}

Tick World::next_due() const {
  const bool is_busy = !activity_.awake.rows().empty() || !activity_.disturbed.empty() ||
                       state_.influence.rows() > state_.free_influence.rows() ||
                       state_.path_queue.rows() > 0 || state_.plan_queue.rows() > 0 ||
                       state_.station_queue.rows() > 0;
  Tick due = is_busy ? Tick{} : rouser_.next_alarm();
  for (const Tick letter : state_.post.due.values()) {
    due = std::min(due, letter);
  }
  if (state_.respawns.rows() > 0) {
    due = std::min(due, state_.respawns.due[0]);
  }
  return state_.rebuild.due[0] == Tick{} ? due : std::min(due, state_.rebuild.due[0]);
}

void World::set_clock(Tick tick) {
  situation_.now = {tick, content_->tick_rate, state_.globals.seed[0]};
}

Consequences World::consequences() {
  return {situation_,        records_,    state_.entities,      state_.post,
          state_.plan_queue, population_, state_.kinetics,      rosters_,
          pending_,          influence_,  state_.station_queue, crowd_.bodies()};
}

CommandResult World::apply(const Command& command, Tick now) {
  set_clock(now);
  const CommandScope scope{*content_,   situation_,      state_.entities, state_.tracks,
                           population_, state_.percepts, consequences(),  state_.fixture_tables(),
                           politics_,   border_};
  return border_.route(command, [&] { return sim::apply(command, scope); });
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

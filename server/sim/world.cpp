#include "sim/world.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "sim/ballistics.hpp"
#include "sim/inputs.hpp"
#include "sim/refusal.hpp"
#include "sim/settling.hpp"
#include "sim/spawners.hpp"
#include "sim/state_check.hpp"
#include "sim/transfer.hpp"

namespace throng::sim {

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

}  // namespace throng::sim

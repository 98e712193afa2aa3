/// One instance or zone, and its tick.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "combat/places.hpp"
#include "core/notices.hpp"
#include "core/sealer.hpp"
#include "core/state_copy.hpp"
#include "core/worker_pool.hpp"
#include "mind/agent.hpp"
#include "motion/crowd.hpp"
#include "motion/physics.hpp"
#include "motion/planner.hpp"
#include "sim/border/border.hpp"
#include "sim/content.hpp"
#include "sim/population.hpp"
#include "sim/resolve.hpp"
#include "sim/simulation.hpp"
#include "sim/staff.hpp"
#include "sim/state.hpp"

namespace throng::sim {

/// How a new world begins.
struct Founding {
  std::uint64_t seed = 0;
  /// The tick before its first.
  Tick tick{};
  std::string made_from;
  bool is_main = false;
  ZoneId zone = ZoneId::none;
};

/// Of the world that these tables hold: see `Globals::made_from`.
std::string made_from(const StateImage& image);

class World {
 public:
  /// The world writes to `report`, whose `instance` is its name. All three must outlive it.
  /// It is empty until `populate`, `restore` or `take_over`.
  World(std::shared_ptr<const Content> content, WorkerPool& pool, Host& host, WorldReport& report);

  /// See `SimulationOptions::takes_shortcuts`.
  void allow_shortcuts(bool is_allowed) {
    dozes_.is_allowed = is_allowed;
    crowd_.takes_shortcuts = is_allowed;
  }

  void populate(const Founding& founding);
  void restore(const StateImage& image, Tick tick);
  /// Goes on, after `tick`, from a world on other content. That one must then be thrown away.
  void take_over(World& former, Tick tick);

  /// At the start of the tick `now`. Both add to the report's events.
  CommandResult apply(const Command& command, Tick now);
  /// The rest of that tick.
  void step(Tick now, const PhaseObserver& observer);
  /// For a witness, while it steps.
  std::size_t events_so_far() const { return report_.events.size(); }
  /// For the events of its last tick.
  void clear_events(std::vector<Event>& events) { population_.clear_events(events); }
  /// Those that a zone has written since the last call.
  std::vector<BorderLetter> take_letters() { return std::exchange(letters_, {}); }

  /// After a tick that changed nothing: the first that may change something without a command.
  Tick next_due() const;

  const std::shared_ptr<const Content>& content() const { return content_; }
  std::uint64_t seed() const { return state_.globals.seed[0]; }
  std::string made_from() const { return std::string(state_.globals.made_from[0].view()); }
  StateImage capture() const;
  std::shared_ptr<const StateCopy> copy(HugeBlock room) const {
    return std::make_shared<const StateCopy>(state_.tables, pool_, std::move(room));
  }

  /// Between ticks. It changes only caches.
  bool holds(const mind::Inquiry& condition, Row row);
  /// The same. It is empty for a name that no layer has.
  LayerView look_at_layer(const std::string& name) const;
  /// Throws an InputError if there is no such entity.
  Row find(const EntityRef& entity) const;

  /// These two are only to be read.
  const State& state() const { return state_; }
  const mind::Situation& situation() const { return situation_; }

  void set_witness(mind::Witness* witness) { situation_.witness = witness; }
  void set_clock(Tick tick);

 private:
  void commit_rebuild();
  void survey();
  void run_timers();
  void decide();
  void resolve();
  void make_plans();
  void plan_paths();
  void move();
  void run_physics();
  void run_casts();
  void bury_and_respawn();
  void close_border();
  void seal();
  void publish();
  void report_notices();
  Consequences consequences();

  std::shared_ptr<const Content> content_;
  WorkerPool& pool_;
  WorldReport& report_;
  State state_;

  // The rest is caches and scratch space.
  AtlasKeeper keeper_;
  mind::Activity activity_;
  senses::Sleepers sleepers_;
  senses::Rosters rosters_;
  tactics::Influence influence_;
  mind::Musters musters_;
  mind::Intents intents_;
  mind::Dozes dozes_;
  motion::Steers steers_;
  Politics politics_;
  combat::Records records_;
  mind::Situation situation_;
  Rouser rouser_;
  Population population_;
  Staff staff_;
  mind::Quartermaster quartermaster_;
  Border border_{{*content_, state_, population_, rouser_, situation_, quartermaster_}};
  Resolver resolver_;
  mind::PlanSearch plan_search_;
  motion::Planner planner_;
  motion::Crowd crowd_;
  Notices notices_;
  Sealer sealer_;
  combat::Usher usher_;
  Pending pending_;
  std::vector<BorderLetter> letters_;
  motion::Outcomes outcomes_;
  std::vector<std::shared_ptr<View>> views_;
};

}  // namespace throng::sim

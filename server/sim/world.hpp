/// One instance or zone, and its tick.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "combat/places.hpp"
#include "core/notices.hpp"
#include "core/worker_pool.hpp"
#include "mind/agent.hpp"
#include "motion/crowd.hpp"
#include "motion/physics.hpp"
#include "motion/planner.hpp"
#include "sim/content.hpp"
#include "sim/population.hpp"
#include "sim/resolve.hpp"
#include "sim/simulation.hpp"
#include "sim/staff.hpp"
#include "sim/state.hpp"

namespace throng::sim {

class World {
 public:
  /// The world writes to `report`, whose `instance` is its name. That and `pool` must outlive it.
  /// It is empty until `populate`, `restore` or `take_over`.
  World(std::shared_ptr<const Content> content, WorkerPool& pool, WorldReport& report);

  /// See `SimulationOptions::takes_shortcuts`. A world that takes over keeps the setting.
  void allow_shortcuts(bool is_allowed) { dozes_.is_allowed = is_allowed; }

  /// `number` picks the world's range of ids.
  void populate(std::uint64_t seed, std::uint32_t number);
  void restore(const StateImage& image);
  /// Goes on, between ticks, from a world on other content. That one must then be thrown away.
  void take_over(World& former);

  /// Applies those of `commands` that name this world, but for reloads, and sets their `results`.
  /// It adds to the report's events.
  void step(std::span<const Command> commands, std::span<CommandResult> results,
            const PhaseObserver& observer);

  const std::shared_ptr<const Content>& content() const { return content_; }
  Tick tick() const { return state_.globals.tick[0]; }
  StateImage capture() const;

  /// Between ticks. It changes only caches.
  bool holds(const content::Expression& condition, Row row);
  /// The same. It is empty for a name that no layer has.
  LayerView look_at_layer(const std::string& name) const;

 private:
  void set_clock(Tick tick);
  void apply_inputs(std::span<const Command> commands, std::span<CommandResult> results);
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
  Resolver resolver_;
  mind::PlanSearch plan_search_;
  motion::Planner planner_;
  motion::Crowd crowd_;
  Notices notices_;
  combat::Usher usher_;
  Pending pending_;
  motion::Outcomes outcomes_;
  std::vector<std::shared_ptr<View>> views_;
};

}  // namespace throng::sim

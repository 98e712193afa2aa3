/// The worlds of one process, stepped together. Not thread-safe: only views may cross threads.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/events.hpp"
#include "core/ids.hpp"
#include "core/state_copy.hpp"
#include "sim/commands.hpp"
#include "sim/phases.hpp"
#include "sim/view.hpp"

namespace throng::mind {
class Inquiry;
class Witness;
}  // namespace throng::mind

namespace throng::sim {

struct Content;
class Instances;
class World;

struct TableHash {
  /// Valid for the life of the program.
  std::string_view table;
  std::uint64_t hash = 0;
};

/// What one world gave out in its last tick.
struct WorldReport {
  /// Empty for the main world.
  std::string instance;
  std::vector<Event> events;
  /// The same tables in the same order at every tick.
  std::vector<TableHash> table_hashes;
  /// Of those and its name.
  std::uint64_t hash = 0;
  std::shared_ptr<const View> view;
  /// False if it was idle: then it has no events, and its hashes and view are as they were. Which
  /// worlds are passed over is no part of the result.
  bool has_stepped = false;
};

struct TickReport {
  Tick tick{};
  /// Of all tables of all worlds.
  std::uint64_t hash = 0;
  /// One for each command, in their order.
  std::vector<CommandResult> results;
  /// In the order of their names, so the main world first.
  std::vector<WorldReport> worlds;

  /// The last events of the instances that the tick has reset or destroyed. Only those are set.
  std::vector<WorldReport> ended;

  /// From a zone: at most one to each other zone. They follow from the state and the commands, so
  /// a replay makes the same ones.
  std::vector<BorderLetter> letters;

  /// Visits each world that has events, in the order in which those are numbered.
  template <typename Visit>
  void for_eventful(const Visit& visit) const {
    for (const std::vector<WorldReport>* list : {&ended, &worlds}) {
      for (const WorldReport& world : *list) {
        if (!world.events.empty()) {
          visit(world);
        }
      }
    }
  }

  /// Null if there is none.
  const WorldReport* find(std::string_view instance) const;
  /// Where it is, or would be.
  std::size_t place_of(std::string_view instance) const;
};

struct WorldImage {
  std::string instance;
  StateImage tables;

  bool operator==(const WorldImage&) const = default;
};

/// All state, the seed included. With the same content, it is all that a run needs to go on.
struct Keyframe {
  Tick tick{};
  std::vector<WorldImage> worlds;
  /// What belongs to no one world.
  StateImage tables;

  bool operator==(const Keyframe&) const = default;
};

struct SimulationOptions {
  /// 0 means one per core. It never changes a result.
  unsigned threads = 1;
  /// Replaces the world file's seed.
  std::optional<std::uint64_t> seed;
  /// May be empty.
  PhaseObserver observer;
  /// False makes every NPC think, and every instance step, at every tick. It never changes a
  /// result, which is what it tests.
  bool takes_shortcuts = true;
  /// Makes it one zone of the world, and not the whole. A keyframe has its own, as it has its seed.
  std::string zone;
};

/// Why whatever names it is refused.
std::string no_such_instance(const std::string& name);

class Simulation {
 public:
  /// Starts at tick 0, with the world file's spawns in place.
  Simulation(std::shared_ptr<const Content> content, const SimulationOptions& options);

  /// Goes on from a keyframe; the seed in `options` is not used. Throws an InputError if the
  /// keyframe is damaged or does not fit the content.
  Simulation(const std::shared_ptr<const Content>& content, const SimulationOptions& options,
             const Keyframe& keyframe);

  Simulation(Simulation&&) noexcept;
  Simulation& operator=(Simulation&&) noexcept;
  ~Simulation();

  /// Makes the next tick, applying `commands` in order at its start.
  const TickReport& step(std::span<const Command> commands = {});

  /// Of the last tick, or of the starting state. The next step overwrites it.
  const TickReport& report() const;

  /// What the main world runs on, until its next reload.
  const std::shared_ptr<const Content>& content() const;
  const Package& package() const;
  std::uint32_t tick_rate() const;

  /// Empty if it is the whole world.
  std::string zone() const;
  /// For a zone, with one of the content's zones.
  Correspondence correspondence_with(const std::string& zone) const;

  /// Why a reload to this content would be refused for the sake of an instance or a zone; empty if
  /// it would not.
  std::string objection_to(const std::shared_ptr<const Content>& next) const;

  /// Null if there is none. A witness may call it during a tick.
  const World* find_world(const std::string& instance) const;

  /// For those who read its state between ticks. Throws an InputError if there is no such instance.
  World& examine(const std::string& instance) const;

  /// Whether a condition that was compiled for its archetype holds for an NPC of the main world.
  bool holds(const mind::Inquiry& condition, Row row) const;

  /// For the ticks from now on. It may be null, and it never changes a result.
  void set_witness(mind::Witness* witness);

  /// As it stands. It is empty if the instance has no such layer. It changes no result.
  LayerView look_at_layer(const std::string& instance, const std::string& name) const;

  /// A copy of all state.
  Keyframe capture() const;
  /// Its parts: the tables of a world that exists, and those of no world.
  StateImage capture(const std::string& instance) const;
  StateImage capture_host() const;
  /// A quicker copy of a world that exists, for another thread to finish.
  std::shared_ptr<const StateCopy> copy(const std::string& instance, HugeBlock room = {}) const;
  std::size_t size_of_copy(const std::string& instance) const;

 private:
  std::unique_ptr<Instances> instances_;
  PhaseObserver observer_;
};

}  // namespace throng::sim

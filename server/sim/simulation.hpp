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
#include "core/state_image.hpp"
#include "sim/commands.hpp"
#include "sim/phases.hpp"
#include "sim/view.hpp"

namespace throng::inline core {
class WorkerPool;
}

namespace throng::content {
struct Expression;
}

namespace throng::sim {

struct Content;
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
  std::shared_ptr<const View> view;
};

struct TickReport {
  Tick tick{};
  /// Of all tables of all worlds.
  std::uint64_t hash = 0;
  /// One for each command, in their order.
  std::vector<CommandResult> results;
  /// The main world first.
  std::vector<WorldReport> worlds;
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

  bool operator==(const Keyframe&) const = default;
};

struct SimulationOptions {
  /// 0 means one per core. It never changes a result.
  unsigned threads = 1;
  /// Replaces the world file's seed.
  std::optional<std::uint64_t> seed;
  /// May be empty.
  PhaseObserver observer;
  /// False makes every NPC think at every tick. It never changes a result, which is what it tests.
  bool takes_shortcuts = true;
};

class Simulation {
 public:
  /// Starts at tick 0, with the world file's spawns in place.
  Simulation(std::shared_ptr<const Content> content, const SimulationOptions& options);

  /// Goes on from a keyframe; the seed in `options` is not used. Throws an InputError if the
  /// keyframe is damaged or does not fit the content.
  Simulation(std::shared_ptr<const Content> content, const SimulationOptions& options,
             const Keyframe& keyframe);

  Simulation(Simulation&&) noexcept;
  Simulation& operator=(Simulation&&) noexcept;
  ~Simulation();

  /// Makes the next tick, applying `commands` in order at its start.
  const TickReport& step(std::span<const Command> commands = {});

  /// Of the last tick, or of the starting state. The next step overwrites it.
  const TickReport& report() const { return report_; }

  /// What the main world runs on, until its next reload.
  const std::shared_ptr<const Content>& content() const;
  const Package& package() const;
  std::uint32_t tick_rate() const;

  /// Whether a condition that was compiled for its archetype holds for an NPC of the main world.
  bool holds(const content::Expression& condition, Row row) const;
  /// As it stands. It is empty if the instance has no such layer. It changes no result.
  LayerView look_at_layer(const std::string& instance, const std::string& name) const;

  /// A copy of all state, for another thread to encode.
  Keyframe capture() const;

 private:
  void apply_reloads(std::size_t world, std::span<const Command> commands);
  void combine_hashes();

  std::unique_ptr<WorkerPool> pool_;
  PhaseObserver observer_;
  std::vector<std::unique_ptr<World>> worlds_;
  TickReport report_;
};

}  // namespace throng::sim

/// The list of a simulation's worlds: making, replacing and removing them, and whose turn it is.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "sim/simulation.hpp"
#include "sim/world.hpp"

namespace throng::sim {

/// Besides the main world.
constexpr std::size_t max_instances = 16384;

class Instances {
 public:
  explicit Instances(const SimulationOptions& options)
      : pool_(options.threads), takes_shortcuts_(options.takes_shortcuts) {}

  /// One of these two comes first.
  void start(std::shared_ptr<const Content> content, std::uint64_t seed, const std::string& zone);
  void restore(const std::shared_ptr<const Content>& content, const Keyframe& keyframe);

  void step(std::span<const Command> commands, const PhaseObserver& observer);

  const TickReport& report() const { return report_; }
  /// Null if there is none.
  World* find(const std::string& name) const;

  void set_witness(mind::Witness* witness);
  const Host& host() const { return host_; }
  std::string objection_to(const std::shared_ptr<const Content>& next) const;

 private:
  /// It has the same place as its entry in the report.
  struct Slot {
    /// The world writes here, where nothing moves. The report has the contents between ticks.
    std::unique_ptr<WorldReport> draft = std::make_unique<WorldReport>();
    std::unique_ptr<World> world;
    /// No tick before this would change it, unless a command names it.
    Tick idle_until{};
    std::uint64_t hash = 0;
    bool is_open = false;
  };

  Slot& insert(const std::string& name);
  std::unique_ptr<World> make_world(Slot& slot, std::shared_ptr<const Content> content);
  /// Hands a world its report for this tick, unless it has it.
  Slot& open(std::size_t place);
  void close(std::size_t place);
  void seal();

  std::string reload(const Reload& command);
  CommandResult apply(const Command& command);
  /// For one that names no instance that exists. It may name a zone.
  CommandResult apply_in_zone(const Command& command);
  void require_ids() const;
  void create(const std::string& name, const CreateInstance& command);
  /// Lets what this tick's commands have set off in a world run its course, and keeps the events.
  void wind_up(std::size_t place);
  void reset(std::size_t place, const ResetInstance& command);
  void destroy(std::size_t place);
  void announce(EventKind kind, const std::string& name, const std::string& made_from);

  WorkerPool pool_;
  bool takes_shortcuts_;
  mind::Witness* witness_ = nullptr;
  Host host_;
  Sealer sealer_;
  std::vector<Slot> slots_;
  TickReport report_;
};

}  // namespace throng::sim

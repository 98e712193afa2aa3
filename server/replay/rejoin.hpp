/// The rejoin test: a twin is restored from a keyframe and stepped beside the original, and every
/// hash is compared. State that is not declared in a table makes the two part.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>

#include "sim/simulation.hpp"

namespace throng::replay {

/// The twin did not go on as the original did. It is a bug in the simulation, never in content.
class RejoinError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class RejoiningSimulation {
 public:
  explicit RejoiningSimulation(std::shared_ptr<const sim::Content> content,
                               const sim::SimulationOptions& options = {});
  /// It goes on from where that stands.
  RejoiningSimulation(sim::Simulation original, unsigned threads);

  /// Steps both. A new twin, with another thread count and no shortcuts, joins at ticks 0, 2, 8,
  /// 26, 80 and so on. Throws a RejoinError that names the field if their hashes, events or results
  /// differ.
  const sim::TickReport& step(std::span<const sim::Command> commands = {});

  /// Replaces the twin by one restored from `keyframe`, which is of the current tick.
  void rejoin(const sim::Keyframe& keyframe);

  const sim::Simulation& original() const { return original_; }

 private:
  sim::Simulation original_;
  unsigned twin_threads_;
  std::optional<sim::Simulation> twin_;
  std::uint64_t next_join_ = 0;
};

}  // namespace throng::replay

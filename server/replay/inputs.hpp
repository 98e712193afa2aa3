/// All that a server takes in at one tick: commands, who sent them, and what those have confirmed.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/commands.hpp"

namespace throng::replay {

struct BatchOrigin {
  /// Empty for a client with no name.
  std::string sender;
  /// 0 for a batch of the server's own.
  std::uint64_t number = 0;
  /// It accounts for this many of the tick's commands, after those of the batches before it.
  std::uint32_t commands = 0;
  std::uint64_t session = 0;
  /// The server's own refusals, by the place in the batch. Those commands are empty.
  std::map<std::uint32_t, std::string> denials;
  /// Why all its commands are empty, if they are.
  std::string set_aside;

  bool is_remembered() const { return !sender.empty() && number > 0; }
  bool operator==(const BatchOrigin&) const = default;
};

/// What a sender has dealt with for good.
struct Confirmation {
  std::string sender;
  std::uint64_t batch = 0;
  std::optional<std::uint64_t> event;
};

struct TickInputs {
  /// Only these reach the simulation.
  std::vector<sim::Command> commands;
  /// Empty where the commands come from a file.
  std::vector<BatchOrigin> batches;
  std::vector<Confirmation> confirmations;
  /// How many times before a server began this tick and did not end it.
  std::uint32_t crashes = 0;

  /// Otherwise there is nothing in them that a tick could have crashed on, or that awaits one.
  bool needs_tick() const { return !commands.empty() || !batches.empty(); }
  bool is_empty() const {
    return commands.empty() && batches.empty() && confirmations.empty() && crashes == 0;
  }
};

}  // namespace throng::replay

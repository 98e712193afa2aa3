/// Re-simulates a log, and holds the result to every hash and keyframe in it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>

#include "replay/log_reader.hpp"
#include "sim/load.hpp"

namespace throng::replay {

/// This program cannot be expected to give the log's hashes. The program exits with 4.
class OtherRulesError : public std::runtime_error {
 public:
  enum class Cause : std::uint8_t { rules_version, arithmetic };

  OtherRulesError(Cause cause, const std::string& message)
      : std::runtime_error(message), cause_(cause) {}

  Cause cause() const { return cause_; }

 private:
  Cause cause_;
};

/// How a log's rules or arithmetic differ from this program's; empty if they do not.
std::string difference_in_rules(const Header& header);

/// Throws an OtherRulesError unless the log's rules and arithmetic are this program's.
void require_same_rules(const LogReader& log);

/// The content that a log ran on after a tick. An InputError names the log as well as the place in
/// its package.
sim::LoadedWorld load_logged_world(const LogReader& log, Tick tick);

/// Throws an InputError if damage before the keyframe has swallowed a reload, so that `content` is
/// not what it goes with.
void require_own_content(const LogReader& log, const HashedKeyframe& keyframe,
                         const sim::Content& content);

/// Where a re-simulation first parts from a log.
struct Divergence {
  std::string file;
  Tick tick{};
  /// Empty for the main world.
  std::string instance;
  /// Empty if the worlds themselves differ, or only the hash over all of them.
  std::string table;
  /// From the first keyframe at or after `tick`, if there is one: the log's value on the left.
  std::optional<Difference> difference;
  Tick difference_tick{};
};

/// One line, without the file's name.
std::string describe(const Divergence& divergence);

/// Makes the tick that `logged` describes, and compares the hashes. `file` is for the result.
std::optional<Divergence> replay_tick(sim::Simulation& simulation, const std::string& file,
                                      const LoggedTick& logged);

struct VerifyOptions {
  /// 0 means one per core.
  unsigned threads = 1;
  std::function<void(std::uint64_t ticks_done, std::uint64_t ticks)> on_progress;
};

struct Verdict {
  std::optional<Divergence> divergence;
  /// The re-simulation's own, at the log's last tick or else at the divergence.
  std::uint64_t hash = 0;
  std::uint64_t keyframes_compared = 0;
};

/// The stretches of an archive are re-simulated as one run: from the world file if they begin at
/// tick 0, and otherwise from their first keyframe and from the one after each gap. Throws an
/// OtherRulesError.
Verdict verify(std::span<const LogReader> logs, const VerifyOptions& options);

}  // namespace throng::replay

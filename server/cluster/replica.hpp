/// A zone as its log has it. It makes each logged tick again and compares the hashes, so that it is
/// ready to go on where the leader stops.
#pragma once

#include <deque>

#include "cluster/zone_log.hpp"
#include "replay/recovery.hpp"

namespace throng::cluster {

/// All that a leader goes on from.
struct Legacy {
  replay::Resumed state;
  replay::EventHistory events;
  /// Of the last term.
  replay::Header header;
  /// Those that the last leader may not have posted.
  std::deque<sim::BorderLetter> letters;
  std::uint64_t files_key = 0;
  /// Whether the last keyframe is of this program's rules.
  bool has_own_keyframe = false;
};

struct ReplicaOptions {
  sim::SimulationOptions simulation;
  std::size_t event_bytes = replay::default_event_bytes;
  /// Called when a tick does not give its logged hashes.
  Warn on_divergence;
  /// Called when it was so far behind that it has left ticks unchecked.
  Warn on_skip;
};

class Replica {
 public:
  Replica(const Site& site, const std::string& zone, ReplicaOptions options)
      : site_(site), log_(site, zone), options_(std::move(options)) {}

  /// Returns whether it has reached the end before the deadline. It may throw Unreachable.
  bool catch_up(Clock::time_point deadline);

  /// It stands after all that the replica has read.
  ZoneLog& log() { return log_; }
  /// Null if the zone has not begun, or if there is a fault. That lasts until the next keyframe.
  Legacy* legacy() { return legacy_ ? &*legacy_ : nullptr; }
  const std::string& fault() const { return fault_; }

 private:
  /// From the last keyframe, unless that is the one which it has tried already.
  void restart();
  /// To the last keyframe, if that is far ahead and can be read.
  void skip_ahead();
  void load(const Entry& entry);
  void take(Entry entry);
  void replay(const replay::LoggedTick& logged, Legacy& legacy);
  void give_up(std::string fault);

  const Site& site_;
  ZoneLog log_;
  ReplicaOptions options_;
  bool has_streams_ = false;
  bool is_behind_ = false;
  /// The sequence of the notice that it last began from, and of the last entry in its keyframe.
  std::uint64_t notice_ = 0;
  std::uint64_t after_ = 0;
  std::optional<Legacy> legacy_;
  std::string fault_;
};

}  // namespace throng::cluster

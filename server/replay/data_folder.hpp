/// A server's folder of logs. Each start of the server adds a file, `000001.log` and so on, that
/// begins at the tick where the one before it ends. Each is a whole log that needs no other, so old
/// ones may be archived, and no byte that was logged whole is ever written again.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "replay/log_reader.hpp"
#include "replay/recorder.hpp"

namespace throng::replay {

/// The log at `path`, or those of the folder at `path` in order. Throws an InputError if there is
/// none, if one is damaged, or if one does not begin where the one before it ends.
std::vector<LogReader> open_logs(const std::string& path);

/// The state after a log's last tick: its last keyframe, stepped through the ticks that follow.
/// Under other rules there must be no such ticks, or this throws an OtherRulesError. Throws an
/// InputError if they do not give the logged hashes.
sim::Simulation resume(LogReader& log, unsigned threads);

/// Cuts the file back to its last whole record.
void trim_torn_tail(const LogReader& log);

class DataFolder {
 public:
  /// Makes the folder if need be, and keeps other servers out of it for the life of this object.
  /// Throws an EnvironmentError if one is in it.
  explicit DataFolder(const std::string& path);

  /// Nothing if the folder holds no log.
  std::optional<LogReader> open_latest() const;

  /// Adds the next log. It gets its name only once its first keyframe is on the disk, so a crash
  /// cannot leave the latest log without a state.
  Recorder begin_log(const Header& header, const sim::Simulation& simulation,
                     std::uint64_t keyframe_every);

 private:
  File folder_;
};

}  // namespace throng::replay

/// A server's folder of logs, `000001.log` and so on. Each start of the server adds a file, and so
/// does a keyframe once the last file is large. Each is a whole log that needs no other, and takes
/// over from the one before it at its first tick. No byte that was logged whole is written again.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "replay/log_reader.hpp"

namespace throng::replay {

/// Of a folder's logs, in rising order. Files of any other name are not ours.
std::vector<std::uint64_t> numbers_of_logs(const std::string& folder);
std::string path_of_log(const std::string& folder, std::uint64_t number);

/// Cuts the file back to its last whole record.
void trim_torn_tail(const LogReader& log);

class DataFolder {
 public:
  /// Makes the folder if need be, and keeps other servers out of it for the life of this object.
  /// Throws an EnvironmentError if one is in it.
  explicit DataFolder(const std::string& path);

  const std::string& path() const { return folder_.path(); }

  /// Nothing if the folder holds no log.
  std::optional<LogReader> open_latest() const;

  /// Visits the logs before `latest`, from the newest, for as long as `visit` returns true and they
  /// are whole and leave no gap.
  void visit_before(const LogReader& latest, const std::function<bool(LogReader&)>& visit) const;

  /// An empty file for the next log, under a name that no reader takes for one.
  File draft() const;
  /// Gives it its real name.
  void admit(File& draft) const;
  /// Once this returns, the names outlive a power cut.
  void sync() { folder_.sync(); }

  /// Notes that a server is starting, and returns how many before it died doing so.
  std::size_t begin_start() const;
  void end_start() const;

  /// Deletes the oldest logs until the rest fit, but never the latest.
  void prune(std::uint64_t max_bytes) const;

 private:
  File folder_;
};

}  // namespace throng::replay

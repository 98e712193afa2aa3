/// One log file as it grows. The tick's thread and a keyframe's may write to it at once.
#pragma once

#include <exception>
#include <mutex>

#include "replay/file.hpp"
#include "replay/payloads.hpp"

namespace throng::replay {

/// Each call throws an EnvironmentError if the file cannot be written. So does every call after
/// that, as a record behind a torn one would be damage.
class LogWriter {
 public:
  /// Writes the header, the package and the first keyframe.
  LogWriter(File file, const Header& header, const sim::Package& package, HashedKeyframe keyframe);

  /// Whole records. It returns where they begin.
  std::uint64_t append(std::string_view records);
  /// In parts, so that a tick never waits long for its turn.
  void append_keyframe(HashedKeyframe keyframe);

  /// Of all that follows the first keyframe.
  std::uint64_t appended_bytes() const;
  File& file() { return file_; }

 private:
  File file_;
  mutable std::mutex mutex_;
  std::uint64_t opening_bytes_ = 0;
  std::uint64_t appended_bytes_ = 0;
  std::exception_ptr failure_;
};

}  // namespace throng::replay

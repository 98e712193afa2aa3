/// Reads the ticks and keyframes of a log, under any rules, even while it is being written.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "replay/log_file.hpp"

namespace throng::replay {

struct LoggedTick {
  Tick tick{};
  TickInputs inputs;
  TickHashes hashes;
  /// The bytes of its v1::TickOutcome.
  std::string outcome;
};

/// It reads one run of a file, which is all of a file that is whole. A copy has a place of its own.
class LogReader {
 public:
  /// Throws an InputError that names the file and the byte if it finds damage. It reads no tick
  /// after `until`.
  explicit LogReader(std::string path, std::optional<Tick> until = {});
  /// The run must have a keyframe.
  LogReader(std::shared_ptr<const LogFile> file, std::size_t run);

  const LogFile& file() const { return *file_; }
  const std::string& path() const { return file_->path(); }
  const Header& header() const { return file_->header(); }
  const LogSummary& summary() const { return run().summary; }

  /// Those of the tick after the last, if that was begun and never ended.
  std::optional<TickInputs> unfinished() const;

  /// What the world ran on after a tick of this log, reloads included.
  sim::Package package(Tick tick) const { return file_->package(tick); }

  /// `index` counts in `summary().keyframes`.
  HashedKeyframe keyframe(std::size_t index) const;

  /// The index of the last keyframe at or before a tick of this log.
  std::size_t keyframe_before(Tick tick) const;

  /// Each makes `next` go on from the tick after that one. It begins after the first keyframe.
  void seek_to_keyframe(std::size_t index) { seek_past(summary().keyframes.at(index)); }
  void seek_past(Tick tick);

  /// Nothing after the last tick.
  std::optional<LoggedTick> next();

 private:
  const LogFile::Run& run() const { return file_->runs()[run_]; }

  std::shared_ptr<const LogFile> file_;
  std::size_t run_;
  std::uint64_t next_offset_ = 0;
  Tick last_read_{};
};

}  // namespace throng::replay

/// Reads one log file, under any rules, even while it is being written.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "replay/payloads.hpp"
#include "replay/records.hpp"

namespace throng::replay {

struct LogSummary {
  /// The tick of the keyframe that the log begins with.
  Tick first_tick{};
  /// The last tick whose outcome is logged, and the hash after it.
  Tick last_tick{};
  std::uint64_t last_hash = 0;
  /// In rising order.
  std::vector<Tick> keyframes;
  /// Of the ticks up to `last_tick`.
  std::uint64_t commands = 0;
  /// Those that were applied.
  std::uint64_t reloads = 0;
  /// Logged for the tick after `last_tick`, which never ended. They were never acknowledged.
  std::uint64_t unfinished_commands = 0;
  /// The size of the file up to the end of its last whole record, and of what follows that.
  std::uint64_t whole_bytes = 0;
  std::uint64_t torn_bytes = 0;

  /// As after a clean stop.
  bool ends_with_keyframe() const { return keyframes.back() == last_tick; }
};

struct LoggedTick {
  Tick tick{};
  TickInputs inputs;
  TickHashes hashes;
  /// The bytes of its v1::TickOutcome.
  std::string outcome;
};

/// Each call throws an InputError that names the file and the byte if it finds damage.
class LogReader {
 public:
  /// Checks every record's checksum and place. A torn tail is no error, unless the file ends before
  /// its first keyframe does and so holds no state at all.
  /// It reads no tick after `until`.
  explicit LogReader(std::string path, std::optional<Tick> until = {});

  const std::string& path() const { return records_.path(); }
  const Header& header() const { return header_; }
  const LogSummary& summary() const { return summary_; }
  /// Those of the tick after the last, if that was begun and never ended.
  std::optional<TickInputs> unfinished() const;

  /// What the world ran on after a tick of this log, reloads included.
  sim::Package package(Tick tick) const;

  /// `index` counts in `summary().keyframes`.
  HashedKeyframe keyframe(std::size_t index) const;

  /// Makes `next` go on from the tick after that of a keyframe. It begins after the first.
  void seek_to_keyframe(std::size_t index);

  /// Nothing after the last tick.
  std::optional<LoggedTick> next();

 private:
  struct KeyframePlace {
    std::uint64_t offset = 0;
    /// A record at or before the first one of the following tick.
    std::uint64_t ticks_offset = 0;
    /// The offsets of the pieces before its own record.
    std::vector<std::uint64_t> parts;
  };

  /// A reload that was applied: its tick's inputs, and its place among them.
  struct ReloadPlace {
    Tick tick{};
    std::uint64_t offset = 0;
    std::size_t command = 0;
  };

  Record read_opening(std::uint64_t offset, RecordKind kind) const;
  Record read_again(std::uint64_t offset) const;
  void scan(const Record& first_keyframe, std::optional<Tick> until);
  /// Returns its reloads, of which `scan_outcome` then keeps those that were applied.
  std::vector<ReloadPlace> scan_inputs(const Record& record);
  void scan_outcome(const Record& record, const std::vector<ReloadPlace>& reloads);

  RecordReader records_;
  Header header_;
  LogSummary summary_;
  std::uint64_t package_offset_ = 0;
  std::optional<std::uint64_t> unfinished_offset_;
  std::vector<KeyframePlace> keyframe_places_;
  std::vector<ReloadPlace> reload_places_;
  std::uint64_t next_offset_ = 0;
  Tick next_tick_{};
};

}  // namespace throng::replay

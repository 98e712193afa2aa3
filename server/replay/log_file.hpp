/// The index of one log file: where its ticks, keyframes and reloads are, and where it is damaged.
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

/// Bytes that are passed over.
struct Damage {
  std::string path;
  std::uint64_t offset = 0;
  std::uint64_t end = 0;
  /// It names the file and the byte.
  std::string message;
};

/// From this tick until the next of these, time of day runs as the ticks do.
struct TimeMark {
  Tick tick{};
  std::int64_t unix_ms = 0;
};

enum class OnDamage : std::uint8_t { fail, pass_over };

class LogFile {
 public:
  struct KeyframePlace {
    std::uint64_t offset = 0;
    /// The offsets of the pieces before its own record.
    std::vector<std::uint64_t> parts;
  };

  /// Ticks that follow each other. Only damage begins another run. It is of use from its first
  /// keyframe, and may have none.
  struct Run {
    LogSummary summary;
    std::vector<KeyframePlace> keyframes;
    /// Some of its ticks, each with a record at or before the first one of the tick after.
    std::vector<std::pair<Tick, std::uint64_t>> marks;
    /// Of the inputs of a tick that has not ended.
    std::optional<std::uint64_t> unfinished;
  };

  /// Checks every record's checksum and place, and reads no tick after `until`. A torn tail is no
  /// error. Throws an InputError if the file holds no state at all.
  LogFile(std::string path, std::optional<Tick> until, OnDamage on_damage);

  /// Takes in what a writer has added since.
  void catch_up();

  const std::string& path() const { return records_.path(); }
  const Header& header() const { return header_; }
  const std::vector<Run>& runs() const { return runs_; }
  const std::vector<Damage>& damage() const { return damage_; }
  /// The first is of the tick that the file begins with.
  const std::vector<TimeMark>& times() const { return times_; }
  std::int64_t unix_ms_of(Tick tick) const;

  /// What the world ran on after a tick, reloads included.
  sim::Package package(Tick tick) const;

  HashedKeyframe keyframe(const KeyframePlace& place) const;

  /// The record at an offset that the scan has passed, or the first after the damage there.
  Record record_at(std::uint64_t offset) const;

  template <typename Decode>
  auto decode(Record record, const Decode& decode_payload) const {
    const std::uint64_t offset = record.offset;
    auto decoded = decode_payload(records_.payload_of(std::move(record)));
    if (!decoded) {
      records_.fail(offset, "a record does not hold what its kind should");
    }
    return std::move(*decoded);
  }

 private:
  /// A reload: its tick's inputs, and its place among them.
  struct ReloadPlace {
    Tick tick{};
    std::uint64_t offset = 0;
    std::size_t command = 0;
  };

  Record read_opening(std::uint64_t offset, RecordKind kind) const;
  void scan();
  void take(const Record& record);
  void take_inputs(const Record& record);
  void take_outcome(const Record& record);
  void take_keyframe(const Record& record);
  /// For a record of the tick after `tick`. It begins a run there if that is not the last.
  void follow(Tick tick, const Record& record);
  void begin_run(Tick after, std::uint64_t offset);
  [[noreturn]] void fail_out_of_place(const Record& record) const;
  void note_damage(const DamageError& error, std::uint64_t end);

  RecordReader records_;
  std::optional<Tick> until_;
  OnDamage on_damage_;
  Header header_;
  std::uint64_t package_offset_ = 0;
  std::vector<Run> runs_;
  std::vector<Damage> damage_;
  std::vector<TimeMark> times_;
  /// Those that were applied.
  std::vector<ReloadPlace> reloads_;

  // Where the scan stands.
  std::uint64_t scanned_ = 0;
  bool is_after_damage_ = false;
  std::vector<ReloadPlace> unfinished_reloads_;
  Tick parts_tick_{};
  std::vector<std::uint64_t> parts_;
};

}  // namespace throng::replay

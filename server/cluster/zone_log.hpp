/// A zone's log, as a stream of `ZoneEntry`. Each write names the entry before it, so once another
/// worker has begun a term, no write of the last one can succeed.
///
///     term, keyframe notice, then for each tick its records, with further notices and terms
///     between
///
/// A keyframe itself is in chunks in a second stream.
#pragma once

#include <variant>

#include "cluster/site.hpp"
#include "replay/log_reader.hpp"

namespace throng::cluster {

struct TickEntry {
  replay::LoggedTick logged;
  /// As a log file has them.
  std::string records;
};

struct Notice {
  v1::KeyframeNotice place;
  replay::Header header;
};

struct Entry {
  /// Of its last message.
  std::uint64_t sequence = 0;
  /// A header begins a term. The first kind is one that a later release has added.
  std::variant<std::monostate, replay::Header, TickEntry, Notice> body;
  /// See `ZoneEntry`.
  Tick posted{};
  std::uint64_t files_key = 0;
};

/// Each call may throw Unreachable, and can then be made again. It throws an InputError for damage.
class ZoneLog {
 public:
  ZoneLog(const Site& site, const std::string& zone)
      : zone_(zone), log_(site.log(zone)), keyframes_(site.keyframes(zone)) {}

  const std::string& zone() const { return zone_; }
  /// All 0 if no worker has made its streams.
  Stream::Extent extent() const { return log_.extent().value_or(Stream::Extent()); }
  /// Of both streams.
  std::uint64_t bytes() const {
    return extent().bytes + keyframes_.extent().value_or(Stream::Extent()).bytes;
  }

  std::optional<Entry> last_notice() const;
  /// The first from that sequence on.
  std::optional<Entry> next_notice(std::uint64_t from) const;
  /// The records of a package and of a keyframe.
  std::string fetch(const Notice& notice) const;

  /// `next` goes on after this. It passes over the rest of an entry that began before.
  void seek_past(std::uint64_t sequence);
  /// Of the last message that it has read or written.
  std::uint64_t sequence() const { return sequence_; }
  std::optional<Entry> next();

  /// After the last message that it has read or written. False if another is in that place.
  bool append(const v1::ZoneEntry& entry);

  /// These two may be called from another thread.
  std::uint64_t append_chunk(std::string_view bytes) const;
  /// Drops the oldest keyframes, with their ticks, while all takes more. Two always stay.
  void prune(std::uint64_t max_bytes) const;

 private:
  v1::ZoneEntry parse(const Message& message) const;
  Entry decode(const v1::ZoneEntry& entry, std::uint64_t sequence, std::string records) const;
  std::optional<Entry> decode(const std::optional<Message>& message) const;
  [[noreturn]] void fail(std::uint64_t sequence, std::string_view cause) const;

  std::string zone_;
  Stream log_;
  Stream keyframes_;
  std::uint64_t sequence_ = 0;
  /// Of a tick whose last message is yet to come.
  std::string pieces_;
};

}  // namespace throng::cluster

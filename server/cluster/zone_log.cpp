#include "cluster/zone_log.hpp"

#include <fmt/core.h>

namespace throng::cluster {
namespace {

constexpr const char* notice_subject = "notice";

std::optional<replay::LoggedTick> decode_tick(std::string_view records) {
  replay::LoggedTick logged;
  while (std::optional<replay::Payload> payload = replay::take_payload(records)) {
    if (payload->kind == replay::RecordKind::inputs) {
      std::optional<replay::TickInputs> inputs = replay::decode_inputs(payload->bytes);
      if (!inputs) {
        break;
      }
      logged.inputs = std::move(*inputs);
    } else if (payload->kind == replay::RecordKind::outcome) {
      std::optional<replay::TickHashes> hashes = replay::decode_outcome(payload->bytes);
      if (!hashes) {
        break;
      }
      return replay::LoggedTick{payload->tick, std::move(logged.inputs), std::move(*hashes),
                                std::move(payload->bytes)};
    }
  }
  return std::nullopt;
}

}  // namespace

void ZoneLog::fail(std::uint64_t sequence, std::string_view cause) const {
  throw InputError(
      fmt::format("the log of the zone '{}', at message {}: {}", zone_, sequence, cause));
}

v1::ZoneEntry ZoneLog::parse(const Message& message) const {
  v1::ZoneEntry entry;
  if (!entry.ParseFromString(message.bytes)) {
    fail(message.sequence, "it is no entry of a log");
  }
  return entry;
}

Entry ZoneLog::decode(const v1::ZoneEntry& entry, std::uint64_t sequence,
                      std::string records) const {
  Entry decoded{sequence, {}, Tick{entry.posted()}, entry.files_key()};
  const auto header_in = [&](const std::string& bytes) {
    std::optional<replay::Header> header = replay::decode_header(bytes);
    if (!header) {
      fail(sequence, "its header is damaged");
    }
    return std::move(*header);
  };
  if (entry.has_term()) {
    decoded.body = header_in(entry.term());
  } else if (entry.has_keyframe()) {
    decoded.body = Notice{entry.keyframe(), header_in(entry.keyframe().header())};
  } else if (entry.has_records()) {
    std::optional<replay::LoggedTick> logged = decode_tick(records);
    if (!logged) {
      fail(sequence, "its tick is damaged");
    }
    decoded.body = TickEntry{std::move(*logged), std::move(records)};
  }
  return decoded;
}

std::optional<Entry> ZoneLog::decode(const std::optional<Message>& message) const {
  if (!message) {
    return std::nullopt;
  }
  const v1::ZoneEntry entry = parse(*message);
  if (entry.keyframe().chunks().empty()) {
    fail(message->sequence, "it names no keyframe");
  }
  return decode(entry, message->sequence, {});
}

std::optional<Entry> ZoneLog::last_notice() const {
  return decode(log_.last(notice_subject));
}

std::optional<Entry> ZoneLog::next_notice(std::uint64_t from) const {
  return decode(log_.next(from, notice_subject));
}

std::string ZoneLog::fetch(const Notice& notice) const {
  std::string records;
  for (const std::uint64_t sequence : notice.place.chunks()) {
    std::optional<Message> chunk = keyframes_.next(sequence);
    if (!chunk || chunk->sequence != sequence) {
      chunk = keyframes_.at(sequence);
    }
    if (!chunk) {
      fail(notice.place.after(),
           fmt::format("the keyframe of tick {} is gone", notice.place.tick()));
    }
    records += chunk->bytes;
  }
  return records;
}

void ZoneLog::seek_past(std::uint64_t sequence) {
  sequence_ = sequence;
  pieces_.clear();
}

std::optional<Entry> ZoneLog::next() {
  while (const std::optional<Message> message = log_.next(sequence_ + 1)) {
    if (message->sequence != sequence_ + 1) {
      fail(sequence_ + 1, "it was dropped to make room before it could be read");
    }
    const v1::ZoneEntry entry = parse(*message);
    sequence_ = message->sequence;
    if (entry.is_sequel() && pieces_.empty()) {
      continue;
    }
    pieces_ = (entry.is_sequel() ? std::move(pieces_) : std::string()) + entry.records();
    if (!entry.continues()) {
      return decode(entry, sequence_, std::exchange(pieces_, {}));
    }
  }
  return std::nullopt;
}

bool ZoneLog::append(const v1::ZoneEntry& entry) {
  const std::string message = entry.SerializeAsString();
  if (!log_.append(entry.has_keyframe() ? notice_subject : "entry", message,
                   {After::Scope::stream, sequence_})) {
    // An earlier try that got no answer may be what is in the way.
    const std::optional<Message> standing = log_.at(sequence_ + 1);
    if (!standing && extent().last == sequence_) {
      throw Unreachable("NATS has yet to show a write to the log");
    }
    if (!standing || standing->bytes != message) {
      return false;
    }
  }
  ++sequence_;
  return true;
}

std::uint64_t ZoneLog::append_chunk(std::string_view bytes) const {
  return keyframes_.append("chunk", bytes).value_or(0);
}

void ZoneLog::prune(std::uint64_t max_bytes) const {
  const auto after = [&](const std::optional<Entry>& notice) {
    return notice ? next_notice(notice->sequence + 1) : std::nullopt;
  };
  std::optional<Entry> kept = after(next_notice(1));
  for (std::optional<Entry> later = after(kept); kept && later && bytes() > max_bytes;
       kept = std::exchange(later, after(later))) {
    const v1::KeyframeNotice& place = std::get<Notice>(kept->body).place;
    log_.drop_before(place.after() + 1);
    keyframes_.drop_before(place.chunks(0));
  }
}

}  // namespace throng::cluster

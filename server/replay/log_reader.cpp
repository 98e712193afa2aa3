#include "replay/log_reader.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/error.hpp"
#include "sim/reload.hpp"

namespace throng::replay {
namespace {

/// The scan notes the offset of one tick in this many, which bounds what a seek must skip.
constexpr std::uint64_t ticks_per_mark = 256;

template <typename Decode>
auto decode_record(const RecordReader& records, Record record, const Decode& decode) {
  const std::uint64_t offset = record.offset;
  auto decoded = decode(records.payload_of(std::move(record)));
  if (!decoded) {
    records.fail(offset, "a record does not hold what its kind should");
  }
  return std::move(*decoded);
}

}  // namespace

LogReader::LogReader(std::string path, std::optional<Tick> until) : records_(std::move(path)) {
  const Record header = read_opening(RecordReader::first_offset, RecordKind::header);
  header_ = decode_record(records_, header, decode_header);
  package_offset_ = header.end;
  const std::uint64_t keyframe_offset = read_opening(package_offset_, RecordKind::package).end;
  scan(read_opening(keyframe_offset, RecordKind::keyframe), until);
  if (summary_.last_tick == summary_.first_tick) {
    summary_.last_hash = keyframe(0).hash;
  }
  seek_to_keyframe(0);
}

Record LogReader::read_opening(std::uint64_t offset, RecordKind kind) const {
  std::optional<Record> record = records_.read(offset);
  if (!record) {
    throw InputError(fmt::format(
        "{}: at byte {}: the log is cut short before its first keyframe, so it holds no state; "
        "copy or record it again",
        path(), offset));
  }
  if (record->kind != kind) {
    records_.fail(offset, "it does not begin with a header, a package and a keyframe");
  }
  return std::move(*record);
}

Record LogReader::read_again(std::uint64_t offset) const {
  std::optional<Record> record = records_.read(offset);
  if (!record) {
    records_.fail(offset, "it was cut short while being read");
  }
  return std::move(*record);
}

void LogReader::scan(const Record& first_keyframe, std::optional<Tick> until) {
  LogSummary& log = summary_;
  log = {.first_tick = first_keyframe.tick,
         .last_tick = first_keyframe.tick,
         .keyframes = {first_keyframe.tick},
         .whole_bytes = first_keyframe.end};
  keyframe_places_ = {{first_keyframe.offset, first_keyframe.end}};
  std::vector<std::uint64_t> marks{first_keyframe.end};
  std::vector<std::uint64_t> parts;
  std::vector<ReloadPlace> reloads;
  while (const std::optional<Record> record = records_.read(log.whole_bytes)) {
    if (until && record->tick > *until) {
      log.whole_bytes = records_.size();
      break;
    }
    const auto require = [&](bool is_in_place) {
      if (!is_in_place) {
        records_.fail(record->offset,
                      fmt::format("a record of tick {} is out of place after tick {}",
                                  raw(record->tick), raw(log.last_tick)));
      }
    };
    const bool is_next = record->tick > log.last_tick && record->tick - log.last_tick == 1;
    switch (record->kind) {
      case RecordKind::inputs:
        require(is_next && !unfinished_offset_);
        unfinished_offset_ = record->offset;
        reloads = scan_inputs(*record);
        break;
      case RecordKind::outcome:
        require(is_next);
        unfinished_offset_.reset();
        scan_outcome(*record, std::exchange(reloads, {}));
        if ((log.last_tick - log.first_tick) % ticks_per_mark == 0) {
          marks.push_back(record->end);
        }
        break;
      case RecordKind::keyframe:
        require(record->tick > log.keyframes.back() && record->tick <= log.last_tick);
        log.keyframes.push_back(record->tick);
        keyframe_places_.push_back({record->offset,
                                    marks[(record->tick - log.first_tick) / ticks_per_mark],
                                    std::exchange(parts, {})});
        break;
      case RecordKind::keyframe_part:
        parts.push_back(record->offset);
        break;
      case RecordKind::header:
      case RecordKind::package:
        require(false);
    }
    log.whole_bytes = record->end;
  }
  log.torn_bytes = records_.size() - log.whole_bytes;
}

std::vector<LogReader::ReloadPlace> LogReader::scan_inputs(const Record& record) {
  const TickInputs inputs = decode_record(records_, record, decode_inputs);
  summary_.unfinished_commands = inputs.commands.size();
  std::vector<ReloadPlace> reloads;
  for (std::size_t index = 0; index < inputs.commands.size(); ++index) {
    if (std::holds_alternative<sim::Reload>(inputs.commands[index].action)) {
      reloads.push_back({record.tick, record.offset, index});
    }
  }
  return reloads;
}

void LogReader::scan_outcome(const Record& record, const std::vector<ReloadPlace>& reloads) {
  const TickHashes outcome = decode_record(records_, record, decode_outcome);
  summary_.last_tick = record.tick;
  summary_.last_hash = outcome.hash;
  summary_.commands += std::exchange(summary_.unfinished_commands, 0);
  for (const ReloadPlace& reload : reloads) {
    if (reload.command < outcome.was_applied.size() && outcome.was_applied[reload.command]) {
      reload_places_.push_back(reload);
      ++summary_.reloads;
    }
  }
}

std::optional<TickInputs> LogReader::unfinished() const {
  if (!unfinished_offset_) {
    return std::nullopt;
  }
  return decode_record(records_, read_again(*unfinished_offset_), decode_inputs);
}

sim::Package LogReader::package(Tick tick) const {
  sim::Package package = decode_record(records_, read_again(package_offset_), decode_package);
  for (const ReloadPlace& place : reload_places_) {
    if (place.tick <= tick) {
      const TickInputs inputs = decode_record(records_, read_again(place.offset), decode_inputs);
      package =
          sim::patched(package, std::get<sim::Reload>(inputs.commands.at(place.command).action));
    }
  }
  return package;
}

HashedKeyframe LogReader::keyframe(std::size_t index) const {
  const KeyframePlace& place = keyframe_places_.at(index);
  std::string stored;
  for (const std::uint64_t part : place.parts) {
    stored += read_again(part).stored;
  }
  Record record = read_again(place.offset);
  record.stored.insert(0, stored);
  return decode_record(records_, std::move(record), [&](const std::string& payload) {
    return decode_keyframe(payload, summary_.keyframes[index]);
  });
}

void LogReader::seek_to_keyframe(std::size_t index) {
  next_offset_ = keyframe_places_.at(index).ticks_offset;
  next_tick_ = summary_.keyframes[index] + 1;
}

std::optional<LoggedTick> LogReader::next() {
  if (next_tick_ == summary_.last_tick + 1) {
    return std::nullopt;
  }
  LoggedTick logged{.tick = next_tick_};
  while (true) {
    Record record = read_again(next_offset_);
    next_offset_ = record.end;
    if (record.tick == logged.tick && record.kind == RecordKind::inputs) {
      logged.inputs = decode_record(records_, std::move(record), decode_inputs);
    } else if (record.tick == logged.tick && record.kind == RecordKind::outcome) {
      logged.hashes = decode_record(records_, std::move(record), [&](std::string payload) {
        logged.outcome = std::move(payload);
        return decode_outcome(logged.outcome);
      });
      next_tick_ = next_tick_ + 1;
      return logged;
    }
  }
}

}  // namespace throng::replay

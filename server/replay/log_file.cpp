#include "replay/log_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "sim/reload.hpp"

namespace throng::replay {
namespace {

/// The scan notes the offset of one tick in this many, which bounds what a seek must skip.
constexpr std::uint64_t ticks_per_mark = 256;

/// A time of day is noted only once it is this far from what the last one implies.
constexpr std::int64_t time_slack_ms = 25;

}  // namespace

LogFile::LogFile(std::string path, std::optional<Tick> until, OnDamage on_damage)
    : records_(std::move(path)), until_(until), on_damage_(on_damage) {
  const Record header = read_opening(RecordReader::first_offset, RecordKind::header);
  header_ = decode(header, decode_header);
  package_offset_ = header.end;
  scanned_ = read_opening(package_offset_, RecordKind::package).end;
  times_ = {{header.tick, header_.started_unix_ms}};
  try {
    times_.front().tick = read_opening(scanned_, RecordKind::keyframe).tick;
  } catch (const DamageError&) {
    if (on_damage_ == OnDamage::fail) {
      throw;
    }
  }
  begin_run(times_.front().tick, scanned_);
  scan();
  if (std::all_of(runs_.begin(), runs_.end(),
                  [](const Run& run) { return run.keyframes.empty(); })) {
    throw InputError(damage_.empty() ? this->path() + ": the log holds no keyframe"
                                     : damage_.front().message);
  }
}

void LogFile::catch_up() {
  if (!until_ && records_.has_grown()) {
    scan();
  }
}

Record LogFile::read_opening(std::uint64_t offset, RecordKind kind) const {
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

void LogFile::scan() {
  while (true) {
    std::optional<Record> record;
    try {
      if (record = records_.read(scanned_); !record) {
        break;
      }
      if (until_ && record->tick > *until_ && !runs_.front().keyframes.empty()) {
        scanned_ = records_.size();
        break;
      }
      take(*record);
      scanned_ = record->end;
    } catch (const DamageError& error) {
      const std::uint64_t end = record ? record->end : records_.find_record(scanned_ + 1);
      note_damage(error, end);
      scanned_ = end;
    }
  }
  for (Run& run : runs_) {
    run.summary.whole_bytes = scanned_;
    run.summary.torn_bytes = records_.size() - scanned_;
  }
}

void LogFile::take(const Record& record) {
  switch (record.kind) {
    case RecordKind::inputs:
      return take_inputs(record);
    case RecordKind::outcome:
      return take_outcome(record);
    case RecordKind::keyframe:
      return take_keyframe(record);
    case RecordKind::keyframe_part:
      if (std::exchange(parts_tick_, record.tick) != record.tick) {
        parts_.clear();
      }
      return parts_.push_back(record.offset);
    case RecordKind::header:
    case RecordKind::package:
      fail_out_of_place(record);
  }
}

void LogFile::take_inputs(const Record& record) {
  const TickInputs inputs = decode(record, decode_inputs);
  follow(Tick{raw(record.tick) - 1}, record);
  Run& run = runs_.back();
  if (run.unfinished) {
    fail_out_of_place(record);
  }
  run.unfinished = record.offset;
  run.summary.unfinished_commands = inputs.commands.size();
  for (std::size_t index = 0; index < inputs.commands.size(); ++index) {
    if (std::holds_alternative<sim::Reload>(inputs.commands[index].action)) {
      unfinished_reloads_.push_back({record.tick, record.offset, index});
    }
  }
}

void LogFile::take_outcome(const Record& record) {
  const TickHashes outcome = decode(record, decode_outcome);
  follow(Tick{raw(record.tick) - 1}, record);
  if (is_after_damage_ && !runs_.back().unfinished && !outcome.was_applied.empty()) {
    begin_run(record.tick, record.end);
  }
  is_after_damage_ = false;

  Run& run = runs_.back();
  run.unfinished.reset();
  run.summary.last_tick = record.tick;
  run.summary.last_hash = outcome.hash;
  run.summary.commands += std::exchange(run.summary.unfinished_commands, 0);
  for (const ReloadPlace& reload : std::exchange(unfinished_reloads_, {})) {
    if (reload.command < outcome.was_applied.size() && outcome.was_applied[reload.command]) {
      reloads_.push_back(reload);
      ++run.summary.reloads;
    }
  }
  if (record.tick - run.marks.back().first == ticks_per_mark) {
    run.marks.emplace_back(record.tick, record.end);
  }
  if (const std::int64_t implied = unix_ms_of(record.tick);
      outcome.unix_ms > 0 &&
      (outcome.unix_ms - time_slack_ms > implied || outcome.unix_ms < implied - time_slack_ms)) {
    times_.push_back({record.tick, outcome.unix_ms});
  }
}

void LogFile::take_keyframe(const Record& record) {
  KeyframePlace place{record.offset, std::exchange(parts_, {})};
  if (parts_tick_ != record.tick) {
    place.parts.clear();
  }
  // Damage may have taken a piece of it, or the outcome that has its hash.
  const bool has_no_outcome = record.tick > runs_.back().summary.last_tick ||
                              record.tick == runs_.back().marks.front().first;
  std::optional<std::uint64_t> hash;
  if (!damage_.empty() || has_no_outcome) {
    hash = keyframe(place).hash;
  }
  if (record.tick > runs_.back().summary.last_tick) {
    follow(record.tick, record);
  }
  const auto run = std::find_if(runs_.rbegin(), runs_.rend(), [&](const Run& each) {
    return each.marks.front().first <= record.tick && record.tick <= each.summary.last_tick;
  });
  if (run == runs_.rend() && !damage_.empty()) {
    return;
  }
  if (run == runs_.rend() ||
      (!run->keyframes.empty() && record.tick <= run->summary.keyframes.back())) {
    fail_out_of_place(record);
  }
  run->keyframes.push_back(std::move(place));
  run->summary.keyframes.push_back(record.tick);
  run->summary.first_tick = run->summary.keyframes.front();
  if (hash && record.tick == run->summary.last_tick) {
    run->summary.last_hash = *hash;
  }
}

void LogFile::follow(Tick tick, const Record& record) {
  const Tick last = runs_.back().summary.last_tick;
  if (tick < last || record.tick <= last) {
    fail_out_of_place(record);
  }
  if (tick == last) {
    return;
  }
  if (!is_after_damage_) {
    try {
      fail_out_of_place(record);
    } catch (const DamageError& error) {
      note_damage(error, record.offset);
    }
  }
  begin_run(tick, record.offset);
}

void LogFile::begin_run(Tick after, std::uint64_t offset) {
  // With its outcome lost, a reload is taken to have been applied. Keyframes tell if it was not.
  for (const ReloadPlace& reload : std::exchange(unfinished_reloads_, {})) {
    reloads_.push_back(reload);
  }
  runs_.push_back(
      {.summary = {.first_tick = after, .last_tick = after}, .marks = {{after, offset}}});
}

void LogFile::fail_out_of_place(const Record& record) const {
  records_.fail(record.offset, fmt::format("a record of tick {} is out of place after tick {}",
                                           raw(record.tick), raw(runs_.back().summary.last_tick)));
}

void LogFile::note_damage(const DamageError& error, std::uint64_t end) {
  if (on_damage_ == OnDamage::fail) {
    throw error;
  }
  is_after_damage_ = true;
  if (!damage_.empty() && damage_.back().end == scanned_) {
    damage_.back().end = end;
  } else {
    damage_.push_back({path(), scanned_, end, error.finding()});
  }
}

std::int64_t LogFile::unix_ms_of(Tick tick) const {
  const auto after = std::partition_point(times_.begin() + 1, times_.end(),
                                          [&](const TimeMark& mark) { return mark.tick <= tick; });
  const TimeMark& mark = *(after - 1);
  // Unsigned, so that a header with any time in it cannot overflow.
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(mark.unix_ms) +
                                   (std::max(tick, mark.tick) - mark.tick) * 1000 /
                                       header_.tick_rate);
}

sim::Package LogFile::package(Tick tick) const {
  sim::Package package = decode(record_at(package_offset_), decode_package);
  for (const ReloadPlace& place : reloads_) {
    if (place.tick <= tick) {
      const TickInputs inputs = decode(record_at(place.offset), decode_inputs);
      package =
          sim::patched(package, std::get<sim::Reload>(inputs.commands.at(place.command).action));
    }
  }
  return package;
}

HashedKeyframe LogFile::keyframe(const KeyframePlace& place) const {
  std::string stored;
  for (const std::uint64_t part : place.parts) {
    stored += record_at(part).stored;
  }
  Record record = record_at(place.offset);
  record.stored.insert(0, stored);
  const Tick tick = record.tick;
  return decode(std::move(record),
                [&](const std::string& payload) { return decode_keyframe(payload, tick); });
}

Record LogFile::record_at(std::uint64_t offset) const {
  for (const Damage& each : damage_) {
    offset = offset >= each.offset && offset < each.end ? each.end : offset;
  }
  try {
    if (std::optional<Record> record = records_.read(offset)) {
      return std::move(*record);
    }
  } catch (const DamageError&) {
    // The scan found it whole, so the error below is the truer one.
  }
  throw InputError(fmt::format(
      "{}: at byte {}: the file has changed since it was opened; open it again", path(), offset));
}

}  // namespace throng::replay

#include "replay/log_reader.hpp"

#include <algorithm>

namespace throng::replay {

LogReader::LogReader(std::string path, std::optional<Tick> until)
    : LogReader(std::make_shared<const LogFile>(std::move(path), until, OnDamage::fail), 0) {}

LogReader::LogReader(std::shared_ptr<const LogFile> file, std::size_t run)
    : file_(std::move(file)), run_(run) {
  seek_to_keyframe(0);
}

std::optional<TickInputs> LogReader::unfinished() const {
  if (!run().unfinished) {
    return std::nullopt;
  }
  return file_->decode(file_->record_at(*run().unfinished), decode_inputs);
}

HashedKeyframe LogReader::keyframe(std::size_t index) const {
  return file_->keyframe(run().keyframes.at(index));
}

std::size_t LogReader::keyframe_before(Tick tick) const {
  const std::vector<Tick>& all = summary().keyframes;
  return std::upper_bound(all.begin() + 1, all.end(), tick) - all.begin() - 1;
}

void LogReader::seek_past(Tick tick) {
  const auto& marks = run().marks;
  const auto after = std::partition_point(marks.begin() + 1, marks.end(),
                                          [&](const auto& mark) { return mark.first <= tick; });
  next_offset_ = (after - 1)->second;
  last_read_ = tick;
}

std::optional<LoggedTick> LogReader::next() {
  if (last_read_ >= summary().last_tick) {
    return std::nullopt;
  }
  LoggedTick logged{.tick = last_read_ + 1};
  for (std::uint64_t offset = next_offset_;;) {
    Record record = file_->record_at(offset);
    offset = record.end;
    if (record.tick == logged.tick && record.kind == RecordKind::inputs) {
      logged.inputs = file_->decode(std::move(record), decode_inputs);
    } else if (record.tick == logged.tick && record.kind == RecordKind::outcome) {
      logged.hashes = file_->decode(std::move(record), [&](std::string payload) {
        logged.outcome = std::move(payload);
        return decode_outcome(logged.outcome);
      });
      last_read_ = logged.tick;
      next_offset_ = offset;
      return logged;
    }
  }
}

}  // namespace throng::replay

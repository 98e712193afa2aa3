#include "replay/log_writer.hpp"

#include <thread>
#include <utility>

#include "replay/records.hpp"

namespace throng::replay {
namespace {

constexpr std::size_t keyframe_part_bytes = std::size_t{256} << 10U;

}  // namespace

LogWriter::LogWriter(File file, const Header& header, const sim::Package& package,
                     HashedKeyframe keyframe)
    : file_(std::move(file)) {
  const Tick tick = keyframe.state.tick;
  file_.append(encode_preamble());
  file_.append(encode_record(RecordKind::header, tick, encode_header(header), Codec::none));
  file_.append(encode_record(RecordKind::package, tick, encode_package(package), Codec::zstd));
  file_.append(
      encode_record(RecordKind::keyframe, tick, encode_keyframe(std::move(keyframe)), Codec::zstd));
  opening_bytes_ = file_.size();
}

std::uint64_t LogWriter::append(std::string_view records) {
  const std::scoped_lock lock(mutex_);
  if (failure_) {
    std::rethrow_exception(failure_);
  }
  try {
    file_.append(records);
  } catch (...) {
    failure_ = std::current_exception();
    throw;
  }
  return opening_bytes_ + std::exchange(appended_bytes_, appended_bytes_ + records.size());
}

void LogWriter::append_keyframe(HashedKeyframe keyframe) {
  const Tick tick = keyframe.state.tick;
  const std::string stored = store(encode_keyframe(std::move(keyframe)), Codec::zstd, tick);
  std::string_view rest = stored;
  for (; rest.size() > keyframe_part_bytes; rest.remove_prefix(keyframe_part_bytes)) {
    append(frame_record(RecordKind::keyframe_part, tick, rest.substr(0, keyframe_part_bytes),
                        Codec::zstd));
    std::this_thread::yield();
  }
  append(frame_record(RecordKind::keyframe, tick, rest, Codec::zstd));
}

std::uint64_t LogWriter::appended_bytes() const {
  const std::scoped_lock lock(mutex_);
  return appended_bytes_;
}

}  // namespace throng::replay

#include "replay/records.hpp"

#include <fmt/core.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <utility>

#include "core/bytes.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"

namespace throng::replay {
namespace {

constexpr std::string_view magic = "THRONGLG";

/// State is mostly floats, on which higher levels gain little for their time.
constexpr int compression_level = 1;

/// A block of zstd takes at least four bytes, and gives at most 128 KiB.
constexpr std::uint64_t most_compression = 32768;

/// A tick's record of this size has commands or events, which pack well. A smaller one is mostly
/// hashes, which do not.
constexpr std::size_t least_packed_bytes = 1024;

/// A file system that loses data in a power cut loses it in multiples of this.
constexpr std::uint64_t sector_bytes = 512;

struct RecordHead {
  std::array<char, 2> marker{'T', 'R'};
  RecordKind kind{};
  Codec codec{};
  std::uint32_t size = 0;
  Tick tick{};
  std::uint32_t payload_check = 0;
  std::uint32_t head_check = 0;
};
static_assert(sizeof(RecordHead) == 24);
static_assert(RecordReader::first_offset == magic.size() + sizeof format_version);

std::uint32_t check_of(std::string_view bytes) {
  return static_cast<std::uint32_t>(hash_bytes(bytes));
}

std::uint32_t check_of(const RecordHead& head) {
  return static_cast<std::uint32_t>(hash_bytes(&head, offsetof(RecordHead, head_check)));
}

std::string compress(std::string_view bytes) {
  // It is left unwritten, so that only the little of it that is used ever gets memory.
  const std::size_t room = ZSTD_compressBound(bytes.size());
  const std::unique_ptr<void, void (*)(void*)> packed(::operator new(room), ::operator delete);
  const std::size_t size =
      ZSTD_compress(packed.get(), room, bytes.data(), bytes.size(), compression_level);
  if (ZSTD_isError(size) != 0) {
    throw EnvironmentError(fmt::format("cannot compress a record: {}", ZSTD_getErrorName(size)));
  }
  return {static_cast<const char*>(packed.get()), size};
}

/// Makes stored bytes into their payload, or else says why it cannot.
std::string_view unpack(std::string& bytes, Codec codec) {
  if (codec != Codec::zstd) {
    return codec == Codec::none ? "" : "a record is compressed in an unknown way";
  }
  // The codes for an unknown size and for an error are both over the limit.
  const std::uint64_t size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  if (size > max_payload_bytes) {
    return "a compressed record states no size, or one over the limit";
  }
  if (size > most_compression * bytes.size()) {
    return "a compressed record states a size that it cannot hold";
  }
  const std::string stored = std::exchange(bytes, std::string(size, '\0'));
  return ZSTD_decompress(bytes.data(), size, stored.data(), stored.size()) == size
             ? ""
             : "a record does not decompress";
}

}  // namespace

std::string encode_preamble() {
  std::string bytes(magic);
  append_value(bytes, format_version);
  return bytes;
}

std::string encode_record(RecordKind kind, Tick tick, std::string_view payload, Codec codec) {
  return frame_record(kind, tick, store(payload, codec, tick), codec);
}

std::string encode_tick_record(RecordKind kind, Tick tick, std::string_view payload) {
  return encode_record(kind, tick, payload,
                       payload.size() >= least_packed_bytes ? Codec::zstd : Codec::none);
}

std::string store(std::string_view payload, Codec codec, Tick tick) {
  std::string stored = codec == Codec::zstd ? compress(payload) : std::string(payload);
  if (std::max(payload.size(), stored.size()) > max_payload_bytes) {
    throw EnvironmentError(fmt::format(
        "cannot log tick {}: a record of {} MiB is over the limit of {} MiB; split the world",
        raw(tick), payload.size() >> 20U, max_payload_bytes >> 20U));
  }
  return stored;
}

std::string frame_record(RecordKind kind, Tick tick, std::string_view stored, Codec codec) {
  RecordHead head{.kind = kind,
                  .codec = codec,
                  .size = static_cast<std::uint32_t>(stored.size()),
                  .tick = tick,
                  .payload_check = check_of(stored)};
  head.head_check = check_of(head);
  std::string bytes;
  append_value(bytes, head);
  bytes += stored;
  return bytes;
}

std::optional<Payload> take_payload(std::string_view& records) {
  RecordHead head;
  if (records.size() < sizeof head) {
    return std::nullopt;
  }
  std::memcpy(static_cast<void*>(&head), records.data(), sizeof head);
  std::string bytes(records.substr(sizeof head, head.size));
  if (head.head_check != check_of(head) || bytes.size() != head.size ||
      head.payload_check != check_of(bytes) || !unpack(bytes, head.codec).empty()) {
    return std::nullopt;
  }
  records.remove_prefix(sizeof head + head.size);
  return Payload{head.kind, head.tick, std::move(bytes)};
}

RecordReader::RecordReader(std::string path)
    : file_(std::move(path), File::Access::read), size_(file_.size()) {
  const std::string preamble = file_.read(0, first_offset);
  if (preamble.size() < first_offset || !preamble.starts_with(magic)) {
    throw InputError(fmt::format(
        "{}: {}; name a file written by `throng run --record`, or a folder of `throng serve "
        "--data`",
        file_.path(), preamble.empty() ? "the file is empty" : "it is not a Throng log"));
  }
  std::uint32_t version = 0;
  std::memcpy(&version, &preamble[magic.size()], sizeof version);
  if (version != format_version) {
    throw InputError(fmt::format(
        "{}: at byte {}: the log's format is {} and this program reads format {}; unless the file "
        "is damaged, open it with the release that wrote it",
        file_.path(), magic.size(), version, format_version));
  }
}

std::optional<Record> RecordReader::read(std::uint64_t offset) const {
  // Zeros explain a failed check only if they begin with the record, or at a sector inside it.
  const auto torn_or_fail = [&](std::uint64_t end, std::string_view cause) {
    if (!is_zero_from(std::max(offset, (end - 1) / sector_bytes * sector_bytes))) {
      fail(offset, cause);
    }
    return std::nullopt;
  };
  RecordHead head;
  const std::string head_bytes = file_.read(offset, sizeof head);
  if (offset + sizeof head > size_ || head_bytes.size() < sizeof head) {
    return std::nullopt;
  }
  std::memcpy(static_cast<void*>(&head), head_bytes.data(), sizeof head);
  if (head.head_check != check_of(head)) {
    return torn_or_fail(offset + sizeof head, "the head of a record fails its checksum");
  }
  if (head.size > max_payload_bytes) {
    fail(offset, "a record is over the size limit");
  }
  const std::uint64_t end = offset + sizeof head + head.size;
  if (end > size_) {
    return std::nullopt;
  }
  std::string stored = file_.read(offset + sizeof head, head.size);
  if (check_of(stored) != head.payload_check) {
    return torn_or_fail(end, fmt::format("a record of tick {} fails its checksum", raw(head.tick)));
  }
  return Record{head.kind, head.codec, head.tick, offset, end, std::move(stored)};
}

std::string RecordReader::payload_of(Record record) const {
  if (const std::string_view fault = unpack(record.stored, record.codec); !fault.empty()) {
    fail(record.offset, fault);
  }
  return std::move(record.stored);
}

void RecordReader::fail(std::uint64_t offset, std::string_view cause) const {
  throw DamageError(
      fmt::format("{}: at byte {}: the log is damaged: {}", path(), offset, cause),
      fmt::format("restore it from a copy, or keep what lies before the damage with `head -c {}`",
                  offset));
}

bool RecordReader::has_grown() {
  const std::uint64_t before = size_;
  size_ = std::max(size_, file_.size());
  return size_ > before;
}

std::uint64_t RecordReader::find_record(std::uint64_t offset) const {
  constexpr std::uint64_t block_bytes = 65536;
  for (RecordHead head; offset < size_; offset += block_bytes) {
    const std::string block =
        file_.read(offset, std::min(block_bytes + sizeof head, size_ - offset));
    for (std::size_t at = block.find("TR"); at < block.size() && at + sizeof head <= block.size();
         at = block.find("TR", at + 1)) {
      std::memcpy(static_cast<void*>(&head), &block[at], sizeof head);
      if (head.head_check == check_of(head)) {
        return offset + at;
      }
    }
  }
  return size_;
}

bool RecordReader::is_zero_from(std::uint64_t offset) const {
  constexpr std::uint64_t block_bytes = 65536;
  for (; offset < size_; offset += block_bytes) {
    const std::string block = file_.read(offset, std::min(block_bytes, size_ - offset));
    if (block.find_first_not_of('\0') != std::string::npos) {
      return false;
    }
  }
  return true;
}

}  // namespace throng::replay

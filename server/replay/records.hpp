/// The container of a log: checksummed records, whatever they hold. Numbers are little-endian.
///
///     file     "THRONGLG", u32 format version, records
///     record   "TR", u8 kind, u8 codec, u32 payload size, u64 tick,
///              u32 check of the payload, u32 check of the 20 bytes before this, payload
///
/// A check is the low half of XXH3. A record's head has a check of its own, so that a damaged size
/// is never taken for a torn tail, and so that the next record can be found past damage.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/error.hpp"
#include "core/ids.hpp"
#include "replay/file.hpp"

namespace throng::replay {

/// Raised only by a change that an older reader would misread. It skips kinds that it does not
/// know.
constexpr std::uint32_t format_version = 1;

/// Of a payload, both as stored and once decompressed. Protobuf reads no larger message.
constexpr std::size_t max_payload_bytes = (std::size_t{1} << 31U) - 1;

/// Logs store these numbers: never renumber them.
enum class RecordKind : std::uint8_t {
  header = 1,
  package = 2,
  keyframe = 3,
  inputs = 4,
  outcome = 5,
  /// A piece of the stored payload of the next keyframe, which has the last piece itself.
  keyframe_part = 6,
};

enum class Codec : std::uint8_t { none = 0, zstd = 1 };

/// The bytes before the first record.
std::string encode_preamble();

/// Throws an EnvironmentError if the payload is over the limit.
std::string encode_record(RecordKind kind, Tick tick, std::string_view payload, Codec codec);

/// The same, packed if that is worth it.
std::string encode_tick_record(RecordKind kind, Tick tick, std::string_view payload);

/// The two halves of `encode_record`: the payload as it is stored, and a record round those bytes.
std::string store(std::string_view payload, Codec codec, Tick tick);
std::string frame_record(RecordKind kind, Tick tick, std::string_view stored, Codec codec);

struct Record {
  RecordKind kind{};
  Codec codec{};
  Tick tick{};
  /// Where it begins and ends in the file.
  std::uint64_t offset = 0;
  std::uint64_t end = 0;
  std::string stored;
};

struct Payload {
  RecordKind kind{};
  Tick tick{};
  std::string bytes;
};

/// Takes the first record off those in memory. Nothing if there is none, or it is damaged.
std::optional<Payload> take_payload(std::string_view& records);

/// Its message adds the remedy to the finding.
class DamageError : public InputError {
 public:
  DamageError(const std::string& finding, const std::string& remedy)
      : InputError(finding + "; " + remedy), finding_bytes_(finding.size()) {}

  /// The file, the byte and the cause.
  std::string finding() const { return {what(), finding_bytes_}; }

 private:
  std::size_t finding_bytes_;
};

/// Sees the file as long as it was when it last looked, so a writer may go on adding to it.
class RecordReader {
 public:
  /// Throws an InputError unless the file is a log of a format that this version reads.
  explicit RecordReader(std::string path);

  static constexpr std::uint64_t first_offset = 12;

  const std::string& path() const { return file_.path(); }
  std::uint64_t size() const { return size_; }

  /// Looks at its size again.
  bool has_grown();

  /// Nothing at the end of the file, or if the record there is torn: cut short, or zeros from some
  /// point to the end, as a power cut leaves it. Throws an InputError if it is damaged.
  std::optional<Record> read(std::uint64_t offset) const;

  /// The first place from `offset` on at which the head of a record is whole, or else the size.
  std::uint64_t find_record(std::uint64_t offset) const;

  /// Throws an InputError if it does not decompress.
  std::string payload_of(Record record) const;

  /// Throws a DamageError.
  [[noreturn]] void fail(std::uint64_t offset, std::string_view cause) const;

 private:
  bool is_zero_from(std::uint64_t offset) const;

  File file_;
  std::uint64_t size_;
};

}  // namespace throng::replay

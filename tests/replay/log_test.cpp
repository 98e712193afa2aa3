#include <algorithm>

#include "content/files.hpp"
#include "core/bytes.hpp"
#include "core/error.hpp"
#include "replay/recording.hpp"
#include "support/catch.hpp"
#include "support/whole_logs.hpp"

namespace throng::replay {
namespace {

/// Each byte of each record's head and of the byte on either side, and a spread of the rest.
std::vector<std::size_t> telling_offsets(const std::vector<Record>& records) {
  std::vector<std::size_t> offsets{0, 7, 8};
  for (const Record& record : records) {
    for (std::size_t at = record.offset - 1; at < record.end;) {
      offsets.push_back(at);
      at += at < record.offset + 25 ? 1 : 211;
    }
  }
  return offsets;
}

}  // namespace

TEST_CASE("a log gives back its header, package, inputs, hashes and keyframes") {
  test::Recording run;
  run.record(25, 10);
  LogReader log(run.path);
  CHECK(log.header() == run.header);
  CHECK(log.package(Tick{0}) == *run.world.package);
  CHECK(log.summary().keyframes == std::vector{Tick{0}, Tick{10}, Tick{20}, Tick{25}});
  CHECK(log.summary().commands == 11);
  CHECK(log.summary().ends_with_keyframe());
  CHECK(log.keyframe(3).state == run.simulation.capture());
  for (std::uint64_t tick = 1; tick <= 25; ++tick) {
    const LoggedTick logged = log.next().value();
    CHECK(logged.hashes.hash == run.hashes[tick]);
    CHECK(logged.inputs.batches == test::scripted_inputs(Tick{tick}).batches);
    CHECK(logged.inputs.commands.size() == test::scripted_inputs(Tick{tick}).commands.size());
  }
  CHECK_FALSE(log.next());
}

TEST_CASE("reading can go on from any keyframe, in any order") {
  test::Recording run;
  run.record(600, 128);
  LogReader log(run.path);
  for (const std::size_t index : {4, 0, 2, 3, 1}) {
    log.seek_to_keyframe(index);
    CHECK(log.next().value().hashes.hash == run.hashes[index * 128 + 1]);
  }
}

TEST_CASE("a log can be read while it is written") {
  test::Recording run;
  Recorder recorder = run.begin(100);
  CHECK(LogReader(run.path).summary().last_hash == run.hashes[0]);
  run.step(recorder, 7);
  std::vector<LogReader> logs = test::open_logs(run.path);
  run.step(recorder, 5);
  CHECK_FALSE(logs[0].summary().ends_with_keyframe());
  CHECK(verify(logs, {}).hash == run.hashes[7]);
}

TEST_CASE("a log that is cut at any byte is good up to its last whole tick") {
  test::Recording run;
  run.record(8, 5);
  const std::string bytes = content::read_file(run.path);
  const std::vector<Record> records = run.records();
  for (const std::size_t size : telling_offsets(records)) {
    CAPTURE(size);
    const std::string path = run.folder.write("cut.log", bytes.substr(0, size));
    if (size < records[2].end) {
      REQUIRE_THROWS_AS(LogReader(path), InputError);
      continue;
    }
    Tick last_tick{};
    std::size_t whole_bytes = 0;
    for (const Record& record : records) {
      if (record.end <= size) {
        last_tick = record.kind == RecordKind::outcome ? record.tick : last_tick;
        whole_bytes = record.end;
      }
    }
    const LogSummary summary = LogReader(path).summary();
    REQUIRE(summary.last_tick == last_tick);
    REQUIRE(summary.last_hash == run.hashes[raw(last_tick)]);
    REQUIRE(summary.torn_bytes == size - whole_bytes);
  }
}

TEST_CASE("zeros to the end of the file are a torn tail, as a power cut leaves them") {
  test::Recording run;
  run.record(40, 100);
  const std::vector<Record> records = run.records();
  const Record& keyframe = records.back();
  const bool from_a_sector = GENERATE(false, true);
  const std::size_t kept = from_a_sector ? (keyframe.offset / 512 + 1) * 512 : keyframe.offset;
  REQUIRE(kept < keyframe.end);
  std::string bytes = content::read_file(run.path).substr(0, kept);
  bytes.resize(keyframe.end + 100);
  const LogSummary summary = LogReader(run.folder.write("zeros.log", bytes)).summary();
  CHECK(summary.last_tick == Tick{40});
  CHECK(summary.torn_bytes == bytes.size() - keyframe.offset);
}

TEST_CASE("a flipped bit anywhere is reported with the place of its record") {
  test::Recording run;
  run.record(8, 5);
  const std::string bytes = content::read_file(run.path);
  const std::vector<Record> records = run.records();
  for (const std::size_t at : telling_offsets(records)) {
    CAPTURE(at);
    std::string damaged = bytes;
    damaged[at] = static_cast<char>(damaged[at] ^ (1 << (at % 8)));
    const auto hit = std::find_if(records.begin(), records.end(),
                                  [&](const Record& record) { return at < record.end; });
    REQUIRE_THROWS_WITH(
        LogReader(run.folder.write("damaged.log", damaged)),
        contains(at < RecordReader::first_offset
                     ? "damaged.log: "
                     : "at byte " + std::to_string(hit->offset) + ": the log is damaged"));
  }
}

TEST_CASE("a tick that is missing from the middle is damage") {
  test::Recording run;
  run.record(8, 100);
  run.rewrite(RecordKind::outcome, Tick{5}, [](const std::string&) { return ""; });
  CHECK_THROWS_WITH(LogReader(run.path), contains("tick 6 is out of place after tick 4"));
}

TEST_CASE("a record of an unknown kind is skipped") {
  test::Recording run;
  run.record(8, 100);
  run.rewrite(RecordKind::outcome, Tick{4}, [](const std::string& payload) {
    return encode_record(RecordKind{200}, Tick{4}, "from a later release", Codec::none) +
           encode_record(RecordKind::outcome, Tick{4}, payload, Codec::none);
  });
  CHECK(test::verify_path(run.path).hash == run.hashes[8]);
}

TEST_CASE("a record that claims to decompress to a terabyte is refused") {
  test::Recording run;
  run.record(1, 100);
  // The head of a zstd frame: its magic number, a flag for an 8-byte size, and that size.
  std::string frame = "\x28\xB5\x2F\xFD\xE0";
  append_value(frame, std::uint64_t{1} << 40U);
  const Record record{.codec = Codec::zstd, .stored = frame};
  CHECK_THROWS_WITH(RecordReader(run.path).payload_of(record), contains("over the limit"));
}

TEST_CASE("a keyframe whose columns do not fit its rows is damage") {
  test::Recording run;
  run.record(3, 100);
  run.edit(RecordKind::keyframe, Tick{3}, [](const std::string& payload) {
    HashedKeyframe keyframe = decode_keyframe(payload, Tick{3}).value();
    ++keyframe.state.worlds[0].tables[0].rows;
    return encode_keyframe(keyframe);
  });
  CHECK_THROWS_WITH(test::verify_path(run.path), contains("the log is damaged"));
}

TEST_CASE("a full disk is an error of the environment") {
  test::Recording run;
  run.path = "/dev/full";
  CHECK_THROWS_AS(run.begin(10), EnvironmentError);
}

TEST_CASE("a record has room for the keyframe of a million NPCs") {
  constexpr std::size_t keyframe_bytes = std::size_t{1100} << 20U;
  const std::string record =
      encode_record(RecordKind::keyframe, Tick{0}, std::string(keyframe_bytes, 'k'), Codec::zstd);
  std::string_view records = record;
  CHECK(take_payload(records).value().bytes.size() == keyframe_bytes);
}

}  // namespace throng::replay

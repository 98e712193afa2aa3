// Seeking in an archive: whole, growing, damaged, or recorded under other rules.

#include "replay/playback.hpp"

#include <filesystem>
#include <set>

#include "content/files.hpp"
#include "core/random.hpp"
#include "replay/recording.hpp"
#include "sim/reload.hpp"
#include "support/catch.hpp"

namespace throng::replay {
namespace {

std::string with_bit_flipped(std::string bytes, std::uint64_t at) {
  bytes[at] = static_cast<char>(bytes[at] ^ 4);
  return bytes;
}

/// Those at which a seek succeeds. Each must give the logged state.
std::set<std::uint64_t> reachable_ticks(const Archive& archive, const test::Recording& run) {
  std::set<std::uint64_t> ticks;
  Playback playback(archive);
  for (std::uint64_t tick = 0; tick < run.hashes.size(); ++tick) {
    if (archive.find(Tick{tick}) != nullptr) {
      playback.seek(Tick{tick});
      REQUIRE(playback.simulation().report().hash == run.hashes[tick]);
      REQUIRE(playback.caveat().empty());
      ticks.insert(tick);
    }
  }
  return ticks;
}

}  // namespace

TEST_CASE("a seek gives the logged state, and makes less than a keyframe interval of ticks") {
  test::Recording run;
  run.record(700, 150);
  const Archive archive(run.path);
  Playback playback(archive, {.memory_bytes = GENERATE(std::size_t{0}, usual_playback_bytes)});
  RandomStream random(9, EntityId::none, Tick{}, Purpose::test);
  for (int round = 0; round < 40; ++round) {
    const std::uint64_t tick = random.below(701);
    const std::uint64_t made = playback.ticks_made();
    playback.seek(Tick{tick});
    CAPTURE(tick);
    REQUIRE(playback.simulation().report().hash == run.hashes[tick]);
    REQUIRE(playback.ticks_made() - made <= tick % 150);
  }
  CHECK_THROWS_WITH(playback.seek(Tick{701}), contains("it holds ticks 0 to 700"));
}

TEST_CASE("with copies in memory, a step back makes only a few ticks") {
  test::Recording run;
  run.record(500, 1000);
  const Archive archive(run.path);
  Playback playback(archive, {.memory_bytes = usual_playback_bytes});
  playback.seek(Tick{487});
  const std::uint64_t made = playback.ticks_made();
  playback.seek(Tick{486});
  CHECK(playback.ticks_made() - made == 6);
  CHECK(playback.simulation().report().hash == run.hashes[486]);
}

TEST_CASE("a playback follows a folder whose server goes on writing, into new files") {
  test::Recording run;
  DataFolder folder(run.folder.path("data"));
  Recorder recorder(folder, run.header, run.simulation, {},
                    {.keyframe_every = 10, .rotate_bytes = 1});
  Archive archive(folder.path());
  Playback playback(archive);
  playback.seek(Tick{0});
  for (int round = 0; round < 12; ++round) {
    run.step(recorder, 7);
    archive.refresh();
    while (playback.step() != nullptr) {
      REQUIRE(playback.simulation().report().hash == run.hashes[raw(playback.tick())]);
    }
    REQUIRE(raw(playback.tick()) == run.hashes.size() - 1);
  }
  CHECK(archive.stretches().size() > 3);
  CHECK(archive.damage().empty());
  CHECK(playback.ticks_made() == 84);
}

TEST_CASE("damage to any record is placed, and costs only the ticks up to the next keyframe") {
  test::Recording run;
  run.record(22, 5);
  const std::string bytes = content::read_file(run.path);
  const std::vector<Record> records = run.records();
  for (const Record& record : std::span(records).subspan(2)) {
    const bool is_in_head = GENERATE(false, true);
    const std::uint64_t tick = raw(record.tick);
    CAPTURE(tick, raw(record.kind), is_in_head);
    const Archive archive(run.folder.write(
        "damaged.log", with_bit_flipped(bytes, is_in_head ? record.offset + 5 : record.end - 1)));
    REQUIRE(archive.damage().size() == 1);
    REQUIRE(archive.damage()[0].offset == record.offset);
    REQUIRE(archive.damage()[0].end == record.end);

    std::set<std::uint64_t> expected;
    const bool is_keyframe = record.kind == RecordKind::keyframe;
    const std::uint64_t lost_from = is_keyframe && tick > 0 ? 23 : tick;
    const std::uint64_t back_at = std::min<std::uint64_t>(tick == 0 ? 5 : (tick + 4) / 5 * 5, 22);
    for (std::uint64_t each = 0; each <= 22; ++each) {
      if (each < lost_from || each >= back_at) {
        expected.insert(each);
      }
    }
    REQUIRE(reachable_ticks(archive, run) == expected);
    REQUIRE_FALSE(verify(archive.stretches(), {}).divergence);
  }
}

TEST_CASE("bytes that are missing, or zeros, in the middle are passed over") {
  test::Recording run;
  run.record(40, 10);
  std::string bytes = content::read_file(run.path);
  const std::vector<Record> records = run.records();
  const auto offset_of = [&](std::uint64_t tick) {
    return std::find_if(records.begin(), records.end(),
                        [&](const Record& record) {
                          return record.kind == RecordKind::outcome && record.tick == Tick{tick};
                        })
        ->offset;
  };
  const std::uint64_t begin = offset_of(14) + GENERATE(0, 40);
  const std::uint64_t count = offset_of(17) - begin;
  bytes.replace(begin, count, GENERATE(false, true) ? count : 0, '\0');
  const Archive archive(run.folder.write("holed.log", bytes));
  CHECK(archive.damage().size() == 1);
  CHECK(reachable_ticks(archive, run).size() == 41 - 6);
  CHECK_THROWS_WITH(archive.at(Tick{15}), contains("goes on from the keyframe of tick 20"));
  Playback playback(archive);
  playback.seek(Tick{13});
  CHECK(playback.step() == nullptr);
  CHECK(playback.advance());
  CHECK(playback.tick() == Tick{20});
}

TEST_CASE("a reload that damage has swallowed is told, and one that it has spared is kept") {
  test::Recording run;
  Recorder recorder = run.begin(10);
  run.step(recorder, 4);
  test::write_small_world(run.folder, 23);
  const sim::LoadedWorld next = sim::load_world(run.folder.path("world.yaml"), {.threads = 1});
  run.hashes.push_back(
      recorder.step(run.simulation, {{sim::reload_to(next, run.simulation.content())}}).hash);
  run.step(recorder, 10);
  recorder.close(run.simulation);

  const RecordKind kind = GENERATE(RecordKind::inputs, RecordKind::outcome);
  run.rewrite(kind, Tick{5}, [](const std::string&) { return std::string(50, 'x'); });
  const Archive archive(run.path);
  if (kind == RecordKind::inputs) {
    CHECK_THROWS_WITH(Playback(archive).seek(Tick{12}), contains("has swallowed a reload"));
  } else {
    CHECK(reachable_ticks(archive, run).size() == 11);
  }
}

TEST_CASE("a folder is read round a file that is no log") {
  test::Recording run;
  for (int start = 0; start < 3; ++start) {
    DataFolder folder(run.folder.path("data"));
    Recorder recorder(folder, run.header, run.simulation, {}, {});
    run.step(recorder, 5);
  }
  run.folder.write("data/000002.log", "what a disk has made of it");
  const Archive archive(run.folder.path("data"));
  REQUIRE(archive.damage().size() == 1);
  CHECK_THAT(archive.damage()[0].message, contains("000002.log"));
  CHECK(reachable_ticks(archive, run).size() == 12);
}

TEST_CASE("under other rules each keyframe is taken as it is, and what lies between is labelled") {
  test::Recording run;
  ++run.header.rules_version;
  run.record(20, 10);
  // As other rules would have it: the keyframe is not what these rules make of the ticks before.
  run.edit(RecordKind::keyframe, Tick{10}, [](const std::string& payload) {
    HashedKeyframe keyframe = decode_keyframe(payload, Tick{10}).value();
    ++keyframe.state.worlds[0].tables[0].fields[0].bytes[0];
    return encode_keyframe(keyframe);
  });
  const Archive archive(run.path);
  Playback stepped(archive);
  stepped.seek(Tick{7});
  CHECK(stepped.simulation().report().hash == run.hashes[7]);
  CHECK_THAT(stepped.caveat(), contains("recorded under rules"));
  while (stepped.tick() < Tick{15}) {
    stepped.step();
  }
  Playback sought(archive);
  sought.seek(Tick{15});
  CHECK(sought.simulation().report().hash != run.hashes[15]);
  CHECK(stepped.simulation().report().hash == sought.simulation().report().hash);
}

TEST_CASE("a time of day finds its tick after the clock was paused and sped") {
  test::Recording run;
  run.header.started_unix_ms = 1000000;
  Recorder recorder = run.begin(100);
  std::vector<std::int64_t> times{1000000};
  for (int tick = 1; tick <= 300; ++tick) {
    times.push_back(times.back() + (tick == 101 ? 60000 : tick > 200 ? 100 : 10));
    recorder.step(run.simulation, {}, times.back());
  }
  const Archive archive(run.path);
  for (const std::uint64_t tick : {0, 50, 100, 101, 150, 250, 300}) {
    CHECK(archive.unix_ms_of(Tick{tick}) == times[tick]);
    CHECK(archive.tick_at(times[tick] + 5) == Tick{tick});
  }
  CHECK(archive.tick_at(times[100] + 30000) == Tick{100});
}

}  // namespace throng::replay

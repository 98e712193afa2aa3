#include <filesystem>

#include "content/files.hpp"
#include "core/error.hpp"
#include "replay/recording.hpp"
#include "replay/recovery.hpp"
#include "support/catch.hpp"
#include "support/whole_logs.hpp"

namespace throng::replay {
namespace {

/// Makes the log say that the actor was also turned at tick 7, which it was not.
void plant_turn(const test::Recording& run) {
  run.edit(RecordKind::inputs, Tick{7}, [](const std::string& payload) {
    TickInputs inputs = decode_inputs(payload).value();
    std::get<sim::SetActor>(inputs.commands[0].action).yaw = 45;
    return encode_inputs(inputs);
  });
}

/// Runs on in a data folder, and leaves its log as a crash would.
void serve_and_crash(test::Recording& run, const std::string& data, int ticks) {
  DataFolder folder(data);
  Recorder recorder(folder, run.header, run.simulation, {}, {.keyframe_every = 10});
  run.step(recorder, ticks);
}

}  // namespace

TEST_CASE("a log with refused commands verifies with no other file, on any number of threads") {
  test::Recording run;
  run.record(50, 20);
  std::filesystem::remove(run.folder.path("world.yaml"));
  std::filesystem::remove(run.folder.path("yard.obj"));
  const Verdict verdict = test::verify_path(run.path, GENERATE(1, 3));
  CHECK_FALSE(verdict.divergence);
  CHECK(verdict.hash == run.hashes[50]);
  CHECK(verdict.keyframes_compared == 4);
}

TEST_CASE("a divergence is named by its tick and table, and by its field at the next keyframe") {
  test::Recording run;
  run.record(30, 10);
  plant_turn(run);
  const Divergence divergence = test::verify_path(run.path).divergence.value();
  CHECK(divergence.tick == Tick{7});
  CHECK(divergence.table == "entities");
  CHECK(divergence.difference_tick == Tick{10});
  CHECK_THAT(describe(divergence), contains("entities.yaw") && contains("0 against 45"));
}

TEST_CASE("a divergence with no keyframe after it is named by its tick and table") {
  test::Recording run;
  {
    Recorder recorder = run.begin(100);
    run.step(recorder, 9);
  }
  plant_turn(run);
  CHECK(describe(test::verify_path(run.path).divergence.value()) ==
        "diverged at tick 7 in table entities; no keyframe shows which field");
  LogReader log(run.path);
  CHECK_THROWS_WITH(resume(log, {}).simulation, contains("diverged at tick 7"));
}

TEST_CASE("a keyframe that differs from the run is a divergence, though every hash agrees") {
  test::Recording run;
  run.record(30, 10);
  const Tick tick = GENERATE(Tick{0}, Tick{20}, Tick{30});
  std::string table;
  run.edit(RecordKind::keyframe, tick, [&](const std::string& payload) {
    HashedKeyframe keyframe = decode_keyframe(payload, tick).value();
    TableImage& first = keyframe.state.worlds[0].tables[0];
    table = first.name;
    ++first.fields[0].bytes.at(0);
    return encode_keyframe(keyframe);
  });
  const Divergence divergence = test::verify_path(run.path).divergence.value();
  CHECK(divergence.tick == tick);
  CHECK(divergence.table == table);
}

TEST_CASE("a log from other rules or other arithmetic opens, and is not verified") {
  test::Recording run;
  std::string cause;
  SECTION("rules") {
    ++run.header.rules_version;
    cause = "recorded under rules";
  }
  SECTION("arithmetic") {
    ++run.header.arithmetic_fingerprint;
    cause = "arithmetic fingerprint";
  }
  run.record(5, 100);
  CHECK(LogReader(run.path).summary().last_hash == run.hashes[5]);
  CHECK_THROWS_AS(test::verify_path(run.path), OtherRulesError);
  CHECK_THROWS_WITH(test::verify_path(run.path), contains(cause));
}

TEST_CASE("under other rules a world resumes from a clean stop, and not from a crash") {
  test::Recording run;
  ++run.header.rules_version;
  Recorder recorder = run.begin(100);
  run.step(recorder, 5);
  LogReader crashed(run.path);
  CHECK_THROWS_AS(resume(crashed, {}).simulation, OtherRulesError);
  recorder.close(run.simulation);
  LogReader closed(run.path);
  CHECK(resume(closed, {}).simulation.report().hash == run.hashes[5]);
}

TEST_CASE("a data folder resumes at its last logged tick, and verifies across restarts") {
  test::Recording run;
  const std::string data = run.folder.path("new/data");
  CHECK_FALSE(DataFolder(data).open_latest());
  for (const int ticks : {27, 0, 14}) {
    serve_and_crash(run, data, ticks);
    LogReader latest = DataFolder(data).open_latest().value();
    run.simulation = resume(latest, {}).simulation;
    REQUIRE(run.simulation.report().hash == run.hashes.back());
  }
  CHECK(test::open_logs(data).size() == 3);
  for (const std::string& path : {data, data + "/000003.log"}) {
    const Verdict verdict = test::verify_path(path);
    CHECK_FALSE(verdict.divergence);
    CHECK(verdict.hash == run.hashes[41]);
  }
}

TEST_CASE(
    "the inputs of a tick that never ended stay in the log, and a resumed world is without them") {
  test::Recording run;
  {
    Recorder recorder = run.begin(100);
    run.step(recorder, 4);
  }
  const std::uint64_t outcome_offset = run.records().back().offset;
  std::filesystem::resize_file(run.path, outcome_offset + 30);
  LogReader log(run.path);
  CHECK(log.summary().unfinished_commands == 3);
  CHECK(resume(log, {}).simulation.report().hash == run.hashes[3]);
  trim_torn_tail(log);
  CHECK(content::read_file(run.path).size() == outcome_offset);
}

TEST_CASE("a folder with a log missing from its middle is an error") {
  test::Recording run;
  const std::string data = run.folder.path("data");
  for (int start = 0; start < 3; ++start) {
    serve_and_crash(run, data, 2);
  }
  std::filesystem::remove(data + "/000002.log");
  CHECK_THROWS_WITH(test::open_logs(data),
                    contains("begins at tick 4") && contains("ends at tick 2"));
}

TEST_CASE("a data folder has one server at a time") {
  const test::ScratchFolder scratch;
  {
    const DataFolder first(scratch.path("data"));
    CHECK_THROWS_WITH(DataFolder(scratch.path("data")), contains("another server"));
  }
  CHECK_NOTHROW(DataFolder(scratch.path("data")));
}

}  // namespace throng::replay

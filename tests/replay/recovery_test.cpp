#include "replay/recovery.hpp"

#include <filesystem>

#include "content/files.hpp"
#include "replay/recording.hpp"
#include "support/catch.hpp"
#include "support/whole_logs.hpp"
#include "throng/v1/connection.pb.h"
#include "wire/command_lines.hpp"

namespace throng::replay {
namespace {

/// Runs on in a data folder, with an event at every tick.
struct Served : test::Recording {
  DataFolder data{folder.path("data")};

  Recorder start(const LogPolicy& policy, Ledger ledger = {}) {
    return {data, header, simulation, std::move(ledger), policy};
  }

  void play(Recorder& recorder, int ticks) {
    for (int count = 0; count < ticks; ++count) {
      const std::uint64_t tick = raw(simulation.report().tick) + 1;
      hashes.push_back(recorder
                           .step(simulation, {{test::place_actor(std::to_string(tick), {})},
                                              {{"realm", tick, 1, 9}},
                                              {{"realm", tick / 2, tick / 3}}})
                           .hash);
    }
  }

  std::uint64_t bytes() const {
    std::uint64_t sum = 0;
    for (const auto& entry : std::filesystem::directory_iterator(data.path())) {
      sum += entry.file_size();
    }
    return sum;
  }
};

}  // namespace

TEST_CASE("what has been applied is remembered across keyframes, files and a crash") {
  Served run;
  {
    Recorder recorder =
        run.start({.keyframe_every = 10, .syncs = GENERATE(false, true), .rotate_bytes = 12000});
    run.play(recorder, 95);
  }
  CHECK(test::open_logs(run.data.path()).size() > 2);
  CHECK(test::verify_path(run.data.path()).hash == run.hashes[95]);

  LogReader latest = run.data.open_latest().value();
  const Resumed resumed = resume(latest, {});
  CHECK(resumed.simulation.report().hash == run.hashes[95]);
  const Account& account = resumed.ledger.accounts.of("realm");
  CHECK(account.last_batch == 95);
  CHECK(account.session == 9);
  CHECK(account.confirmed_event == 31);
  REQUIRE(account.receipts.size() == 48);
  CHECK(account.receipts.front()->tick == Tick{48});
  CHECK(account.receipts.front()->results.at(0).entity == EntityId{21 + 48});
  CHECK(resumed.ledger.actors.size() == 95);

  EventHistory events(resumed.ledger.last_event, 100, default_event_bytes);
  recall_events(run.data, latest, events);
  REQUIRE(events.reaches(0));
  for (std::uint64_t number = 1; number <= 95; ++number) {
    v1::ServerMessage message;
    REQUIRE(message.ParseFromString(events.after(number - 1)->message));
    REQUIRE(message.events().first() == number);
    REQUIRE(message.events().events(0).key() == std::to_string(number));
  }
}

TEST_CASE("the oldest logs go to keep the folder within its limit, and the rest verify") {
  Served run;
  Recorder recorder = run.start({.keyframe_every = 10, .rotate_bytes = 1, .retain_bytes = 100000});
  run.play(recorder, 400);
  recorder.close(run.simulation);
  const std::vector<LogReader> logs = test::open_logs(run.data.path());
  CHECK(logs.front().summary().first_tick > Tick{300});
  CHECK(logs.size() > 2);
  // Room is made as a file is begun, so the last may go over.
  CHECK(run.bytes() - std::filesystem::file_size(logs.back().path()) <= 100000 + 10000);
  CHECK(test::verify_path(run.data.path()).hash == run.hashes[400]);
}

TEST_CASE("a large keyframe is written in parts, and one that lacks its last is passed over") {
  test::Recording run;
  {
    Recorder recorder = run.begin(2);
    recorder.step(run.simulation, {{{sim::Spawn{{}, "ox", Vec3{}, 12000, 19}}}});
    run.step(recorder, 1);
  }
  const std::vector<Record> records = run.records();
  REQUIRE(records.back().kind == RecordKind::keyframe);
  REQUIRE(records[records.size() - 2].kind == RecordKind::keyframe_part);
  CHECK(LogReader(run.path).keyframe(1).state == run.simulation.capture());

  std::filesystem::resize_file(run.path, records.back().offset);
  LogReader cut(run.path);
  CHECK(cut.summary().keyframes.size() == 1);
  CHECK(resume(cut, {}).simulation.report().hash == run.hashes.back());
}

TEST_CASE("a tick that crashes is tried again, and after a second crash its inputs are set aside") {
  Served run;
  const int crashes = GENERATE(1, 2);
  bool is_doomed = false;
  const sim::SimulationOptions options{.seed = 77, .observer = [&](sim::Phase /*phase*/) {
                                         if (is_doomed) {
                                           throw std::bad_alloc();
                                         }
                                       }};
  run.simulation = sim::Simulation(run.world.content, options);
  Recorder recorder = run.start({});
  run.play(recorder, 3);
  SecondTry next{{{test::despawn("ox")}, {{"realm", 4, 1}}}};
  for (int crash = 0; crash < crashes; ++crash) {
    is_doomed = true;
    CHECK_THROWS_AS(recorder.step(run.simulation, next.inputs), std::bad_alloc);
    is_doomed = false;
    LogReader latest = run.data.open_latest().value();
    Resumed resumed = resume(latest, options);
    run.simulation = std::move(resumed.simulation);
    CHECK(run.simulation.report().hash == run.hashes[3]);
    recorder = run.start({}, resumed.ledger);
    next = try_again(latest.unfinished().value(), Tick{4}, run.data);
  }
  const sim::TickReport& report = recorder.step(run.simulation, next.inputs);
  const Receipt& receipt = *recorder.ledger().accounts.of("realm").receipts.back();
  CHECK(receipt.number == 4);
  CHECK(receipt.is_set_aside == (crashes == 2));
  CHECK(report.worlds[0].view->npcs == (crashes == 2 ? 21 : 20));
  CHECK(test::verify_path(run.data.path()).hash == report.hash);
  if (crashes == 2) {
    CHECK_THAT(receipt.results.at(0).refusal, contains("set-aside-4.jsonl"));
    const auto lines = wire::parse_command_lines(content::read_file(next.set_aside), "");
    CHECK(lines.at(0).tick == Tick{4});
    CHECK(std::get<sim::Despawn>(lines.at(0).command.action).entity.key == "ox");
  }
}

TEST_CASE("keyframes hold idle instances as they stand, and ticks log only those that stepped") {
  test::Recording run;
  const std::string world = run.folder.write(
      "host.yaml",
      "{map: yard.obj, activity: {}, archetypes: {ox: {}}, spawns: {archetype: ox, key: ox}}");
  run.simulation = sim::Simulation(sim::load_world(world, {.threads = 1}).content, {.seed = 77});
  Recorder recorder = run.begin(20);
  recorder.step(run.simulation, {{{sim::CreateInstance(), "a"}, {sim::CreateInstance(), "b"}}});
  run.step(recorder, 30);
  recorder.step(run.simulation, {{{sim::Despawn{{.key = "ox"}}, "a"}}});
  run.step(recorder, 18);
  recorder.close(run.simulation);
  LogReader log(run.path);
  CHECK(log.keyframe(3).state == run.simulation.capture());
  log.seek_to_keyframe(2);
  CHECK(log.next().value().hashes.worlds.size() == 1);
  CHECK_FALSE(test::verify_path(run.path).divergence);
}

TEST_CASE("results that are never confirmed are kept for a bounded time and number") {
  Accounts accounts;
  const auto post = [&](std::uint64_t tick, std::size_t results) {
    accounts.post({Tick{tick},
                   {{"realm", 0,
                     std::make_shared<const Receipt>(
                         Receipt{tick, Tick{tick}, std::vector<sim::CommandResult>(results)})}}},
                  10);
  };
  for (std::uint64_t tick = 1; tick <= 1000; ++tick) {
    post(tick, 1);
  }
  CHECK(accounts.of("realm").receipts.front()->number == 700);
  for (std::uint64_t tick = 1001; tick <= 1020; ++tick) {
    post(tick, 16383);
  }
  CHECK(accounts.of("realm").receipts.size() == 8);
}

}  // namespace throng::replay

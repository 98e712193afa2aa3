#include "content/files.hpp"
#include "e2e/program.hpp"
#include "replay/recording.hpp"
#include "support/catch.hpp"

namespace throng::test {

TEST_CASE("a run's hash follows its seed and not its threads, and its log gives that hash") {
  const ScratchFolder folder;
  const std::string world = write_small_world(folder);
  const std::string log = folder.path("run.log");
  const Json plain = run_for_json({"run", world, "--ticks", "50", "--threads", "1"});
  CHECK(plain.count("ticks") == 50);
  CHECK(plain.count("npcs") == 21);
  CHECK(
      run_for_json({"run", world, "--ticks", "50", "--threads", "3", "--seed", "5"}).text("hash") ==
      plain.text("hash"));
  const Json reseeded =
      run_for_json({"run", world, "--ticks", "50", "--seed", "0", "--record", log});
  CHECK(reseeded.text("hash") != plain.text("hash"));
  CHECK(run_for_json({"replay", "verify", log}).text("hash") == reseeded.text("hash"));
  CHECK(run_for_json({"replay", "info", log}).count("last_tick") == 50);
}

TEST_CASE("inputs apply at their ticks in any order, and show in the trace and the events") {
  const ScratchFolder folder;
  const std::string inputs = folder.write("in.jsonl", R"(
{"tick": 9, "damage": {"source": {"key": "p \"1\" é"}, "target": {"key": "b1"}, "amount": 25}}
{"tick": 1, "despawn": {"key": "ox"}}
{"tick": 2, "setActor": {"key": "p \"1\" é", "position": {"x": 1, "y": 0, "z": 2}}}
{"tick": 2, "spawn": {"key": "b1", "archetype": "ox", "position": {"x": 16, "y": 0, "z": -16}}}
{"tick": 2, "order": {"npc": {"key": "b1"}, "moveTo": {"x": 16, "y": 0, "z": -12}}}
{"tick": 601, "despawn": {"key": "b1"}}
)");
  const Outcome outcome = run_throng({"run", write_small_world(folder, 3), "--ticks", "600",
                                      "--inputs", inputs, "--trace", folder.path("trace"),
                                      "--trace-every", "300", "--events", folder.path("events")});
  CHECK(outcome.code == 0);
  CHECK_THAT(outcome.err, contains("1 of its commands are for ticks after 600"));

  const std::vector<Json> trace = json_lines(content::read_file(folder.path("trace")));
  REQUIRE(trace.size() == 10);
  for (std::size_t line = 0; line < trace.size(); ++line) {
    CHECK(trace[line].names() ==
          "tick id key archetype x y z yaw state target hp gait speed heading look_at");
    CHECK(trace[line].count("tick") == (line < 5 ? 300 : 600));
    CHECK((line % 5 == 0 || trace[line].count("id") > trace[line - 1].count("id")));
  }
  CHECK(trace[8].text("key") == "p \"1\" é");
  CHECK(trace[8].number("z") == 2);
  CHECK(trace[9].text("archetype") == "ox");
  CHECK(trace[9].number("hp") == 75);
  CHECK(trace[9].number("z") == Approx(-12).margin(1));

  const std::vector<Json> events = json_lines(content::read_file(folder.path("events")));
  REQUIRE(events.size() >= 3);
  CHECK(events.front().text("kind") == "despawned");
  CHECK(events.back().text("kind") == "order_done");
  CHECK(events.back().count("id") == trace[9].count("id"));
}

TEST_CASE("a refused input ends the run with 2, and the log up to it verifies") {
  const ScratchFolder folder;
  const std::string inputs =
      folder.write("in.jsonl", "\r\n{\"tick\": 4, \"despawn\": {\"key\": \"nobody\"}}\r\n");
  const Outcome outcome = run_throng({"run", write_small_world(folder), "--ticks", "10", "--inputs",
                                      inputs, "--record", folder.path("run.log")});
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.err, contains("in.jsonl:2: refused at tick 4") && contains("nobody"));
  CHECK(run_for_json({"replay", "verify", folder.path("run.log")}).count("last_tick") == 4);
}

TEST_CASE("a run writes the CSV that an export of its log does, and can write to stdout") {
  const ScratchFolder folder;
  const std::string world = write_small_world(folder);
  const std::string inputs = folder.write("in.jsonl", R"({"tick": 2, "despawn": {"key": "ox"}})");
  run_for_json({"run", world, "--ticks", "3", "--inputs", inputs, "--record", folder.path("log"),
                "--trace", folder.path("trace.CSV"), "--events", folder.path("events.csv")});
  for (const auto& [flag, file] : {std::pair{"--trace", "trace.CSV"}, {"--events", "events.csv"}}) {
    CHECK(content::read_file(folder.path(file)) ==
          run_throng({"replay", "export", folder.path("log"), flag, "-", "--format", "csv"}).out);
  }
  const Outcome piped =
      run_throng({"run", world, "--ticks", "3", "--inputs", inputs, "--events", "-"});
  CHECK(run_throng({"describe", "schema", "-o", "-"}).out.starts_with('{'));
  CHECK(Json(piped.out).text("kind") == "despawned");
}

TEST_CASE("a stray word on the command line is named, with the one that was likely meant") {
  const auto [arguments, message] = GENERATE(table<Arguments, std::string>({
      {{"bake", "a.obj", "--cell_height", "0.1"},
       "there is no flag named '--cell_height'; did you mean '--cell-height'? See `throng bake"},
      {{"replay", "why", "log", "--tik=3"}, "no flag named '--tik'; did you mean '--tick'?"},
      {{"bakee"}, "there is no command named 'bakee'; did you mean 'bake'?"},
      {{"replay", "verfy", "log"}, "no command named 'verfy'; did you mean 'verify'?"},
      {{"replay", "info", "one", "two"}, "'two' is one argument too many; see `throng replay info"},
      {{"serv", "--data", "logs"}, "no command named 'serv'; did you mean 'serve'?"},
      {{"help", "run"}, "no command named 'help'; choose from serve"},
      {{"--json", "check", "a.yaml"}, "'--json' must come after 'check'"},
      {{"replay", "--key", "a", "why", "log"}, "'--key' must come after 'why'"},
      {{"--bogus", "run", "a.yaml"}, "there is no flag named '--bogus'"},
      {{"run", "a.yaml", "--ticks", "2", "--trace", "--json"}, "--trace: it needs a path"},
      {{"run", "a.yaml", "--ticks", "2", "--record", "-"}, "for a file named '-', write ./-"},
      {{"generate", "town", "-o", "town.glb"}, "the level is written as OBJ"},
      {{"--verison"}, "did you mean '--version'?"},
      {{"run", "a.yaml", "100"}, "--ticks is required"},
      {{"bake", "--", "a.obj"}, "--output is required"},
  }));
  const Outcome outcome = run_throng(arguments);
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.err, contains(message));
}

TEST_CASE("verify exits with 1 at a divergence, and names it") {
  Recording run;
  run.record(12, 100);
  run.rewrite(replay::RecordKind::inputs, Tick{7}, [](const std::string&) { return ""; });
  const Outcome outcome = run_throng({"replay", "verify", run.path, "--json"});
  CHECK(outcome.code == 1);
  const Json verdict(outcome.out);
  CHECK_FALSE(verdict.flag("ok"));
  CHECK(verdict.count("divergence/tick") == 7);
  CHECK(verdict.text("divergence/table") == "entities");
}

TEST_CASE("under other rules verify exits with 4, and info still works") {
  Recording run;
  run.header.rules_version = 9999;
  run.record(3, 100);
  const Outcome outcome = run_throng({"replay", "verify", run.path, "--json"});
  CHECK(outcome.code == 4);
  CHECK(Json(outcome.out).text("declined") == "other_rules");
  CHECK(run_for_json({"replay", "info", run.path}).count("rules_version") == 9999);
}

TEST_CASE("a full disk or a closed pipe on any output is exit 3") {
  const ScratchFolder folder;
  const std::string inputs = folder.write("in.jsonl", R"({"tick": 1, "despawn": {"key": "ox"}})");
  const Arguments run{"run", write_small_world(folder), "--ticks", "1", "--inputs", inputs};
  const auto check_failed_write = [](const Arguments& arguments, const Launch& launch) {
    CAPTURE(arguments);
    const Outcome outcome = run_throng(arguments, launch);
    CHECK(outcome.code == 3);
    CHECK_THAT(outcome.err, contains("cannot write"));
  };
  for (const char* flag : {"--trace", "--events", "--record"}) {
    Arguments arguments = run;
    arguments.insert(arguments.end(), {flag, "/dev/full"});
    check_failed_write(arguments, {});
  }
  for (const Arguments& arguments : {run, Arguments{"--help"}, Arguments{"--version"},
                                     Arguments{"generate", "town", "--size", "48"}}) {
    check_failed_write(arguments, {.stdout_path = "/dev/full"});
    check_failed_write(arguments, {.has_closed_pipe = true});
  }
}

}  // namespace throng::test

// The debugger's commands, as a user's shell runs them.

#include <array>
#include <cstdio>
#include <filesystem>
#include <regex>
#include <sstream>

#include "content/files.hpp"
#include "core/random.hpp"
#include "e2e/program.hpp"
#include "replay/recording.hpp"
#include "sim/rules.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

/// A copy of the example whose leash is too short, and a log of its raid.
struct Raid {
  Raid() {
    std::filesystem::copy(source_path("navdata/examples/leash"), folder.path("leash"));
    std::filesystem::copy(source_path("navdata/examples/field.obj"), folder.path("field.obj"));
  }

  void record() const {
    run_for_json({"run", world, "--inputs", folder.path("leash/raid.jsonl"), "--ticks", "600",
                  "--record", log, "--keyframe-every", "100", "--trace", folder.path("trace.jsonl"),
                  "--events", folder.path("events.jsonl")});
  }

  ScratchFolder folder;
  std::string world = folder.path("leash/world.yaml");
  std::string log = folder.path("leash/raid.log");
};

/// The stdout of a shell's command in a folder, with the program on its path.
std::string run_in_shell(const std::string& folder, const std::string& command) {
  const std::string line = "cd '" + folder + "' && PATH='" +
                           std::filesystem::path(program_path()).parent_path().string() +
                           "':$PATH && " + command + " 2>/dev/null";
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> pipe(::popen(line.c_str(), "r"), ::pclose);
  std::string out;
  std::array<char, 4096> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), pipe.get())) {
    out.append(block.data(), count);
  }
  return out;
}

/// Without what differs from run to run: times, and the sizes and hashes that follow the rules.
std::string without_times(const std::string& text) {
  return std::regex_replace(
      text, std::regex(R"(\d\d:\d\d:\d\d\.\d+|in [\d.]+ s \(.*\)|hash \w+|\d+ bytes)"), "_");
}

}  // namespace

TEST_CASE("a reset is found, explained, fixed on the same inputs, and kept as a test") {
  const Raid raid;
  raid.record();
  const Json found =
      run_for_json({"replay", "find", raid.log, "--where", "evading", "--limit", "1"});
  const std::string tick = std::to_string(found.count("tick"));
  CHECK(found.text("key") == "warden");
  const Json event =
      run_for_json({"replay", "find", raid.log, "--event", "evade_began", "--to", tick});
  CHECK(event.count("tick") == found.count("tick"));

  const Json why =
      run_for_json({"replay", "why", raid.log, "--key", "warden", "--tick", found.text("time")});
  const std::string evade = "decisions/" + std::to_string(why.size("decisions") - 1) + "/";
  CHECK(why.text(evade + "kind") == "evade");
  CHECK(why.text(evade + "place") == "world.yaml:18:12");
  CHECK(why.text(evade + "values/leash") == "12 m");
  CHECK(std::stod(why.text(evade + "values/distance")) ==
        Approx(std::hypot(event.number("x"), event.number("z"))).margin(0.001));

  const std::string short_leash = content::read_file(raid.world);
  const std::string fixed = raid.folder.write(
      "leash/fixed.yaml", std::regex_replace(short_leash, std::regex("leash: 12"), "leash: 30"));
  const std::string forked = raid.folder.path("fork.log");
  for (const char* from : {"start", "350"}) {
    const Json fork = run_for_json(
        {"replay", "fork", raid.log, "--world", fixed, "--from", from, "--record", forked});
    CHECK(fork.count("parting/tick") == found.count("tick"));
    CHECK(fork.count("events/evade_began/original") == 2);
    CHECK(fork.count("events/evade_began/fork") == 0);
    CHECK(run_for_json({"replay", "verify", forked}).flag("ok"));
    CHECK(run_throng({"replay", "find", forked, "--where", "evading"}).out.empty());
    CHECK(run_for_json({"replay", "fork", raid.log, "--world", raid.world, "--from", from})
              .flag("same"));
  }

  const std::string cut = raid.folder.path("cases/reset.log");
  const std::string test = raid.folder.path("cases/reset.test.yaml");
  std::filesystem::create_directory(raid.folder.path("cases"));
  run_for_json({"replay", "cut", raid.log, "--from", "350", "--to", "480", "-o", cut, "--test",
                test, "--world", raid.world, "--expect", "{never: {npc: warden, state: evade}}"});
  CHECK(run_for_json({"replay", "diff", raid.log, cut}).flag("same"));
  std::filesystem::remove(raid.log);
  CHECK(run_for_json({"replay", "verify", cut}).count("last_tick") == 480);
  const Arguments run_test{"test", test, "--logs", raid.folder.path("test-logs")};
  CHECK(run_throng(run_test).code == 1);
  raid.folder.write("leash/world.yaml", content::read_file(fixed));
  CHECK(run_throng(run_test).code == 0);
}

TEST_CASE("the walk-through of the manual shows what its commands print") {
  const Raid raid;
  std::istringstream manual(content::read_file(source_path("docs/debugging.md")));
  std::vector<std::pair<std::string, std::string>> steps;
  bool is_in_block = false;
  for (std::string line; std::getline(manual, line);) {
    if (line.starts_with("```")) {
      is_in_block = line == "```console";
    } else if (is_in_block && line.starts_with("$ ")) {
      steps.emplace_back(line.substr(2), "");
    } else if (is_in_block) {
      const bool goes_on = steps.back().first.ends_with('\\');
      (goes_on ? steps.back().first : steps.back().second) += goes_on ? "\n" + line : line + "\n";
    }
  }
  REQUIRE(steps.size() >= 8);
  for (const auto& [command, shown] : steps) {
    CAPTURE(command);
    CHECK(without_times(run_in_shell(raid.folder.path("leash"), command)) == without_times(shown));
  }
}

TEST_CASE("inspecting at random ticks gives the trace of the original run") {
  const ScratchFolder folder;
  const std::string log = folder.path("run.log");
  const std::string inputs = folder.write("inputs.jsonl", R"(
{"tick": 30, "setActor": {"key": "p1", "position": {"x": 1, "z": 2}}}
{"tick": 90, "order": {"npc": {"key": "ox"}, "follow": {"key": "p1"}}}
{"tick": 200, "damage": {"target": {"key": "ox"}, "amount": 30}})");
  run_for_json({"run", write_small_world(folder), "--ticks", "500", "--inputs", inputs, "--record",
                log, "--keyframe-every", "120", "--trace", folder.path("trace.jsonl")});
  std::vector<std::string> trace;
  std::istringstream lines(content::read_file(folder.path("trace.jsonl")));
  for (std::string line; std::getline(lines, line);) {
    trace.push_back(line);
  }
  RandomStream random(3, EntityId::none, Tick{}, Purpose::test);
  for (int round = 0; round < 25; ++round) {
    const std::string& line = trace[random.below(static_cast<std::uint32_t>(trace.size()))];
    const Arguments at{"replay", "inspect", log,
                       "--json", "--tick",  std::to_string(Json(line).count("tick"))};
    CHECK_THAT(run_throng(at).out, contains(line));
    Arguments of_one = at;
    of_one.insert(of_one.end(), {"--id", std::to_string(Json(line).count("id"))});
    CHECK(run_throng(of_one).out.substr(0, line.size() - 1) + "}" == line);
  }
}

TEST_CASE("an inspection of one that has gone says when it went, and of a stranger does not") {
  const ScratchFolder folder;
  const std::string log = folder.path("run.log");
  run_for_json({"run", write_small_world(folder), "--ticks", "20", "--record", log, "--inputs",
                folder.write("in.jsonl", R"({"tick": 7, "despawn": {"key": "ox"}})")});
  CHECK_THAT(run_throng({"replay", "inspect", log, "--key", "ox"}).err,
             contains("'ox' at tick 20; it went at tick 7"));
  CHECK_THAT(run_throng({"replay", "inspect", log, "--key", "oks"}).err,
             contains("'oks' at tick 20\n"));
}

TEST_CASE("a diff of two runs names the planted change, and exits with 1") {
  const ScratchFolder folder;
  const std::string world = write_small_world(folder);
  for (const std::string hp : {"60", "61"}) {
    const std::string inputs =
        folder.write("inputs.jsonl",
                     R"({"tick": 77, "setHealth": {"target": {"key": "ox"}, "hp": )" + hp + "}}");
    run_for_json({"run", world, "--ticks", "100", "--inputs", inputs, "--record", folder.path(hp)});
  }
  const Outcome diff = run_throng({"replay", "diff", folder.path("60"), folder.path("61")});
  CHECK(diff.code == 1);
  CHECK_THAT(without_times(diff.out), contains("the runs part at tick 77 (_)\n  entities.hp of ox "
                                               "(id 1): 60 in A, 61 in B\ntheir inputs"));
}

TEST_CASE("an export gives what the run wrote, and its inputs make the run again") {
  const Raid raid;
  raid.record();
  const auto path = [&](const char* name) { return raid.folder.path(name); };
  run_for_json({"replay", "export", raid.log, "--trace", path("t"), "--events", path("e"),
                "--inputs", path("i")});
  CHECK(content::read_file(path("t")) == content::read_file(path("trace.jsonl")));
  CHECK(content::read_file(path("e")) == content::read_file(path("events.jsonl")));
  CHECK(run_for_json({"run", raid.world, "--ticks", "600", "--inputs", path("i")}).text("hash") ==
        run_for_json({"replay", "info", raid.log}).text("hash"));
  CHECK(run_throng({"replay", "export", raid.log, "--events", raid.log}).code == 2);
  CHECK(run_throng({"replay", "cut", raid.log, "-o", raid.log}).code == 2);
  std::filesystem::copy(raid.log, path("next.part"));
  CHECK(run_throng({"replay", "cut", path("next.part"), "-o", path("next")}).code == 2);
  CHECK_THAT(run_throng({"replay", "cut", raid.log, "-o", path("next"), "--test",
                         path("t.test.yaml"), "--expect", "{npc: wardn, hp: 1}"})
                 .err,
             contains("did you mean 'warden'"));
  CHECK(run_for_json({"replay", "verify", raid.log}).flag("ok"));
}

TEST_CASE("in CSV, a key that looks like a formula stays text, and a negative number a number") {
  const ScratchFolder folder;
  const std::string inputs = folder.write("inputs.jsonl", R"json(
{"tick": 1, "setActor": {"key": "=SUM(A1)", "position": {"x": -2}}}
{"tick": 1, "setActor": {"key": "@a,\"b\"", "position": {"x": 3}}}
{"tick": 1, "setActor": {"key": " -1+2", "position": {"x": 4}}})json");
  run_for_json({"run", write_small_world(folder), "--ticks", "1", "--inputs", inputs, "--record",
                folder.path("log")});
  run_for_json({"replay", "export", folder.path("log"), "--trace", folder.path("t.CSV"), "--events",
                folder.path("e.csv")});
  const std::string trace = content::read_file(folder.path("t.CSV"));
  CHECK(trace.starts_with("tick,instance,id,key,archetype,x,y,z,yaw,state,target,hp,"));
  CHECK_THAT(trace, contains(",'=SUM(A1),,-2,0,0,") && contains(R"(,"'@a,""b""",,3,)") &&
                        contains(",' -1+2,,4,"));
  CHECK_THAT(content::read_file(folder.path("e.csv")),
             contains("\n1,,spawned,22,'=SUM(A1),-2,0,0,"));
}

TEST_CASE("a moment may be a time of day, in the local zone or in another") {
  Recording run;
  run.header.started_unix_ms = 1772409599000;  // 2026-03-01T23:59:59Z
  run.record(300, 100);
  const auto inspect = [&](const std::string& moment) {
    return run_throng({"replay", "inspect", run.path, "--json", "--at", moment}, {{"TZ=EST5"}});
  };
  for (const auto& [moment, tick] :
       std::vector<std::pair<std::string, std::uint64_t>>{{"19:00", 100},
                                                          {"18:59", 0},
                                                          {"19:00:01.25", 225},
                                                          {"0:00:01Z", 200},
                                                          {"2026-03-02T01:00:00.5+01:00", 150},
                                                          {"2026-03-01 19:00:02", 300},
                                                          {"1.5s", 150},
                                                          {"start", 0},
                                                          {"end", 300},
                                                          {"42", 42}}) {
    CAPTURE(moment);
    CHECK(Json(inspect(moment).out).count("tick") == tick);
  }
  for (const auto& [moment, cause] : std::vector<std::pair<std::string, std::string>>{
           {"21:14", "(18:59:59.000 to 19:00:02.000 here)"},
           {"301", "holds ticks 0 to 300"},
           {"25:00", "not a moment"},
           {"-3", "not a moment"},
           {"", "not a moment"},
           {"2026-02-30T10:00", "no such day"}}) {
    const Outcome outcome = inspect(moment);
    CHECK(outcome.code == 2);
    CHECK_THAT(outcome.err, contains(cause));
  }
}

TEST_CASE("a range may overhang the log, but not lie outside it") {
  Recording run;
  run.header.started_unix_ms = 1772409599000;
  run.record(300, 100);
  const auto cut = [&](const std::string& from, const std::string& to) {
    return run_throng({"replay", "cut", run.path, "-o", run.folder.path("cut"), "--json", "--from",
                       from, "--to", to});
  };
  CHECK(Json(cut("23:00Z", "1:00Z").out).count("last_tick") == 300);
  CHECK(Json(cut("250", "999").out).count("last_tick") == 300);
  for (const auto& [from, to] :
       {std::pair{"1:00Z", "2:00Z"}, {"22:00Z", "23:00Z"}, {"301", "end"}, {"9", "8"}}) {
    CHECK(cut(from, to).code == 2);
  }
}

TEST_CASE("a damaged log says where, and is of use from its next keyframe") {
  Recording run;
  run.record(300, 100);
  run.rewrite(replay::RecordKind::outcome, Tick{150}, [](const std::string&) { return "garbage"; });
  const Outcome after = run_throng({"replay", "inspect", run.path, "--tick", "250", "--json"});
  CHECK(Json(after.out).text("hash") == to_hex(run.hashes[250]));
  CHECK_THAT(after.err, contains("at byte "));
  CHECK_THAT(run_throng({"replay", "inspect", run.path, "--tick", "170"}).err,
             contains("keyframe of tick 200"));
  CHECK_THAT(run_throng({"replay", "cut", run.path, "-o", run.folder.path("cut")}).err,
             contains("begin at tick 200"));
  CHECK(run_for_json({"replay", "export", run.path, "--trace", run.folder.path("t"), "--key", "ox"})
            .count("trace") == 250);
  for (const char* command : {"info", "verify"}) {
    const Outcome outcome = run_throng({"replay", command, run.path, "--json"});
    CHECK(outcome.code == 2);
    CHECK(Json(outcome.out).count("last_tick") == 300);
    CHECK_THAT(outcome.err,
               contains("at byte " + std::to_string(Json(outcome.out).count("damage/0/byte"))));
  }
}

TEST_CASE("under other rules all but verify works, and says that it re-simulates") {
  Recording run;
  ++run.header.rules_version;
  run.record(50, 20);
  CHECK(run_throng({"replay", "verify", run.path}).code == 4);
  const std::string cut = run.folder.path("cut.log");
  for (Arguments arguments :
       std::vector<Arguments>{{"inspect", "--tick", "30"},
                              {"why", "--key", "ox"},
                              {"find", "--where", "hp > 0", "--limit", "1"},
                              {"export", "--trace", run.folder.path("t")},
                              {"cut", "--from", "25", "-o", cut},
                              {"fork", "--world", run.folder.path("world.yaml"), "--from", "25"}}) {
    arguments.insert(arguments.begin(), "replay");
    arguments.push_back(run.path);
    CHECK_THAT(run_for_json(arguments).text("caveats/0"), contains("are re-simulated"));
  }
  CHECK(run_for_json({"replay", "verify", cut}).flag("ok"));
}

}  // namespace throng::test

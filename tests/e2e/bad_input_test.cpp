#include <filesystem>

#include "content/files.hpp"
#include "e2e/program.hpp"
#include "replay/small_world.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

void check_bad_input(const Arguments& arguments, const std::string& cause,
                     const Launch& launch = {}) {
  CAPTURE(arguments);
  const Outcome outcome = run_throng(arguments, launch);
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.err, contains("error: ") && contains(cause));
  CHECK(outcome.out.empty());
}

/// A missing file, an empty one, one of text and one of bytes.
std::vector<std::string> useless_files(const ScratchFolder& folder) {
  return {folder.path("missing"), folder.write("empty", ""),
          folder.write("text", "{ this is: [not it\n"),
          folder.write("bytes", std::string("\x01\0\xFF\xFE\0\0\x7F\x80", 8) + "and some more")};
}

}  // namespace

TEST_CASE("a missing, empty or malformed level is exit 2, and nothing is written") {
  const ScratchFolder folder;
  std::vector<std::string> levels = useless_files(folder);
  levels.push_back(folder.write("nan.obj", std::string("v 0 nan 0\n") + yard_obj));
  levels.push_back(folder.write("inf.obj", std::string("v inf 0 0\n") + yard_obj));
  levels.push_back(folder.write("index.obj", "v 0 0 0\nf 1 2 3\n"));
  for (const std::string& level : levels) {
    check_bad_input({"bake", level, "-o", folder.path("out")}, level);
    check_bad_input({"check", write_small_world(folder, 1, level)}, level);
  }
  CHECK_FALSE(std::filesystem::exists(folder.path("out")));
}

TEST_CASE("a missing, empty or malformed world is exit 2 from every command that takes one") {
  const ScratchFolder folder;
  for (const std::string& world : useless_files(folder)) {
    check_bad_input({"check", world}, world);
    check_bad_input({"run", world, "--ticks", "1"}, world);
    check_bad_input({"serve", world, "--listen", "127.0.0.1:0"}, world);
  }
}

TEST_CASE("a coordinate in a world that is not finite is exit 2 at its line") {
  const ScratchFolder folder;
  const std::string world = write_small_world(folder);
  const std::string number = GENERATE(".nan", ".inf", "1e39");
  content::write_file(
      world, content::read_file(world) + "  - {archetype: ox, at: [" + number + ", 0, 0]}");
  check_bad_input({"check", world}, "world.yaml:12:");
  const Json report(run_throng({"check", world, "--json"}).out);
  CHECK_FALSE(report.flag("ok"));
  CHECK_THAT(report.text("errors/0"), contains("world.yaml:12:"));
}

TEST_CASE("a missing, empty or malformed log is exit 2") {
  const ScratchFolder folder;
  run_for_json({"run", write_small_world(folder), "--ticks", "5", "--record", folder.path("log")});
  std::string bytes = content::read_file(folder.path("log"));
  std::vector<std::string> logs = useless_files(folder);
  logs.push_back(folder.path(""));
  logs.push_back(folder.write("opening", bytes.substr(0, 200)));
  ++bytes[bytes.size() / 2];
  const std::string damaged = folder.write("data/000001.log", bytes);
  for (const std::string& log : logs) {
    check_bad_input({"replay", "info", log}, log);
    check_bad_input({"replay", "verify", log}, log);
  }
  // Each also tells of what is whole.
  for (const char* command : {"info", "verify"}) {
    const Outcome outcome = run_throng({"replay", command, damaged});
    CHECK(outcome.code == 2);
    CHECK_THAT(outcome.err, contains("error: " + damaged + ": at byte "));
    CHECK_FALSE(outcome.out.starts_with("ok"));
  }
  check_bad_input({"serve", "--data", folder.path("data"), "--listen", "127.0.0.1:0"}, "damaged");
  CHECK(content::read_file(damaged) == bytes);
}

TEST_CASE("a bad input line is exit 2 with its file and line") {
  const ScratchFolder folder;
  const std::string world = write_small_world(folder);
  for (const std::string line :
       {R"({"tick": 1, "spawn": )", R"({"despawn": {"key": "ox"}})",
        R"({"tick": 0, "despawn": {"key": "ox"}})", R"({"tick": -1, "despawn": {"key": "ox"}})",
        R"({"tick": 1, "despawn": {"key": "ox"}, "instance": "cave"})",
        R"({"tick": 1, "setActor": {"key": "p", "position": {"x": "NaN"}}})",
        R"({"tick": 1, "order": {"npc": {"key": "ox"}, "moveTo": {"z": "-Infinity"}}})"}) {
    CAPTURE(line);
    check_bad_input(
        {"run", world, "--ticks", "2", "--inputs", folder.write("in.jsonl", "\n\n" + line)},
        "in.jsonl:3:");
  }
}

TEST_CASE("a bad flag is exit 2 with the flag's name") {
  for (const std::string value : {"0", "-1", "nan", "inf", "ten", "1x", "99999999999999999999"}) {
    check_bad_input({"run", "w", "--ticks", value}, "--ticks");
    check_bad_input({"run", "w", "--ticks", "1", "--threads", value}, "--threads");
    check_bad_input({"bake", "l", "-o", "o", "--scale", value}, "--scale");
    check_bad_input({"generate", "town", "--size", value}, "--size");
  }
  check_bad_input({"run", "w", "--ticks", "1", "--trace-every", "0"}, "--trace-every");
  check_bad_input({"run", "w", "--ticks", "1", "--seed", "-1"}, "--seed");
  check_bad_input({"run", "w"}, "--ticks");
  check_bad_input({"bake", "l", "-o", "o", "--up", "x"}, "--up");
  check_bad_input({"bake", "l", "-o", "o", "--radius", "-1"}, "--radius");
  check_bad_input({"serve", "--listen", "7420"}, "--listen");
  check_bad_input({"serve", "--listen", "127.0.0.1:0", "--retain", "7"},
                  "give KiB, MiB, GiB or TiB");
  check_bad_input({"serve", "--listen", "127.0.0.1:0"}, "THRONG_THREADS", {{"THRONG_THREADS=0"}});
  check_bad_input({"watch", "--area", "1,2"}, "--area");
  check_bad_input({"ctl", R"({"tick": 1, "spawn": {}})"}, "tick");
  check_bad_input({"generate"}, "town");
  check_bad_input({"frobnicate"}, "frobnicate");
  check_bad_input({}, "serve");
}

TEST_CASE("an output never replaces an input") {
  const ScratchFolder folder;
  const std::string world = write_small_world(folder);
  const std::string level = folder.path("yard.obj");
  check_bad_input({"run", world, "--ticks", "1", "--record", folder.path("./world.yaml")}, "twice");
  check_bad_input({"run", world, "--ticks", "1", "--trace", level}, "twice");
  check_bad_input({"bake", level, "-o", level}, "twice");
  CHECK(run_for_json({"check", world}).flag("ok"));
}

TEST_CASE("the program says which protocol and rules it has") {
  CHECK_THAT(run_throng({"--version"}).out, contains("protocol 1") && contains("rules"));
}

}  // namespace throng::test

#include <csignal>
#include <filesystem>

#include "content/files.hpp"
#include "e2e/program.hpp"
#include "replay/small_world.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

constexpr const char* place_p1 = R"({"setActor": {"key": "p1", "position": {"x": 1, "z": 2}}})";

struct Served {
  ScratchFolder folder;
  std::string world = write_small_world(folder);
  std::string data = folder.path("data");
  Arguments serve{"serve", world, "--data", data, "--listen", "127.0.0.1:0"};
};

/// Lets a few ticks pass, and returns what `watch` shows at the last of them.
Json watch(const std::string& address, const Arguments& flags = {}) {
  Arguments arguments{"watch", "--connect", address, "--json", "--every", "0.05", "--updates", "4"};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  const Outcome outcome = run_throng(arguments);
  INFO(outcome.err);
  REQUIRE(outcome.code == 0);
  return json_lines(outcome.out).at(3);
}

}  // namespace

TEST_CASE("the log of a live run with commands verifies after a signal stops it") {
  const Served served;
  Program server(served.serve);
  const std::string address = server.address();
  CHECK(run_for_json({"ctl", "--connect", address, place_p1}).flag("ok"));
  const Outcome mixed =
      run_throng({"ctl", "--connect", address, "--json", R"({"despawn": {"key": "nobody"}})",
                  R"({"order": {"npc": {"key": "ox"}, "follow": {"key": "p1"}}})",
                  R"({"setActor": {"key": "p1", "position": {"x": "NaN"}}})"});
  CHECK(mixed.code == 2);
  CHECK_THAT(mixed.err, contains("argument 1: ") && contains("argument 3: "));
  CHECK(json_lines(mixed.out).at(1).flag("ok"));
  const Json update = watch(address);
  CHECK(update.count("npcs") == 21);
  CHECK(update.count("actors") == 1);
  CHECK(update.count("seen") == 22);
  CHECK(watch(address, {"--area", "-19,-19,1", "--area", "15,15,6"}).count("seen") < 22);

  Program watcher({"watch", "--connect", address});
  watcher.wait_for("21 NPCs, 1 actors");
  const Outcome stopped = server.stop(GENERATE(SIGINT, SIGTERM));
  CHECK(stopped.code == 0);
  CHECK(watcher.finish().code == 0);

  const Json info = run_for_json({"replay", "info", served.data});
  CHECK(info.count("commands") == 4);
  CHECK(info.flag("ends_with_keyframe"));
  const Json verdict = run_for_json({"replay", "verify", served.data});
  CHECK(verdict.flag("ok"));
  CHECK_THAT(stopped.err, contains("stopped at tick " + std::to_string(verdict.count("last_tick")) +
                                   ", hash " + verdict.text("hash")));
}

TEST_CASE("a killed server resumes at its last logged tick, and trims a torn tail") {
  const Served served;
  Program first(served.serve);
  const Json applied = run_for_json({"ctl", "--connect", first.address(), place_p1});
  first.stop(SIGKILL);
  const std::string log = served.data + "/000001.log";
  const Json info = run_for_json({"replay", "info", served.data});
  CHECK(info.count("last_tick") >= applied.count("tick"));
  const std::string whole =
      content::read_file(log).substr(0, info.count("bytes") - info.count("torn_bytes"));
  content::write_file(log, whole + "TR\x05");

  Program second({"serve"}, {{"THRONG_DATA=" + served.data, "THRONG_LISTEN=127.0.0.1:0"}});
  CHECK(second.wait_for("resumed " + served.data + " at tick ") ==
        std::to_string(info.count("last_tick")) + ", hash " + info.text("hash"));
  CHECK(run_for_json({"ctl", "--connect", second.address(), place_p1}).count("id") ==
        applied.count("id"));
  CHECK_THAT(second.stop(SIGTERM).err, contains("trimmed a torn tail of 3 bytes"));
  CHECK(content::read_file(log) == whole);
  const Json verdict = run_for_json({"replay", "verify", served.data});
  CHECK(verdict.count("first_tick") == 0);
  CHECK(verdict.count("last_tick") > info.count("last_tick"));
}

TEST_CASE("a data folder resumes its own world, and refuses another tick rate, seed or server") {
  Served served;
  for (int start = 0; start < 2; ++start) {
    Program server(served.serve);
    server.address();
    const Outcome rival = run_throng(served.serve);
    CHECK(rival.code == 3);
    CHECK_THAT(rival.err, contains("another server"));
    REQUIRE(server.stop(SIGINT).code == 0);
  }
  const std::string before = run_throng({"replay", "info", served.data}).out;
  CHECK_THAT(before, contains("000002.log"));
  std::string cause;
  SECTION("tick rate") {
    served.folder.write("world.yaml", "map: yard.obj");
    cause = "tick_rate of 100";
  }
  SECTION("seed") {
    served.serve.insert(served.serve.end(), {"--seed", "6"});
    cause = "the seed 5";
  }
  const Outcome refused = run_throng(served.serve);
  CHECK(refused.code == 2);
  CHECK_THAT(refused.err, contains(cause));
  CHECK(run_throng({"replay", "info", served.data}).out == before);
}

TEST_CASE("a server whose log cannot grow stops with 3, and the log verifies") {
  const Served served;
  const std::string probe = served.folder.path("probe.log");
  run_for_json({"run", served.world, "--ticks", "1", "--record", probe});
  const Outcome outcome =
      run_throng(served.serve, {.max_file_bytes = std::filesystem::file_size(probe) + 1000});
  CHECK(outcome.code == 3);
  CHECK_THAT(outcome.err, contains("000001.log: cannot write the log"));
  CHECK(run_for_json({"replay", "verify", served.data}).count("last_tick") > 0);
}

TEST_CASE("a signal during start-up ends the server with 0") {
  const ScratchFolder folder;
  const std::string world =
      folder.write("world.yaml", "map: {generate: {kind: town, size: 400, seed: 1}}\n");
  Program server({"serve", world, "--listen", "127.0.0.1:0", "--threads", "1"},
                 {{"THRONG_CACHE=" + folder.path("cache")}});
  server.wait_for("baking");
  CHECK(server.stop(SIGTERM).code == 0);
}

TEST_CASE("a port in use, or a server that is gone, is exit 3") {
  const Served served;
  Program server(served.serve);
  const std::string address = server.address();
  const Outcome rival = run_throng({"serve", served.world, "--listen", address});
  CHECK(rival.code == 3);
  CHECK_THAT(rival.err, contains("cannot listen on " + address));
  Program watcher({"watch", "--connect", address});
  watcher.wait_for("tick ");
  server.stop(SIGKILL);
  const Outcome lost = watcher.finish();
  CHECK(lost.code == 3);
  CHECK_THAT(lost.err, contains(address));
}

TEST_CASE("the demo serves, watch shows it moving, and its log verifies") {
  const ScratchFolder folder;
  Program server({"serve", "--listen", "127.0.0.1:0", "--data", folder.path("data")});
  const std::string address = server.address();
  CHECK(run_for_json({"ctl", "--connect", address, place_p1}).flag("ok"));
  Json update = watch(address);
  while (update.count("moving") < 1000 && update.count("tick") < 200) {
    update = watch(address);
  }
  CHECK(update.count("npcs") >= 9900);
  CHECK(update.count("moving") >= 1000);
  CHECK(update.number("tick_ms") > 0);
  CHECK_THAT(
      run_throng({"watch", "--connect", address, "--layer", "control", "--updates", "1"}).out,
      contains("control is -"));
  CHECK_THAT(run_throng({"watch", "--connect", address, "--layer", "frunt"}).err,
             contains("front"));
  CHECK(server.stop(SIGINT).code == 0);
  CHECK(run_for_json({"replay", "verify", folder.path("data")}).count("last_tick") >=
        update.count("tick"));
}

}  // namespace throng::test

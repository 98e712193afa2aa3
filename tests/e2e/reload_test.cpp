#include <csignal>
#include <filesystem>

#include "e2e/program.hpp"
#include "replay/small_world.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

Json look_at(const std::string& address) {
  return run_for_json({"watch", "--connect", address, "--updates", "1"});
}

}  // namespace

TEST_CASE("serve --watch refuses a bad edit, applies a good one, and resumes on it after a crash") {
  const ScratchFolder folder;
  const std::string world = write_small_world(folder);
  const std::string data = folder.path("data");
  Program server({"serve", world, "--watch", "--data", data, "--listen", "127.0.0.1:0",
                  "--keyframe-every", "7"});
  const std::string address = server.address();
  folder.write("world.yaml", "tick_rate: 100\nmap: yard.obj\ninclude: [herd.yaml]\n");
  server.wait_for("refused a reload");
  CHECK(look_at(address).count("npcs") == 21);
  folder.write("herd.yaml", R"(
archetypes: {ox: {brain: chew}}
brains: {chew: {states: {chewing: {}}}}
spawns: [{archetype: ox, key: ox}]
)");
  server.wait_for("reloaded the world at tick");
  CHECK(look_at(address).count("states/chewing") == 1);
  // Some keyframes on, so that it resumes from one of the new content.
  run_throng({"watch", "--connect", address, "--every", "0.1", "--updates", "3"});
  server.stop(SIGKILL);

  std::filesystem::remove(world);
  Program resumed({"serve", "--data", data, "--listen", "127.0.0.1:0"});
  CHECK(look_at(resumed.address()).count("states/chewing") == 1);
  CHECK_THAT(run_throng({"ctl", "--connect", resumed.address(), "reload"}).err,
             contains("no world file"));
  CHECK(resumed.stop(SIGTERM).code == 0);
  CHECK(run_for_json({"replay", "info", data}).count("reloads") == 1);
  CHECK(run_for_json({"replay", "verify", data}).flag("ok"));
}

TEST_CASE("ctl reloads from the server's files or from text, and never from a path") {
  const ScratchFolder folder;
  const std::string data = folder.path("data");
  Program server({"serve", write_small_world(folder), "--data", data, "--listen", "127.0.0.1:0"});
  const std::string address = server.address();
  write_small_world(folder, 30);
  folder.write("yard.obj", "v -16 0 -16\nv -16 0 16\nv 16 0 16\nv 16 0 -16\nf 1 2 3\nf 1 3 4\n");
  CHECK(run_for_json({"ctl", "--connect", address, "reload"}).flag("ok"));
  CHECK(look_at(address).count("npcs") == 31);
  const Outcome refused =
      run_throng({"ctl", "--connect", address, R"({"reload": {"path": "world.yaml"}})"});
  CHECK(refused.code == 2);
  CHECK_THAT(refused.err, contains("only its own world file"));
  CHECK(run_for_json(
            {"ctl", "--connect", address,
             R"({"reload": {"files": {"world.yaml": "tick_rate: 100\nmap: {file: yard.obj}"}}})"})
            .flag("ok"));
  CHECK(look_at(address).count("npcs") == 0);
  CHECK(server.stop(SIGTERM).code == 0);
  CHECK(run_for_json({"replay", "verify", data}).flag("ok"));
}

TEST_CASE("a server that resumes with a changed world applies it as a logged reload") {
  const ScratchFolder folder;
  const std::string data = folder.path("data");
  const Arguments serve{"serve",      folder.path("world.yaml"), "--data", data, "--listen",
                        "127.0.0.1:0"};
  for (const auto& [rabbits, differs] : {std::pair{20, false}, {25, true}, {25, false}}) {
    write_small_world(folder, rabbits);
    Program server(serve);
    CHECK(look_at(server.address()).count("npcs") == rabbits + 1U);
    CHECK((server.stop(SIGINT).err.find("applied as a reload") != std::string::npos) == differs);
  }
  CHECK(run_for_json({"replay", "verify", data}).count("first_tick") == 0);
  CHECK(run_for_json({"replay", "verify", data + "/000003.log"}).flag("ok"));
}

TEST_CASE("an input file reloads another world, which its log then holds") {
  const ScratchFolder folder;
  std::filesystem::rename(write_small_world(folder, 5), folder.path("fewer.yaml"));
  const std::string inputs =
      folder.write("inputs.jsonl", R"({"tick": 5, "reload": {"path": "fewer.yaml"}})");
  const std::string log = folder.path("run.log");
  const Arguments run{
      "run", write_small_world(folder), "--ticks", "20", "--inputs", inputs, "--record", log};
  const Json result = run_for_json(run);
  CHECK(result.count("npcs") == 6);
  std::filesystem::remove(folder.path("fewer.yaml"));
  CHECK(run_for_json({"replay", "verify", log}).text("hash") == result.text("hash"));
  const Outcome missing = run_throng(run);
  CHECK(missing.code == 2);
  CHECK_THAT(missing.err, contains("inputs.jsonl:1: refused at tick 5") && contains("fewer.yaml"));
}

}  // namespace throng::test

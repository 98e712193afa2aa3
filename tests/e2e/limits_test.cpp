// What docs/limits.md promises of input that is past a limit or comes from elsewhere, and of
// output.

#include <fmt/core.h>

#include <csignal>
#include <filesystem>

#include "content/files.hpp"
#include "core/bytes.hpp"
#include "e2e/program.hpp"
#include "replay/records.hpp"
#include "replay/small_world.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

constexpr std::string_view floor_obj = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";

void check_refusal(const Arguments& arguments, const std::string& cause) {
  CAPTURE(arguments, cause);
  const Outcome outcome =
      run_throng(arguments, {.max_data_bytes = std::uint64_t{768} << 20U, .max_cpu_s = 60});
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.err, contains(cause));
}

std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  for (; times > 0; --times) {
    all += text;
  }
  return all;
}

/// `pattern` is formatted with each number from 1, and with the one before it.
std::string numbered(const char* pattern, int count) {
  std::string all;
  for (int number = 1; number <= count; ++number) {
    all += fmt::format(fmt::runtime(pattern), number, number - 1);
  }
  return all;
}

/// It takes no room on the disk.
std::string hollow_file(const ScratchFolder& folder, const std::string& name, std::uint64_t bytes) {
  std::string path = folder.write(name, "");
  std::filesystem::resize_file(path, bytes);
  return path;
}

std::size_t count_files(const ScratchFolder& folder) {
  const std::filesystem::directory_iterator files(folder.path(""));
  return static_cast<std::size_t>(std::distance(begin(files), end(files)));
}

}  // namespace

TEST_CASE("a world past a limit is refused by name, under a cap on memory and time") {
  const ScratchFolder folder;
  folder.write("floor.obj", floor_obj);
  folder.write("deep.xml", R"(<root BTCPP_format="4"><BehaviorTree ID="a">)" +
                               repeated("<Inverter>", 100000) + "<stand/>" +
                               repeated("</Inverter>", 100000) + "</BehaviorTree></root>");
  folder.write("wide.csv", "id\n" + repeated(",", 20000000));
  folder.write("long.xml", "<root>" + repeated(" ", 5000000) + "</root>");
  for (int number = 0; number < 40; ++number) {
    folder.write(fmt::format("{}.yaml", number), fmt::format("include: {}.yaml", number + 1));
  }
  const auto condition = [](const std::string& text) {
    return "brains: {a: {tree: {condition: '" + text + "'}}}";
  };
  for (const auto& [text, cause] : std::initializer_list<std::pair<std::string, std::string>>{
           {"vars: " + repeated("[", 100000) + repeated("]", 100000), "64 deep"},
           {"a0: &a0 [1, 1]\n" + numbered("a{0}: &a{0} [*a{1}, *a{1}]\n", 40), "256 MiB"},
           {"include: 0.yaml", "32 deep"},
           {"archetypes:\n" + numbered("  a{0}:\n", 300) + "  z:\n    extends:\n" +
                numbered("      - a{0}\n", 300),
            "256 ancestors"},
           {"skills: wide.csv", "16384 cells"},
           {"include: /dev/zero", "64 MiB"},
           {"brains: {a: {tree: deep.xml}}", "64 deep"},
           {"brains: {a: {tree: long.xml}}", "4 MiB"},
           {condition(repeated("(", 2000) + "true" + repeated(")", 2000)), "the limit is 32"},
           {condition(repeated("true and ", 100000) + "true"), "4096"},
           {"brains:\n  b0: {tree: stand}\n" +
                numbered("  b{0}: {{tree: [{{run: b{1}}}, {{run: b{1}}}]}}\n", 40),
            "16384"},
           {"factions:\n" + numbered("  f{0}: {{}}\n", 1000), "63 factions"},
           {"archetypes: {a: {}}\nspawns:\n" + repeated("  - {archetype: a, count: 3000000}\n", 2),
            "4000000"},
           {"archetypes: {" + repeated("a", 200) + ": {}}", "128 bytes"}}) {
    check_refusal({"check", folder.write("world.yaml", "map: floor.obj\n" + text)}, cause);
  }
  check_refusal({"check", hollow_file(folder, "hollow.yaml", std::uint64_t{1} << 30U)}, "64 MiB");
}

TEST_CASE("a level past a limit is refused by name, under a cap on memory and time") {
  const ScratchFolder folder;
  const auto check_level = [&](const std::string& path, const std::string& cause) {
    check_refusal({"bake", path, "-o", folder.path("out.navmesh")}, cause);
  };
  check_level(hollow_file(folder, "hollow.obj", std::uint64_t{3} << 30U), "2048 MiB");
  check_level(folder.write("far.obj", "v 0 0 0\nv 0 0 1\nv 1e6 0 0\nf 1 2 3\n"), "100000 m");
  check_level(folder.write("wide.obj", "v 0 0 0\nv 0 0 90000\nv 90000 0 0\nf 1 2 3\n"), "262144");
  check_level(folder.write("wide.map", "type octile\nheight 90000\nwidth 90000\nmap\n"), "8192");
  check_level(folder.write("deep.gltf", R"({"asset": {"version": "2.0"}, "a":)" +
                                            repeated("[", 100000) + repeated("]", 100000) + "}"),
              "the limit is 32");
  CHECK_FALSE(std::filesystem::exists(folder.path("out.navmesh")));
}

TEST_CASE("a record that claims to unpack to gigabytes is refused before any are set aside") {
  const ScratchFolder folder;
  // A zstd frame in one segment, whose size takes eight bytes, and an empty last block.
  std::string frame = "\x28\xB5\x2F\xFD\xE0";
  append_value(frame, GENERATE(std::uint64_t{2000000000}, std::uint64_t{1} << 40U));
  frame.append({1, 0, 0});
  const std::string log =
      replay::encode_preamble() +
      replay::frame_record(replay::RecordKind::header, Tick{}, frame, replay::Codec::zstd);
  check_refusal({"replay", "info", folder.write("bomb.log", log)}, "a compressed record");
}

TEST_CASE("a reload's own bytes cannot name a file of the machine that applies them") {
  const ScratchFolder folder;
  const std::string secret = folder.write("secret.yaml", "archetypes: {spy: {}}");
  folder.write("den/floor.obj", floor_obj);
  const std::string world = folder.write("den/world.yaml", "map: floor.obj");
  for (const std::string& text :
       {"include: " + secret, std::string("include: ../secret.yaml"),
        "instances: {a: " + secret + "}",
        "brains: {a: {tree: " + folder.write("secret.xml", "<root/>") + "}}"}) {
    const std::string reload = fmt::format(
        R"({{"tick": 1, "reload": {{"files": {{"world.yaml": "map: floor.obj\n{}"}}}}}})", text);
    check_refusal({"run", world, "--ticks", "1", "--inputs", folder.write("in.jsonl", reload)},
                  "package lacks the file");
  }
}

TEST_CASE("an output that cannot be finished leaves the old file, and nothing beside it") {
  const ScratchFolder inputs;
  const std::string world = write_small_world(inputs);
  const std::string log = inputs.path("run.log");
  run_for_json({"run", world, "--ticks", "40", "--record", log});
  const ScratchFolder folder;
  const std::string out = folder.write("out", "as it was");
  for (const Arguments& arguments : {Arguments{"run", world, "--ticks", "40", "--trace", out},
                                     Arguments{"replay", "export", log, "--trace", out},
                                     Arguments{"replay", "cut", log, "-o", out},
                                     Arguments{"generate", "town", "--size", "96", "-o", out},
                                     Arguments{"describe", "schema", "-o", out}}) {
    CAPTURE(arguments);
    CHECK(run_throng(arguments, {.max_file_bytes = 1024}).code == 3);
    CHECK(content::read_file(out) == "as it was");
    CHECK(count_files(folder) == 1);
  }
  CHECK(run_throng({"replay", "export", log, "--trace", out, "--events", folder.path("no/such")})
            .code == 2);
  CHECK(content::read_file(out) == "as it was");
}

TEST_CASE("a run that is killed leaves its old trace, and nothing beside it") {
  const ScratchFolder folder;
  const std::string out = folder.write("out", "as it was");
  const ScratchFolder inputs;
  const std::string world = write_small_world(inputs);
  const Outcome outcome =
      run_throng({"run", world, "--ticks", "1000000000", "--trace", out, "--trace-every", "500"},
                 {.max_cpu_s = 2});
  CHECK(outcome.code == 128 + SIGKILL);
  CHECK(content::read_file(out) == "as it was");
  CHECK(count_files(folder) == 1);
}

}  // namespace throng::test

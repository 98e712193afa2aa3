/// `throng replay cut`: a log of some ticks, and a scenario test that starts from it.

#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/opened_log.hpp"
#include "cli/output.hpp"
#include "content/files.hpp"
#include "content/node.hpp"
#include "core/error.hpp"
#include "debug/cut.hpp"
#include "scenario/suite.hpp"

namespace throng::cli {
namespace {

struct CutFlags : LogFlags {
  std::string output;
  std::string test;
  std::string world;
  std::vector<std::string> expectations;
};

/// As the test's file would name it, in quotes.
std::string path_from_test(const CutFlags& flags, const std::string& path) {
  const std::filesystem::path folder = std::filesystem::absolute(flags.test).parent_path();
  return nlohmann::json(content::as_utf8(std::filesystem::proximate(path, folder))).dump();
}

std::string write_scenario(const CutFlags& flags, Tick from, Tick to) {
  std::string text =
      flags.world.empty() ? "" : fmt::format("world: {}\n", path_from_test(flags, flags.world));
  text += fmt::format("scenarios:\n  the logged ticks from {} to {}:\n    from: {}\n    expect:\n",
                      raw(from), raw(to), path_from_test(flags, flags.output));
  for (const std::string& expectation : flags.expectations) {
    if (content::parse_document("--expect", expectation).kind != content::Node::Kind::map ||
        expectation.find('\n') != std::string::npos) {
      throw InputError("--expect: give one line, such as '{never: {npc: boss, state: evade}}'");
    }
    text += fmt::format("      - {}\n", expectation);
  }
  return text;
}

void require_sound_test(const CutFlags& flags) {
  const scenario::Suite suite =
      scenario::read_suite({&flags.test, 1}, "", {flags.threads, sim::default_cache_folder()});
  if (!suite.errors.empty()) {
    std::filesystem::remove(flags.test);
    throw InputError(
        fmt::format("{}\nthe log is written, and the test is not", fmt::join(suite.errors, "\n")));
  }
}

ExitCode cut_log(const CutFlags& flags) {
  if (flags.test.empty() != flags.expectations.empty() ||
      (flags.test.empty() && !flags.world.empty())) {
    throw InputError("--test needs at least one --expect, and --expect and --world need --test");
  }
  OpenedLog log(flags);
  const auto [from, to] = log.range();
  log.require_apart(flags.output);
  require_distinct_files({flags.output, flags.test, flags.world});
  if (std::error_code error; std::filesystem::exists(flags.test, error)) {
    throw InputError(flags.test + ": it exists already; name a new file for the test");
  }
  const std::string scenario = flags.test.empty() ? "" : write_scenario(flags, from, to);
  debug::cut(log.playback, from, to, flags.output);
  if (!flags.test.empty()) {
    content::write_file(flags.test, scenario);
    require_sound_test(flags);
  }
  const std::uint64_t bytes = std::filesystem::file_size(flags.output);
  JsonObject json;
  json.text("path", flags.output).count("first_tick", raw(from)).count("last_tick", raw(to));
  print(flags.json ? log.label(json.count("bytes", bytes)).line()
                   : fmt::format("wrote {}: ticks {} to {}, in {} bytes\n{}", flags.output,
                                 raw(from), raw(to), bytes,
                                 flags.test.empty() ? "" : fmt::format("wrote {}\n", flags.test)));
  return ExitCode::done;
}

}  // namespace

Command replay_cut_command() {
  const auto flags = std::make_shared<CutFlags>();
  return {
      .name = "cut",
      .summary = "Write some ticks as a log of their own, which a scenario test can start from",
      .example = "throng replay cut logs --from 21:13:50 --to 21:14:10 -o reset.log",
      .options =
          {flags->log_option(),
           flags->from_option("The moment whose state it begins with (default: start)"),
           flags->to_option(),
           required(path_option("-o,--output", "LOG", "The log to write", flags->output)),
           path_option("--test", "FILE", "Also write a scenario that starts from it", flags->test),
           path_option("--world", "WORLD",
                       "The world that the scenario tests (default: the log's own)", flags->world),
           {.names = "--expect",
            .value = "YAML",
            .help = "An expectation of the scenario; it may be repeated",
            .take = [&all = flags->expectations](const std::string& text) { all.push_back(text); },
            .is_repeated = true},
           threads_option(flags->threads),
           json_option(flags->json)},
      .run = [flags] { return cut_log(*flags); }};
}

}  // namespace throng::cli

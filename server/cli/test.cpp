/// `throng test`: runs scenario files, and says which of their expectations failed.

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <memory>
#include <set>

#include "cli/commands.hpp"
#include "cli/json_object.hpp"
#include "cli/output.hpp"
#include "cli/trace.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"
#include "scenario/junit.hpp"
#include "scenario/play.hpp"
#include "scenario/suite.hpp"

namespace throng::cli {
namespace {

struct TestFlags {
  std::vector<std::string> paths;
  std::string filter;
  std::string junit;
  std::string logs = "test-logs";
  std::optional<std::uint64_t> seed;
  unsigned threads = 0;
  bool json = false;
};

scenario::Suite read_suite_for_user(const TestFlags& flags) {
  ProgressBar bar("baking", "tiles");
  scenario::Suite suite = scenario::read_suite(
      flags.paths, flags.filter,
      {.threads = flags.threads,
       .cache_folder = sim::default_cache_folder(),
       .on_progress = [&bar](std::size_t done, std::size_t total) { bar.update(done, total); }});
  std::for_each(suite.warnings.begin(), suite.warnings.end(), note);
  for (scenario::Scenario& each : suite.scenarios) {
    each.seed = flags.seed.value_or(each.seed);
  }
  return suite;
}

/// A name that needs no quotes in a shell, and that is not yet among `taken`.
std::string choose_log_name(const scenario::Scenario& played, std::set<std::string>& taken) {
  constexpr std::size_t max_stem_bytes = 120;
  const std::string file = std::filesystem::path(played.file()).stem().stem();
  std::string stem;
  for (const unsigned char letter : (file + " " + played.name).substr(0, max_stem_bytes)) {
    if (std::isalnum(letter) != 0) {
      stem += static_cast<char>(std::tolower(letter));
    } else if (!stem.empty() && !stem.ends_with('-')) {
      stem += '-';
    }
  }
  stem = stem.empty() ? "scenario" : stem.substr(0, stem.find_last_not_of('-') + 1);
  std::string name = stem + ".log";
  for (int number = 2; !taken.insert(name).second; ++number) {
    name = fmt::format("{}-{}.log", stem, number);
  }
  return name;
}

JsonObject verdict_to_json(const scenario::Verdict& verdict) {
  const scenario::Scenario& played = *verdict.scenario;
  std::vector<JsonObject> failures;
  for (const scenario::Breach& breach : verdict.breaches) {
    failures.emplace_back()
        .count("line", breach.at.line)
        .count("column", breach.at.column)
        .count("tick", raw(played.start()) + raw(breach.tick))
        .number("at", static_cast<double>(raw(breach.tick)) / played.tick_rate())
        .text("expected", breach.expected)
        .text("seen", breach.seen);
  }
  JsonObject json;
  json.text("file", played.file())
      .text("name", played.name)
      .flag("ok", verdict.has_passed())
      .count("seed", played.seed)
      .count("ticks", raw(verdict.tick))
      .text("hash", to_hex(verdict.hash))
      .number("seconds", verdict.seconds)
      .objects("failures", failures);
  if (!verdict.log.empty()) {
    json.text("log", verdict.log);
  }
  return json;
}

/// Adds the faults that only a run can show to the suite's errors.
std::vector<scenario::Verdict> play_suite(scenario::Suite& suite, const TestFlags& flags) {
  const auto write_event = [](Tick tick, const std::string& instance, const Event& event) {
    return event_line(tick, instance, event).line();
  };
  std::vector<scenario::Verdict> verdicts;
  std::set<std::string> log_names;
  for (const scenario::Scenario& each : suite.scenarios) {
    const std::string log = std::filesystem::path(flags.logs) / choose_log_name(each, log_names);
    try {
      verdicts.push_back(scenario::play(each, {flags.threads, write_event, log}));
    } catch (const InputError& error) {
      suite.add_errors(error);
      continue;
    }
    if (!flags.json) {
      print(fmt::format("{}  {}: {}\n{}", verdicts.back().has_passed() ? "pass" : "FAIL",
                        each.file(), each.name, scenario::explain(verdicts.back(), "  ")));
    }
  }
  return verdicts;
}

std::string summary_to_json(std::span<const scenario::Verdict> verdicts, std::size_t failed,
                            std::span<const std::string> errors) {
  std::vector<JsonObject> scenarios(verdicts.size());
  std::transform(verdicts.begin(), verdicts.end(), scenarios.begin(), verdict_to_json);
  return JsonObject()
      .flag("ok", failed == 0 && errors.empty())
      .count("passed", verdicts.size() - failed)
      .count("failed", failed)
      .texts("errors", errors)
      .objects("scenarios", scenarios)
      .line();
}

ExitCode run_scenarios(const TestFlags& flags) {
  scenario::Suite suite = read_suite_for_user(flags);
  std::optional<OutputFile> junit;
  if (!flags.junit.empty()) {
    for (const std::string& source : suite.paths) {
      require_distinct_files({source, flags.junit});
    }
    junit.emplace(flags.junit);
  }
  const auto verdicts =
      suite.errors.empty() ? play_suite(suite, flags) : std::vector<scenario::Verdict>();
  const std::size_t failed = std::count_if(verdicts.begin(), verdicts.end(),
                                           [](const auto& each) { return !each.has_passed(); });
  if (junit) {
    junit->write(scenario::to_junit(verdicts, suite.errors));
    junit->close();
  }
  if (flags.json) {
    print(summary_to_json(verdicts, failed, suite.errors));
  } else if (!verdicts.empty()) {
    print(fmt::format("{} passed, {} failed\n", verdicts.size() - failed, failed));
  }
  if (!suite.errors.empty()) {
    std::for_each(suite.errors.begin(), suite.errors.end(), note_error);
    return ExitCode::bad_input;
  }
  return failed > 0 ? ExitCode::check_failed : ExitCode::done;
}

}  // namespace

Command test_command() {
  const auto flags = std::make_shared<TestFlags>();
  const Option paths{.names = "PATH",
                     .help = "A scenario file, or a folder to search for *.test.yaml",
                     .take = [flags](const std::string& path) { flags->paths.push_back(path); },
                     .is_required = true,
                     .is_repeated = true};
  const Option filter{"--filter", "TEXT", "Run only the scenarios whose name or file holds this",
                      [flags](const std::string& text) { flags->filter = text; }};
  return {.name = "test",
          .summary = "Run scenarios: worlds, scripted inputs and what must follow",
          .example = "throng test scenarios --junit report.xml",
          .options = {paths, filter,
                      path_option("--junit", "FILE", "Write a JUnit XML report", flags->junit),
                      path_option("--logs", "DIR",
                                  "Where failed scenarios leave their logs (default: test-logs)",
                                  flags->logs),
                      seed_option("Replace every scenario's seed", flags->seed),
                      threads_option(flags->threads), json_option(flags->json)},
          .run = [flags] { return run_scenarios(*flags); }};
}

}  // namespace throng::cli

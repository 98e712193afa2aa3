#include "scenario/suite.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <sstream>

#include "content/files.hpp"
#include "core/error.hpp"
#include "sim/documents.hpp"

namespace throng::scenario {
namespace {

bool is_scenario_file(const std::string& path) {
  const std::string name = content::in_lower_case(path);
  return name.ends_with(".test.yaml") || name.ends_with(".test.yml") ||
         name.ends_with(".test.json");
}

std::vector<std::string> find_scenario_files(const std::string& path) {
  std::error_code error;
  if (!std::filesystem::is_directory(path, error)) {
    return {path};
  }
  std::vector<std::string> files;
  for (std::filesystem::recursive_directory_iterator entry(path, error), end;
       !error && entry != end; entry.increment(error)) {
    if (std::error_code ignored; is_scenario_file(entry->path()) && !entry->is_directory(ignored)) {
      files.push_back(entry->path());
    }
  }
  if (error) {
    throw InputError(fmt::format("{}: cannot search the folder: {}", path, error.message()));
  }
  if (files.empty()) {
    throw InputError(path + ": the folder holds no *.test.yaml, *.test.yml or *.test.json");
  }
  std::sort(files.begin(), files.end());
  return files;
}

/// What a file sets for all its scenarios, and each may replace.
struct Setting {
  const content::Node* world = nullptr;
  std::optional<std::uint64_t> seed;
};

Setting read_setting(content::Fields& fields, Setting setting) {
  if (const content::Node* world = fields.optional("world")) {
    setting.world = world;
  }
  if (fields.optional("seed") != nullptr) {
    setting.seed = fields.whole_number("seed", 0, 0, UINT64_MAX);
  }
  return setting;
}

struct Plot {
  const content::Node* duration;
  std::span<const content::Node> inputs;
  std::span<const content::Node> expectations;
};

void read_plot(const Plot& plot, Scenario& scenario, content::Diagnostics& faults) {
  Timeline timeline(scenario.tick_rate(), plot.duration, faults);
  if (scenario.from) {
    timeline.last_at_least(Tick{scenario.from->inputs.size()});
  }
  Vocabulary vocabulary(*scenario.world);
  if (scenario.from) {
    for (const auto& [key, archetype] : scenario.from->keys) {
      vocabulary.add_key(key, archetype);
    }
  }
  for (const content::Node& node : plot.inputs) {
    scenario.inputs.push_back(read_input(node, timeline, vocabulary, faults));
  }
  for (const content::Node& node : plot.expectations) {
    scenario.expectations.push_back(read_expectation(node, timeline, vocabulary, faults));
  }
  for (Expectation& expectation : scenario.expectations) {
    close_window(expectation, timeline, faults);
  }
  if (scenario.expectations.empty() &&
      std::none_of(scenario.inputs.begin(), scenario.inputs.end(),
                   [](const Input& input) { return input.refusal.has_value(); })) {
    faults.error(scenario.at, "the scenario expects nothing; add 'expect'");
  }
  scenario.end = timeline.end();
  scenario.keys = vocabulary.mentions();
}

class SuiteReader {
 public:
  SuiteReader(const std::string& filter, const sim::LoadOptions& options)
      : filter_(filter), worlds_(options) {}

  void read_path(const std::string& path) {
    gather_errors([&] {
      for (const std::string& file : find_scenario_files(path)) {
        std::error_code ignored;
        const std::string real = std::filesystem::canonical(file, ignored);
        if (real.empty() || files_read_.insert(real).second) {
          gather_errors([&] { read_file(file); });
        }
      }
    });
  }

  Suite finish() {
    if (suite_.errors.empty() && suite_.scenarios.empty()) {
      suite_.errors.push_back(
          fmt::format("--filter: no scenario's name or file holds '{}'", filter_));
    }
    suite_.paths.insert(suite_.paths.end(), worlds_.paths().begin(), worlds_.paths().end());
    suite_.warnings = worlds_.warnings();
    return std::move(suite_);
  }

 private:
  template <typename Work>
  void gather_errors(const Work& work) {
    try {
      work();
    } catch (const InputError& error) {
      suite_.add_errors(error);
    }
  }

  void read_file(const std::string& path) {
    suite_.paths.push_back(path);
    const content::Node root =
        content::parse_document(path, content::decode_text(sim::read_world_bytes(path)));
    content::Diagnostics faults;
    read_scenarios(root, faults);
    faults.throw_if_errors();
  }

  void read_scenarios(const content::Node& root, content::Diagnostics& faults) {
    if (root.find("map") != nullptr && root.find("scenarios") == nullptr) {
      return faults.error(root.at, "this is a world, with no scenarios; use `throng check`");
    }
    content::Fields fields(root, "a scenario file", faults);
    const Setting setting = read_setting(fields, {});
    const content::Node* scenarios = fields.required("scenarios");
    if (scenarios == nullptr) {
      return;
    }
    // A name is a sentence, so it may be longer than `read_entries` allows.
    if (scenarios->keys.empty()) {
      faults.error(scenarios->at, "scenarios must be a map from names to scenarios, and hold one");
    }
    for (std::size_t index = 0; index < scenarios->keys.size(); ++index) {
      const content::Node& name = scenarios->keys[index];
      if (fmt::format("{}: {}", *name.at.file, name.text).find(filter_) != std::string::npos) {
        read_scenario(name, scenarios->items[index], setting, faults);
      }
    }
  }

  void read_scenario(const content::Node& name, const content::Node& body, const Setting& shared,
                     content::Diagnostics& faults) {
    content::Fields fields(body, "a scenario", faults);
    Scenario scenario{content::read_text(name, "a name", faults), name.at};
    const Setting setting = read_setting(fields, shared);
    const Plot plot{fields.optional("duration"), content::read_list(fields.optional("inputs")),
                    content::read_list(fields.optional("expect"))};
    const content::Node* from = fields.optional("from");
    scenario.replays_inputs = fields.flag("replay_inputs", true);
    if (setting.world == nullptr && from == nullptr) {
      faults.error(name.at, "the scenario has no world; add 'world' to it, or to the file");
      return;
    }
    const std::string_view idle_key = from != nullptr ? "seed" : "replay_inputs";
    if (const content::Node* idle = fields.optional(idle_key)) {
      faults.error(idle->at, fmt::format("'{}' means nothing {} 'from'; remove it", idle_key,
                                         from != nullptr ? "with" : "without"));
    }
    gather_errors([&] { obtain_start(setting.world, from, scenario); });
    if (scenario.world) {
      scenario.seed = scenario.from ? scenario.from->seed
                                    : setting.seed.value_or(scenario.world->loaded.summary.seed);
      read_plot(plot, scenario, faults);
      suite_.scenarios.push_back(std::move(scenario));
    }
  }

  /// Either may be null. It leaves the scenario with no world if one of them is faulty.
  void obtain_start(const content::Node* world, const content::Node* from, Scenario& scenario) {
    scenario.from = from != nullptr ? worlds_.obtain_excerpt(*from) : nullptr;
    const std::shared_ptr<const World> tested =
        world != nullptr ? worlds_.obtain(*world)
                         : std::make_shared<const World>(scenario.from->world);
    if (tested && scenario.from &&
        tested->loaded.summary.tick_rate != scenario.from->world.summary.tick_rate) {
      throw InputError(fmt::format("{}: the log ran at a tick_rate of {}, and the world has {}",
                                   from->at.to_string(), scenario.from->world.summary.tick_rate,
                                   tested->loaded.summary.tick_rate));
    }
    scenario.world = tested;
  }

  const std::string& filter_;
  Worlds worlds_;
  std::set<std::string> files_read_;
  Suite suite_;
};

}  // namespace

void Suite::add_errors(const InputError& error) {
  std::istringstream lines(error.what());
  for (std::string line; std::getline(lines, line);) {
    errors.push_back(line);
  }
}

Suite read_suite(std::span<const std::string> paths, const std::string& filter,
                 const sim::LoadOptions& options) {
  SuiteReader reader(filter, options);
  for (const std::string& path : paths) {
    reader.read_path(path);
  }
  return reader.finish();
}

}  // namespace throng::scenario

/// Finding scenario files and reading them, with all their faults gathered before any is run.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "scenario/scenario.hpp"
#include "sim/load.hpp"

namespace throng::scenario {

struct Suite {
  std::vector<Scenario> scenarios;
  /// One for each line that a user is shown.
  std::vector<std::string> errors;
  /// All that were read, those of worlds too.
  std::vector<std::string> paths;
  std::vector<std::string> warnings;

  void add_errors(const InputError& error);
};

/// A folder stands for the files under it that end in .test.yaml, .test.yml or .test.json. Only
/// scenarios whose "FILE: NAME" holds `filter` are read. To find none is an error.
Suite read_suite(std::span<const std::string> paths, const std::string& filter,
                 const sim::LoadOptions& options);

}  // namespace throng::scenario

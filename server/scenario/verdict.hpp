/// How a scenario went.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "scenario/scenario.hpp"

namespace throng::scenario {

struct Breach {
  content::Location at;
  Tick tick{};
  std::string expected;
  /// It may have several lines.
  std::string seen;
};

struct Verdict {
  const Scenario* scenario = nullptr;
  /// The last tick that was made.
  Tick tick{};
  std::uint64_t hash = 0;
  /// In the order of their ticks.
  std::vector<Breach> breaches;
  /// By the clock.
  double seconds = 0;
  /// The path of its log, if one was written.
  std::string log;

  bool has_passed() const { return breaches.empty(); }
};

/// Lines that say what went wrong and where the log is, each after `indent`.
std::string explain(const Verdict& verdict, const std::string& indent);

}  // namespace throng::scenario

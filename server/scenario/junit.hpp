/// Verdicts as JUnit XML, which CI systems show: a suite for each file, a case for each scenario.
#pragma once

#include <span>
#include <string>

#include "scenario/verdict.hpp"

namespace throng::scenario {

/// `errors`, the faults of the files, are one more case, so that a report never hides them.
std::string to_junit(std::span<const Verdict> verdicts, std::span<const std::string> errors);

}  // namespace throng::scenario

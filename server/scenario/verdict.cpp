#include "scenario/verdict.hpp"

#include <fmt/core.h>

namespace throng::scenario {

std::string explain(const Verdict& verdict, const std::string& indent) {
  std::string text;
  for (const Breach& breach : verdict.breaches) {
    text += fmt::format(
        "{0}{1}: expected {2}\n{0}  at {3}: ", indent, breach.at.to_string(), breach.expected,
        describe_time(breach.tick, verdict.scenario->tick_rate(), verdict.scenario->start()));
    for (const char letter : breach.seen) {
      text += letter;
      text += letter == '\n' ? indent + "    " : "";
    }
    text += '\n';
  }
  if (!verdict.log.empty()) {
    text += fmt::format("{}seed {}; log: {}\n", indent, verdict.scenario->seed, verdict.log);
  }
  return text;
}

}  // namespace throng::scenario

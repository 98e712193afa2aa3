/// Runs a scenario, through the rejoin test.
#pragma once

#include <string>

#include "scenario/scene.hpp"
#include "scenario/verdict.hpp"

namespace throng::scenario {

struct PlayOptions {
  unsigned threads = 1;
  EventWriter write_event;
  /// Where the log goes if the scenario fails. Its folder is made then.
  std::string log;
};

/// It goes on past a failed expectation, but not past a refusal that was not expected, after which
/// the rest would mislead. Throws an InputError if no entity ever had a key that is named.
Verdict play(const Scenario& scenario, const PlayOptions& options);

}  // namespace throng::scenario

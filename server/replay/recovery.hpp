/// Going on from a log, however its writer ended.
#pragma once

#include <optional>

#include "replay/data_folder.hpp"
#include "replay/event_history.hpp"

namespace throng::replay {

struct Resumed {
  sim::Simulation simulation;
  Ledger ledger;
};

/// The state after a log's last tick: its last keyframe, stepped through the ticks that follow.
/// Under other rules there must be no such ticks, or this throws an OtherRulesError. Throws an
/// InputError if they do not give the logged hashes.
Resumed resume(LogReader& log, const sim::SimulationOptions& options);

/// The state at its last keyframe, under any rules.
Resumed resume_at_keyframe(const LogReader& log, const sim::SimulationOptions& options);

/// Fills `history` from a folder whose latest log is `latest`.
void recall_events(const DataFolder& folder, LogReader& latest, EventHistory& history);

struct SecondTry {
  TickInputs inputs;
  /// The file that has the commands, if they were set aside.
  std::string set_aside;
};

/// What to give a tick that was begun and never ended. After one crash it is the same inputs, as
/// most crashes have nothing to do with them. After a second they go to a file in the folder, and
/// each of their senders is to be told so.
SecondTry try_again(TickInputs unfinished, Tick tick, const DataFolder& folder);

}  // namespace throng::replay

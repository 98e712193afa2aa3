#include "replay/recovery.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "core/error.hpp"
#include "replay/verify.hpp"
#include "wire/command_lines.hpp"

namespace throng::replay {

Resumed resume_at_keyframe(const LogReader& log, const sim::SimulationOptions& options) {
  HashedKeyframe keyframe = log.keyframe(log.summary().keyframes.size() - 1);
  const sim::LoadedWorld world = load_logged_world(log, keyframe.state.tick);
  return {{world.content, options, keyframe.state}, std::move(keyframe.ledger)};
}

Resumed resume(LogReader& log, const sim::SimulationOptions& options) {
  if (!log.summary().ends_with_keyframe()) {
    require_same_rules(log);
  }
  Resumed resumed = resume_at_keyframe(log, options);
  log.seek_to_keyframe(log.summary().keyframes.size() - 1);
  while (const std::optional<LoggedTick> logged = log.next()) {
    if (const auto divergence = replay_tick(resumed.simulation, log.path(), *logged)) {
      throw InputError(
          fmt::format("{}: cannot resume, as its replay {}; keep the file for a bug report, and "
                      "start with --resume-from-keyframe, which gives up the ticks after {}",
                      log.path(), describe(*divergence), raw(log.summary().keyframes.back())));
    }
    resumed.ledger.note(logged->inputs, resumed.simulation);
  }
  if (const std::optional<TickInputs> last = log.unfinished(); last && !last->needs_tick()) {
    resumed.ledger.accounts.post({log.summary().last_tick, {}, last->confirmations},
                                 resumed.simulation.tick_rate());
  }
  return resumed;
}

void recall_events(const DataFolder& folder, LogReader& latest, EventHistory& history) {
  const Tick now = latest.summary().last_tick;
  if (history.recall(latest, now)) {
    folder.visit_before(latest, [&](LogReader& log) { return history.recall(log, now); });
  }
}

SecondTry try_again(TickInputs unfinished, Tick tick, const DataFolder& folder) {
  if (++unfinished.crashes != 2) {
    return {std::move(unfinished)};
  }
  const std::string name = fmt::format("set-aside-{}.jsonl", raw(tick));
  File file(std::filesystem::path(folder.path()) / name, File::Access::replace);
  for (sim::Command& command : unfinished.commands) {
    file.append(wire::format_command(std::exchange(command, {}), tick));
  }
  file.sync();
  for (BatchOrigin& batch : unfinished.batches) {
    batch.set_aside = fmt::format("set aside in {}, as its tick crashed the server twice", name);
  }
  return {std::move(unfinished), file.path()};
}

}  // namespace throng::replay

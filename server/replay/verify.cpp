#include "replay/verify.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/hash.hpp"
#include "sim/rules.hpp"

namespace throng::replay {
namespace {

StateImage only_table(const StateImage& tables, const std::string& name) {
  const auto found = std::find_if(tables.begin(), tables.end(),
                                  [&](const TableImage& table) { return table.name == name; });
  return found == tables.end() ? StateImage() : StateImage{*found};
}

/// Compares the simulation with the keyframe of its present tick.
std::optional<Divergence> compare_keyframe(const sim::Simulation& simulation, const LogReader& log,
                                           std::size_t index) {
  const HashedKeyframe logged = log.keyframe(index);
  const sim::Keyframe ours = simulation.capture();
  Divergence divergence{.file = log.path(), .tick = ours.tick, .difference_tick = ours.tick};
  if (logged.state.worlds.size() != ours.worlds.size()) {
    return divergence;
  }
  for (std::size_t world = 0; world < ours.worlds.size(); ++world) {
    divergence.difference =
        first_difference(logged.state.worlds[world].tables, ours.worlds[world].tables);
    if (divergence.difference) {
      divergence.instance = ours.worlds[world].instance;
      divergence.table = divergence.difference->table;
      return divergence;
    }
  }
  if ((divergence.difference = first_difference(logged.state.tables, ours.tables))) {
    divergence.table = divergence.difference->table;
    return divergence;
  }
  return logged.hash == simulation.report().hash ? std::nullopt : std::optional(divergence);
}

/// Goes on to a keyframe, to learn a field. By then the difference may have spread, so the table
/// that parted first is looked at first.
void find_field(sim::Simulation& simulation, LogReader& log, std::size_t keyframe_index,
                Divergence& divergence) {
  const sim::Keyframe logged = log.keyframe(keyframe_index).state;
  while (simulation.report().tick < logged.tick) {
    simulation.step(log.next().value().inputs.commands);
  }
  const sim::Keyframe ours = simulation.capture();
  divergence.difference_tick = logged.tick;
  for (std::size_t world = 0; world < std::min(logged.worlds.size(), ours.worlds.size()); ++world) {
    if (ours.worlds[world].instance == divergence.instance) {
      const StateImage& left = logged.worlds[world].tables;
      const StateImage& right = ours.worlds[world].tables;
      divergence.difference =
          first_difference(only_table(left, divergence.table), only_table(right, divergence.table));
      if (!divergence.difference) {
        divergence.difference = first_difference(left, right);
      }
    }
  }
}

/// The simulation stands at the log's first tick.
void verify_file(sim::Simulation& simulation, LogReader& log, const std::function<void()>& on_tick,
                 Verdict& verdict) {
  const std::vector<Tick>& keyframes = log.summary().keyframes;
  std::size_t next_keyframe = 0;
  log.seek_to_keyframe(0);
  verdict.hash = simulation.report().hash;
  while (true) {
    if (next_keyframe < keyframes.size() && keyframes[next_keyframe] == simulation.report().tick) {
      verdict.divergence = compare_keyframe(simulation, log, next_keyframe++);
      ++verdict.keyframes_compared;
    }
    const std::optional<LoggedTick> logged = log.next();
    if (verdict.divergence || !logged) {
      return;
    }
    verdict.divergence = replay_tick(simulation, log, *logged);
    verdict.hash = simulation.report().hash;
    if (verdict.divergence) {
      if (next_keyframe < keyframes.size()) {
        find_field(simulation, log, next_keyframe, *verdict.divergence);
      }
      return;
    }
    on_tick();
  }
}

}  // namespace

void require_same_rules(const LogReader& log) {
  const Header& header = log.header();
  if (header.rules_version != sim::rules_version) {
    throw OtherRulesError(
        OtherRulesError::Cause::rules_version,
        fmt::format(
            "{}: it was recorded under rules {} and this program has rules {}, so its ticks "
            "cannot be made again; use Throng {}, which wrote it",
            log.path(), header.rules_version, sim::rules_version, header.release));
  }
  if (header.arithmetic_fingerprint != sim::arithmetic_fingerprint()) {
    throw OtherRulesError(
        OtherRulesError::Cause::arithmetic,
        fmt::format("{}: it was recorded where Recast, Detour or the C library round differently "
                    "(arithmetic fingerprint {} there, {} here), so its ticks cannot be made "
                    "again; use a machine with the same architecture and libraries",
                    log.path(), to_hex(header.arithmetic_fingerprint),
                    to_hex(sim::arithmetic_fingerprint())));
  }
}

sim::LoadedWorld load_logged_world(const LogReader& log, Tick tick) {
  sim::Package package = log.package(tick);
  try {
    return sim::load_package(std::move(package));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: its world does not load: {}", log.path(), error.what()));
  }
}

std::string describe(const Divergence& divergence) {
  std::string text = fmt::format("diverged at tick {}", raw(divergence.tick));
  if (!divergence.table.empty()) {
    text += fmt::format(" in table {}", divergence.table);
  }
  if (!divergence.instance.empty()) {
    text += fmt::format(" of instance {}", divergence.instance);
  }
  if (!divergence.difference) {
    return text + "; no keyframe shows which field";
  }
  return text + fmt::format("; at the keyframe of tick {}, the log against this run has {}",
                            raw(divergence.difference_tick), describe(*divergence.difference));
}

std::optional<Divergence> replay_tick(sim::Simulation& simulation, const LogReader& log,
                                      const LoggedTick& logged) {
  const sim::TickReport& report = simulation.step(logged.inputs.commands);
  const auto diverged = [&](const std::string& instance, std::string_view table) {
    return Divergence{log.path(), logged.tick, instance, std::string(table)};
  };
  for (const WorldHashes& theirs : logged.hashes.worlds) {
    const sim::WorldReport* found = report.find(theirs.instance);
    if (found == nullptr || theirs.tables.size() != found->table_hashes.size()) {
      return diverged(theirs.instance, "");
    }
    const sim::WorldReport& ours = *found;
    for (std::size_t table = 0; table < theirs.tables.size(); ++table) {
      if (theirs.tables[table] != ours.table_hashes[table].hash) {
        return diverged(ours.instance, ours.table_hashes[table].table);
      }
    }
  }
  return logged.hashes.hash == report.hash ? std::nullopt : std::optional(diverged("", ""));
}

Verdict verify(std::span<LogReader> logs, const VerifyOptions& options) {
  for (const LogReader& log : logs) {
    require_same_rules(log);
  }
  const LogReader& first = logs.front();
  const Tick first_tick = first.summary().first_tick;
  const sim::LoadedWorld world = load_logged_world(first, first_tick);
  const sim::SimulationOptions start{options.threads, first.header().seed};
  sim::Simulation simulation = first_tick == Tick{0}
                                   ? sim::Simulation(world.content, start)
                                   : sim::Simulation(world.content, start, first.keyframe(0).state);
  const auto on_tick = [&] {
    if (options.on_progress) {
      options.on_progress(simulation.report().tick - first_tick,
                          logs.back().summary().last_tick - first_tick);
    }
  };
  Verdict verdict;
  for (LogReader& log : logs) {
    if (&log != &first && log.package(log.summary().first_tick) != simulation.package()) {
      throw InputError(fmt::format(
          "{}: it begins on other content than the log before it ends on; verify each file alone",
          log.path()));
    }
    verify_file(simulation, log, on_tick, verdict);
    if (verdict.divergence) {
      break;
    }
  }
  return verdict;
}

}  // namespace throng::replay

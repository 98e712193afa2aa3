#include "replay/verify.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/hash.hpp"
#include "sim/content.hpp"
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
    verdict.divergence = replay_tick(simulation, log.path(), *logged);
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

std::string difference_in_rules(const Header& header) {
  if (header.rules_version != sim::rules_version) {
    return fmt::format("it was recorded under rules {} and this program has rules {}",
                       header.rules_version, sim::rules_version);
  }
  if (header.arithmetic_fingerprint != sim::arithmetic_fingerprint()) {
    return fmt::format(
        "it was recorded where Recast, Detour or the C library round differently (arithmetic "
        "fingerprint {} there, {} here)",
        to_hex(header.arithmetic_fingerprint), to_hex(sim::arithmetic_fingerprint()));
  }
  return "";
}

void require_same_rules(const LogReader& log) {
  const Header& header = log.header();
  if (const std::string difference = difference_in_rules(header); !difference.empty()) {
    const bool is_rules = header.rules_version != sim::rules_version;
    throw OtherRulesError(
        is_rules ? OtherRulesError::Cause::rules_version : OtherRulesError::Cause::arithmetic,
        fmt::format("{}: {}, so its ticks cannot be made again; use {}", log.path(), difference,
                    is_rules ? fmt::format("Throng {}, which wrote it", header.release)
                             : "a machine with the same architecture and libraries"));
  }
}

void require_own_content(const LogReader& log, const HashedKeyframe& keyframe,
                         const sim::Content& content) {
  const bool is_after_gap = log.summary().first_tick != log.file().times().front().tick;
  if (is_after_gap && log.header().rules_version == sim::rules_version &&
      keyframe.content_key != content.source_key) {
    throw InputError(fmt::format(
        "{}: the damage before tick {} has swallowed a reload, so the file lacks the content that "
        "its later ticks ran on; `throng replay export --events` still reads them",
        log.path(), raw(log.summary().first_tick)));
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

std::optional<Divergence> replay_tick(sim::Simulation& simulation, const std::string& file,
                                      const LoggedTick& logged) {
  const sim::TickReport& report = simulation.step(logged.inputs.commands);
  const auto diverged = [&](const std::string& instance, std::string_view table) {
    return Divergence{file, logged.tick, instance, std::string(table)};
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

Verdict verify(std::span<const LogReader> logs, const VerifyOptions& options) {
  for (const LogReader& log : logs) {
    require_same_rules(log);
  }
  const Tick first_tick = logs.front().summary().first_tick;
  const auto begin = [&](const LogReader& log) {
    const sim::LoadedWorld world = load_logged_world(log, log.summary().first_tick);
    const sim::SimulationOptions start{
        .threads = options.threads, .seed = log.header().seed, .zone = log.header().zone};
    if (log.summary().first_tick == Tick{0}) {
      return sim::Simulation(world.content, start);
    }
    const HashedKeyframe keyframe = log.keyframe(0);
    require_own_content(log, keyframe, *world.content);
    return sim::Simulation(world.content, start, keyframe.state);
  };
  sim::Simulation simulation = begin(logs.front());
  const auto on_tick = [&] {
    if (options.on_progress) {
      options.on_progress(simulation.report().tick - first_tick,
                          logs.back().summary().last_tick - first_tick);
    }
  };
  Verdict verdict;
  for (LogReader log : logs) {
    if (log.summary().first_tick != simulation.report().tick) {
      simulation = begin(log);
    } else if (log.package(log.summary().first_tick) != simulation.package()) {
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

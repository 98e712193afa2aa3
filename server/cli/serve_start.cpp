#include "cli/serve_start.hpp"

#include "cli/server_log.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"
#include "replay/verify.hpp"
#include "sim/rules.hpp"

namespace throng::cli {
namespace {

Start start_with(std::uint64_t seed, replay::Resumed state, const ServeFlags& flags) {
  replay::EventHistory events(state.ledger.last_event, state.simulation.tick_rate(),
                              flags.event_bytes);
  return {seed, replay::new_timeline(), std::move(state), std::move(events)};
}

/// Absent if the ticks after the last keyframe cannot be made again, and may be given up.
std::optional<replay::Resumed> replay_to_end(replay::LogReader& last,
                                             const sim::SimulationOptions& options,
                                             const ServeFlags& flags) {
  const replay::LogSummary& summary = last.summary();
  try {
    return replay::resume(last, options);
  } catch (const replay::OtherRulesError& error) {
    if (!flags.from_keyframe) {
      throw replay::OtherRulesError(
          error.cause(),
          fmt::format("{}, to resume it and stop cleanly. Or add --resume-from-keyframe to go on "
                      "from tick {}, which gives up the {} ticks after it",
                      error.what(), raw(summary.keyframes.back()),
                      summary.last_tick - summary.keyframes.back()));
    }
  } catch (const InputError&) {
    if (!flags.from_keyframe) {
      throw;
    }
  }
  return std::nullopt;
}

Start start_from_log(const ServeFlags& flags, const sim::SimulationOptions& options,
                     const replay::DataFolder& folder, replay::LogReader& last, std::size_t deaths,
                     spdlog::logger& log) {
  const replay::Header& header = last.header();
  if (flags.seed.value_or(header.seed) != header.seed) {
    throw InputError(
        fmt::format("{}: it holds a world with the seed {}; leave --seed out to resume it, or name "
                    "a new folder",
                    flags.data, header.seed));
  }
  // One start that died may just have been killed.
  const bool is_looping = deaths >= 2 && !last.summary().ends_with_keyframe();
  if (is_looping && !flags.from_keyframe) {
    log.error(
        "the last {} starts died on their way; if this one does too, give it more memory, or add "
        "--resume-from-keyframe to give up the ticks after {}",
        deaths, raw(last.summary().keyframes.back()));
  }
  if (std::optional<replay::Resumed> whole =
          is_looping && flags.from_keyframe ? std::nullopt : replay_to_end(last, options, flags)) {
    Start start = start_with(header.seed, std::move(*whole), flags);
    replay::recall_events(folder, last, start.events);
    start.state.ledger.end_timeline(header.timeline);
    if (std::optional<replay::TickInputs> inputs = last.unfinished();
        inputs && inputs->needs_tick()) {
      start.unfinished = std::move(inputs);
    }
    return start;
  }
  Start start = start_with(header.seed, replay::resume_at_keyframe(last, options), flags);
  start.state.ledger.timelines.clear();
  log.warn("giving up the ticks after {}, up to {}; clients will be told to resynchronise",
           raw(last.summary().keyframes.back()), raw(last.summary().last_tick));
  return start;
}

void step_alone(Start& start, const replay::TickInputs& inputs, replay::Recorder& recorder,
                spdlog::logger& log) {
  const sim::TickReport& report = recorder.step(start.state.simulation, inputs);
  report.for_eventful([&](const sim::WorldReport& world) {
    start.events.add(report.tick, world.instance, world.events);
  });
  log_tick(inputs, report, log);
}

}  // namespace

std::vector<sim::Command> reload_to(const sim::LoadedWorld& world,
                                    const sim::Simulation& simulation) {
  if (*world.package == simulation.package()) {
    return {};
  }
  std::vector<sim::Command> commands{{sim::Reload{}}};
  sim::prepare_reloads(commands, simulation.content(), [&](const std::string&) { return world; });
  const sim::PreparedReload& prepared = *std::get<sim::Reload>(commands[0].action).prepared;
  if (const std::string refusal =
          prepared.to ? simulation.objection_to(prepared.to) : prepared.refusal;
      !refusal.empty()) {
    throw InputError(refusal);
  }
  return commands;
}

sim::WorldReader reader_for_clients(const ServeFlags& flags, WorldSource& source) {
  return [&](const std::string& path) {
    if (!path.empty()) {
      throw InputError("path: a server reads only its own world file; leave it out, or give files");
    }
    if (flags.world.empty()) {
      throw InputError("the server was started with no world file to read again; give files");
    }
    return source.load();
  };
}

Start prepare_start(const ServeFlags& flags, const sim::PhaseObserver& observer,
                    WorldSource& source, const replay::DataFolder* folder, spdlog::logger& log) {
  const sim::SimulationOptions options{flags.threads, flags.seed, observer};
  std::optional<replay::LogReader> last = folder != nullptr ? folder->open_latest() : std::nullopt;
  if (!last) {
    const sim::LoadedWorld world = source.load();
    return start_with(flags.seed.value_or(world.summary.seed), {{world.content, options}}, flags);
  }
  Start start = start_from_log(flags, options, *folder, *last, folder->begin_start(), log);
  const sim::Simulation& simulation = start.state.simulation;
  if (!flags.world.empty()) {
    start.world = source.load();
    reload_to(*start.world, simulation);
  }
  if (last->summary().torn_bytes > 0) {
    replay::trim_torn_tail(*last);
    log.warn("trimmed a torn tail of {} bytes from {}", last->summary().torn_bytes, last->path());
  }
  if (last->header().rules_version != sim::rules_version) {
    log.warn("the world goes from rules {} to rules {}", last->header().rules_version,
             sim::rules_version);
  }
  log.info("resumed {} at tick {}, hash {}", flags.data, raw(simulation.report().tick),
           to_hex(simulation.report().hash));
  return start;
}

void catch_up(Start& start, const replay::DataFolder& folder, replay::Recorder& recorder,
              const ServeFlags& flags, spdlog::logger& log) {
  const sim::Simulation& simulation = start.state.simulation;
  if (start.unfinished) {
    const Tick tick = simulation.report().tick + 1;
    const bool had_reload =
        std::any_of(start.unfinished->commands.begin(), start.unfinished->commands.end(),
                    [](const sim::Command& command) {
                      return std::holds_alternative<sim::Reload>(command.action);
                    });
    const replay::SecondTry next =
        replay::try_again(*std::exchange(start.unfinished, {}), tick, folder);
    if (next.set_aside.empty()) {
      log.warn("tick {} never ended, and is made again with its {} commands", raw(tick),
               next.inputs.commands.size());
    } else {
      log.error(
          "tick {} has crashed twice: its {} commands are set aside in {}, and it is made without "
          "them",
          raw(tick), next.inputs.commands.size(), next.set_aside);
    }
    step_alone(start, next.inputs, recorder, log);
    if (had_reload && !next.set_aside.empty() && start.world) {
      log.warn("{} is not read, as a reload was among those; `throng ctl reload` tries it again",
               flags.world);
      start.world.reset();
    }
  }
  if (std::vector<sim::Command> reload =
          start.world ? reload_to(*std::exchange(start.world, {}), simulation)
                      : std::vector<sim::Command>();
      !reload.empty()) {
    log.info("{} differs from the world that {} holds, and is applied as a reload", flags.world,
             flags.data);
    step_alone(start, {std::move(reload), {{"serve", 0, 1}}}, recorder, log);
  }
}

}  // namespace throng::cli

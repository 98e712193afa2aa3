/// `throng serve`: a world in real time, for clients on a socket.

#include <fmt/core.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <chrono>
#include <memory>
#include <utility>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/stop_signals.hpp"
#include "cli/world_source.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"
#include "net/live_loop.hpp"
#include "replay/data_folder.hpp"
#include "replay/verify.hpp"
#include "sim/rules.hpp"

namespace throng::cli {
namespace {

struct ServeFlags {
  std::string world;
  net::Address listen;
  std::string data;
  bool watch = false;
  unsigned threads = 0;
  std::optional<std::uint64_t> seed;
  std::uint64_t keyframe_every = 0;
  std::uint64_t max_clients = net::Limits().clients;
};

/// A simulation that is ready to tick, and what its log must say of it.
struct Start {
  std::uint64_t seed;
  sim::Simulation simulation;
  /// For its first tick.
  std::vector<sim::Command> commands;
};

Start start_afresh(const ServeFlags& flags, WorldSource& source) {
  const sim::LoadedWorld world = source.load();
  const std::uint64_t seed = flags.seed.value_or(world.summary.seed);
  return {seed, sim::Simulation(world.content, {flags.threads, seed})};
}

/// A reload, unless the world's files are as the simulation has them.
std::vector<sim::Command> catch_up_with(WorldSource& source, const sim::Simulation& simulation) {
  sim::LoadedWorld world = source.load();
  if (*world.package == simulation.package()) {
    return {};
  }
  std::vector<sim::Command> commands{{sim::Reload{}}};
  sim::prepare_reloads(commands, simulation.content(), [&](const std::string&) { return world; });
  if (const auto& prepared = *std::get<sim::Reload>(commands[0].action).prepared; !prepared.to) {
    throw InputError(prepared.refusal);
  }
  return commands;
}

/// Changes the folder only once it is certain that the world can go on.
Start start_from_log(const ServeFlags& flags, WorldSource& source, replay::LogReader& last,
                     spdlog::logger& log) {
  const std::uint64_t seed = last.header().seed;
  if (flags.seed.value_or(seed) != seed) {
    throw InputError(
        fmt::format("{}: it holds a world with the seed {}; leave --seed out to resume it, or name "
                    "a new folder",
                    flags.data, seed));
  }
  sim::Simulation simulation = replay::resume(last, flags.threads);
  std::vector<sim::Command> commands;
  if (!flags.world.empty()) {
    commands = catch_up_with(source, simulation);
  }
  const replay::LogSummary& summary = last.summary();
  if (summary.torn_bytes > 0) {
    replay::trim_torn_tail(last);
    log.warn("trimmed a torn tail of {} bytes from {}", summary.torn_bytes, last.path());
  }
  if (summary.unfinished_commands > 0) {
    log.warn("tick {} never ended: its {} commands stay in {}, and are not applied",
             raw(summary.last_tick + 1), summary.unfinished_commands, last.path());
  }
  if (last.header().rules_version != sim::rules_version) {
    log.warn("the world goes from rules {} to rules {}", last.header().rules_version,
             sim::rules_version);
  }
  log.info("resumed {} at tick {}, hash {}", flags.data, raw(simulation.report().tick),
           to_hex(simulation.report().hash));
  if (!commands.empty()) {
    log.info("{} differs from the world that {} holds, and is applied as a reload", flags.world,
             flags.data);
  }
  return {seed, std::move(simulation), std::move(commands)};
}

/// A client cannot name a file: the faults in it would tell what it holds.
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

void log_reloads(const replay::TickInputs& inputs, const sim::TickReport& report,
                 spdlog::logger& log) {
  for (std::size_t index = 0; index < inputs.commands.size(); ++index) {
    const auto* reload = std::get_if<sim::Reload>(&inputs.commands[index].action);
    const std::string& refusal = report.results[index].refusal;
    if (reload != nullptr && refusal.empty()) {
      log.info("reloaded the world at tick {}", raw(report.tick));
    } else if (reload != nullptr) {
      log.warn("refused a reload at tick {}, and the world runs on:\n{}", raw(report.tick),
               refusal);
    }
    // Those of files on the disk were shown as the files were read.
    if (reload != nullptr && reload->prepared && !reload->files.empty()) {
      for (const std::string& warning : reload->prepared->warnings) {
        note(warning);
      }
    }
  }
}

/// Logs a few notices a minute, so that a client in a loop cannot fill the disk with refusals.
net::Notify ration_notices(spdlog::logger& log) {
  using Clock = std::chrono::steady_clock;
  constexpr int per_minute = 20;
  return [&log, since = Clock::now(), count = 0](const std::string& notice) mutable {
    if (Clock::now() - since > std::chrono::minutes(1)) {
      since = Clock::now();
      count = 0;
    }
    if (++count <= per_minute) {
      log.warn("{}{}", notice, count == per_minute ? " (no more of these this minute)" : "");
    }
  };
}

void announce(const net::Server& server, const sim::Simulation& simulation, spdlog::logger& log) {
  const std::string address = to_string(server.address());
  const sim::View& view = *simulation.report().worlds.front().view;
  if (!server.is_loopback()) {
    log.warn(
        "{} is open to other machines, with no authentication and no encryption: anyone who can "
        "reach it can see and command the world",
        address);
  }
  log.info("serving {} NPCs and {} actors at {} Hz; see them with `throng watch{}`", view.npcs,
           view.actors, simulation.tick_rate(),
           server.address() == net::Address() ? "" : " --connect " + address);
  print(fmt::format("listening on {}\n", address));
}

ExitCode serve(const ServeFlags& flags) {
  if (flags.watch && flags.world.empty()) {
    throw InputError("--watch needs a world file; name one, or write one with `throng init`");
  }
  exit_on_stop_signal();
  spdlog::logger log("serve", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  log.set_pattern("%Y-%m-%d %H:%M:%S.%e %l: %v");
  WorldSource source(flags.world, flags.threads);
  net::Server server(flags.listen, {.clients = flags.max_clients});
  std::optional<replay::DataFolder> folder;
  if (!flags.data.empty()) {
    folder.emplace(flags.data);
  }
  std::optional<replay::LogReader> last = folder ? folder->open_latest() : std::nullopt;
  Start start = last ? start_from_log(flags, source, *last, log) : start_afresh(flags, source);
  last.reset();
  sim::Simulation& simulation = start.simulation;
  const std::uint32_t tick_rate = simulation.tick_rate();

  const std::atomic<bool>& stop = defer_stop_signals();
  std::optional<replay::Recorder> recorder;
  if (folder) {
    recorder.emplace(folder->begin_log(replay::make_header(simulation, tick_rate, start.seed),
                                       simulation, flags.keyframe_every));
    log.info("logging to {}", recorder->file().path());
  } else {
    log.info("keeping no log; --data DIR keeps one, to replay and to resume from");
  }
  if (!start.commands.empty()) {
    const replay::TickInputs inputs{std::move(start.commands), {{"serve", 0, 1}}};
    log_reloads(inputs, recorder->step(simulation, inputs), log);
  }
  server.start(net::make_greeting(tick_rate, simulation.report()), ration_notices(log),
               reader_for_clients(flags, source));
  announce(server, simulation, log);
  const std::jthread watcher =
      flags.watch ? source.watch([&] { server.submit("--watch", {{sim::Reload{}}}); })
                  : std::jthread();

  net::run_live(simulation, tick_rate, server, recorder ? &*recorder : nullptr, stop,
                [&](const auto& inputs, const auto& report) { log_reloads(inputs, report, log); });

  if (recorder) {
    recorder->close(simulation);
  }
  server.stop();
  log.info("stopped at tick {}, hash {}", raw(simulation.report().tick),
           to_hex(simulation.report().hash));
  return ExitCode::done;
}

}  // namespace

Command serve_command() {
  const auto flags = std::make_shared<ServeFlags>();
  Command command{
      .name = "serve",
      .summary = "Run a world in real time, for clients on a socket",
      .example = "throng serve world.yaml --listen 127.0.0.1:7420 --data logs",
      .options = {path_option("WORLD", "",
                              "The world file (default: what --data holds, or the demo)",
                              flags->world),
                  {"--listen", "HOST:PORT",
                   fmt::format("Port 0 takes a free one (default: {})", to_string(flags->listen)),
                   [flags](const std::string& text) { flags->listen = net::parse_address(text); }},
                  path_option("--data", "DIR",
                              "Keep the log in this folder, and resume what it holds", flags->data),
                  switch_option("--watch", "Reload the world whenever its files change",
                                flags->watch),
                  threads_option(flags->threads),
                  seed_option("Replace the world file's seed", flags->seed),
                  keyframe_option(flags->keyframe_every),
                  count_option("--max-clients",
                               fmt::format("Connections at once (default: {})", flags->max_clients),
                               flags->max_clients)},
      .run = [flags] { return serve(*flags); }};
  for (Option& option : command.options) {
    option = with_variable(option);
  }
  return command;
}

}  // namespace throng::cli

/// `throng replay serve`: a log, played over the live protocol.

#include <spdlog/logger.h>

#include "cli/commands.hpp"
#include "cli/listening.hpp"
#include "cli/opened_log.hpp"
#include "cli/output.hpp"
#include "cli/server_log.hpp"
#include "cli/stop_signals.hpp"
#include "net/replay_loop.hpp"

namespace throng::cli {
namespace {

struct ReplayServeFlags {
  LogFlags log{.at = "start"};
  ServeFlags serve{.loop = {.clock = v1::CLOCK_MODE_PAUSED}};
};

ExitCode serve_log(ReplayServeFlags& flags) {
  const std::shared_ptr<spdlog::logger> logger = open_server_log(flags.serve.logs_json);
  exit_on_stop_signal();
  OpenedLog log(flags.log, replay::usual_playback_bytes);
  const Tick tick = log.at();
  flags.serve.server.log = flags.log.log;
  const std::unique_ptr<net::Server> server = open_server(flags.serve, *logger);
  log.playback.options().simulation.observer = server->metrics().phase_observer();
  log.playback.seek(tick);
  const std::atomic<bool>& stop = defer_stop_signals();
  net::ReplayLoop loop(log.archive, log.playback, *server, flags.serve.loop.clock);
  logger->info("playing ticks {} to {} of {}, from tick {}{}", raw(log.archive.first_tick()),
               raw(log.archive.last_tick()), flags.log.log, raw(tick),
               flags.serve.loop.clock == v1::CLOCK_MODE_FREE ? "" : ", with the clock standing");
  announce_ports(flags.serve, *server, *logger, flags.log.json);
  loop.run(stop);
  server->stop();
  return ExitCode::done;
}

}  // namespace

Command replay_serve_command() {
  const auto flags = std::make_shared<ReplayServeFlags>();
  Option at = flags->log.at_option();
  at.help = "Where it begins: a tick or a time of day (default: start)";
  std::vector<Option> options{flags->log.log_option(), at, threads_option(flags->log.threads),
                              json_option(flags->log.json)};
  for (Option& option : listening_options(flags->serve)) {
    options.push_back(std::move(option));
  }
  return {
      .name = "serve",
      .summary = "Play a log over the live protocol and in the viewer, with seek, step and speed",
      .example = "throng replay serve logs --tick 21:14 --listen 127.0.0.1:7430",
      .options = std::move(options),
      .run = [flags] { return serve_log(*flags); }};
}

}  // namespace throng::cli

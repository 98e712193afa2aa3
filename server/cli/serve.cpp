/// `throng serve`: a world in real time, for clients on a socket.

#include "cli/commands.hpp"
#include "cli/connecting.hpp"
#include "cli/listening.hpp"
#include "cli/output.hpp"
#include "cli/serve_start.hpp"
#include "cli/server_log.hpp"
#include "cli/stop_signals.hpp"
#include "cli/worker.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"

namespace throng::cli {
namespace {

void announce(const ServeFlags& flags, const net::Server& server, const sim::Simulation& simulation,
              spdlog::logger& log) {
  const std::string address = to_string(server.address());
  const sim::View& view = *simulation.report().worlds.front().view;
  const bool has_tls = !flags.server.ports.key.empty();
  log.info("serving {} NPCs and {} actors at {} Hz{}; see them with `throng watch{}{}`", view.npcs,
           view.actors, simulation.tick_rate(),
           flags.loop.clock == v1::CLOCK_MODE_FREE ? "" : ", with the clock standing",
           server.address() == net::Address() ? "" : " --connect " + address,
           has_tls ? " --tls" : "");
  announce_ports(flags, server, log);
}

/// Until a signal stops it.
void run_world(const ServeFlags& flags, net::Server& server, spdlog::logger& log) {
  WorldSource source(flags.world, flags.threads);
  std::optional<replay::DataFolder> folder;
  if (!flags.data.empty()) {
    folder.emplace(flags.data);
  }
  Start start = [&] {
    try {
      return prepare_start(flags, server.metrics().phase_observer(), source,
                           folder ? &*folder : nullptr, log);
    } catch (const std::runtime_error&) {  // A start that is refused has not died.
      if (folder) {
        folder->end_start();
      }
      throw;
    }
  }();
  sim::Simulation& simulation = start.state.simulation;

  const std::atomic<bool>& stop = defer_stop_signals();
  replay::Header header = replay::make_header(simulation, simulation.tick_rate(), start.seed);
  header.timeline = start.timeline;
  replay::Recorder recorder = folder ? replay::Recorder(*folder, header, simulation,
                                                        std::move(start.state.ledger), flags.log)
                                     : replay::Recorder();
  if (folder) {
    folder->end_start();
    log.info("logging to {}", recorder.path());
    catch_up(start, *folder, recorder, flags, log);
  } else {
    log.info("keeping no log; --data DIR keeps one, to replay and to resume from");
  }

  net::LoopOptions options = flags.loop;
  options.read = reader_for_clients(flags, source);
  options.after_tick = [&](const auto& inputs, const auto& report) {
    log_tick(inputs, report, log);
  };
  net::LiveLoop loop(simulation, recorder, server, start.timeline, std::move(start.events),
                     options);
  announce(flags, server, simulation, log);
  const std::jthread watcher = flags.watch ? source.watch([&] {
    server.exchange().deliver(net::own_batch("--watch", {{sim::Reload{}}}));
  })
                                           : std::jthread();
  loop.run(stop);

  recorder.close(simulation, loop.take_confirmations());
  server.stop();
  log.info("stopped at tick {}, hash {}", raw(simulation.report().tick),
           to_hex(simulation.report().hash));
}

ExitCode serve(ServeFlags& flags) {
  const std::shared_ptr<spdlog::logger> log = open_server_log(flags.logs_json);
  if (flags.watch && flags.world.empty()) {
    throw InputError("--watch needs a world file; name one, or write one with `throng init`");
  }
  if (flags.log.syncs && flags.data.empty()) {
    throw InputError("--sync needs a log; name a folder with --data");
  }
  exit_on_stop_signal();
  if (!flags.worker.cluster.nats.urls.empty()) {
    work_in_cluster(flags, *log);
    return ExitCode::done;
  }
  if (!flags.worker.cluster.zone.empty()) {
    throw InputError("--zone needs --cluster; without one, a server runs the whole world");
  }
  flags.server.log = flags.data;
  const std::unique_ptr<net::Server> server = open_server(flags, *log);
  try {
    run_world(flags, *server, *log);
  } catch (const EnvironmentError& error) {
    server->fail(error.what());
    throw;
  } catch (const std::bad_alloc&) {
    server->fail("it is out of memory");
    throw;
  }
  return ExitCode::done;
}

}  // namespace

Command serve_command() {
  const auto flags = std::make_shared<ServeFlags>();
  return {.name = "serve",
          .summary = "Run a world in real time, for clients on a socket",
          .example = "throng serve world.yaml --listen 127.0.0.1:7420 --data logs",
          .options = serve_options(*flags),
          .run = [flags] { return serve(*flags); }};
}

}  // namespace throng::cli

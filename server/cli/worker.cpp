#include "cli/worker.hpp"

#include <unistd.h>

#include "cli/listening.hpp"
#include "cli/serve_start.hpp"
#include "cli/server_log.hpp"
#include "cli/stop_signals.hpp"
#include "cluster/standby.hpp"
#include "cluster/term.hpp"
#include "core/hash.hpp"

namespace throng::cli {
namespace {

constexpr std::chrono::seconds complaint_period{10};
/// Longer than NATS takes to choose a new leader, and shorter than Kubernetes waits.
constexpr std::chrono::seconds drain_patience{20};

void check_worker_flags(const ServeFlags& flags) {
  for (const auto& [is_given, cause] :
       {std::pair{!flags.data.empty(), "--data: a cluster keeps its logs in NATS"},
        {flags.from_keyframe, "--resume-from-keyframe: other zones have heard of those ticks"},
        {flags.watch, "--watch: a standby would miss the change; use `throng ctl reload`"}}) {
    if (is_given) {
      throw InputError(fmt::format("{}; leave it out, or leave out --cluster", cause));
    }
  }
}

/// One that listens on all its addresses goes by the name of its machine.
net::Address advertised(net::Address own, const std::optional<net::Address>& host) {
  if (std::array<char, 256> name{}; own.host == "0.0.0.0" || own.host == "::") {
    ::gethostname(name.data(), name.size() - 1);
    own.host = host ? host->host : name.data();
  }
  return own;
}

class Worker {
 public:
  Worker(ServeFlags flags, spdlog::logger& log)
      : flags_(std::move(flags)),
        log_(log),
        source_(flags_.world, flags_.threads),
        clients_source_(flags_.world, flags_.threads) {
    flags_.server.cluster = &board_;
    // Clients are sent to it by this name.
    const auto& ports = flags_.server.ports;
    flags_.server.guard.hosts.push_back(advertised_http(ports.http.value_or(ports.listen)).host);
    server_ = open_server(flags_, log_);
    // It comes back on the same ports after a loss.
    flags_.server.ports.listen.port = server_->address().port;
    flags_.server.ports.http = server_->http_address();
  }

  void run() {
    if (!flags_.world.empty()) {
      world_ = source_.load();
    }
    const WorkerFlags& worker = flags_.worker;
    const auto nats = cluster::persist(
        [&] { return std::make_unique<cluster::Nats>(worker.cluster.nats_options()); }, patience_);
    const cluster::Site site(*nats, worker.cluster.name, worker.replicas);
    cluster::persist([&] { site.require_room(); }, patience_);
    join(site);
    board_.is_reachable = 1;
    stop_ = &defer_stop_signals();
    cluster::Leases leases(site, charter_, self(),
                           std::chrono::milliseconds(std::lround(worker.lease_s * 1000)), board_,
                           warn_);
    log_.info("joined the cluster '{}', which has {} zones", site.name(), charter_.zones_size());
    announce_ports(flags_, *server_, log_);
    while (!serve(site, leases)) {
      leases.release();
      server_->send_elsewhere();
      server_.reset();
      server_ = open_server(flags_, log_);
    }
    server_->stop();
  }

 private:
  bool is_stopping() const { return stop_ != nullptr && *stop_; }

  net::Address advertised_http(const net::Address& own) const {
    return flags_.worker.http.value_or(advertised(own, flags_.worker.address));
  }

  v1::Worker self() const {
    const WorkerFlags& flags = flags_.worker;
    v1::Worker self;
    self.set_address(to_string(flags.address.value_or(advertised(server_->address(), {}))));
    self.set_http(to_string(advertised_http(server_->http_address())));
    return self;
  }

  void wait_for_nats(const cluster::Unreachable& failure) {
    const cluster::Clock::time_point now = cluster::Clock::now();
    board_.note_life();
    if (now - complained_at_ > complaint_period) {
      complained_at_ = now;
      log_.warn("waiting for NATS: {}", failure.what());
    }
    stopping_since_ = is_stopping() ? std::min(stopping_since_, now) : stopping_since_;
    if (is_stopping() && now - stopping_since_ > drain_patience) {
      throw EnvironmentError(
          fmt::format("cannot drain, so the zone is left as after a crash: {}", failure.what()));
    }
    std::this_thread::sleep_for(cluster::retry_pause);
  }

  const sim::LoadedWorld& world_or_demo() {
    return world_ ? *world_ : world_.emplace(source_.load());
  }

  void join(const cluster::Site& site) {
    std::optional<v1::ClusterCharter> charter =
        cluster::persist([&] { return site.charter(); }, patience_);
    if (!charter) {
      const sim::Content& content = *world_or_demo().content;
      const v1::ClusterCharter own =
          cluster::charter_of(content, flags_.seed.value_or(content.seed));
      charter = cluster::persist([&] { return site.found(own); }, patience_);
    }
    charter_ = std::move(*charter);
    const sim::Zoning zoning = cluster::zoning_of(charter_);
    if (world_ && world_->content->zoning.zones != zoning.zones) {
      throw InputError(fmt::format(
          "{}: its zones are not those that the cluster '{}' began with; put them back, or begin "
          "another with --cluster-name",
          flags_.world, site.name()));
    }
    if (flags_.seed.value_or(charter_.seed()) != charter_.seed()) {
      throw InputError(fmt::format("the cluster '{}' has the seed {}; leave --seed out",
                                   site.name(), charter_.seed()));
    }
    const std::string& only = flags_.worker.cluster.zone;
    for (const sim::Zone& zone :
         only.empty() ? zoning.zones : std::vector{zoning[zoning.require(only)]}) {
      zones_.push_back(zone.name);
    }
  }

  sim::SimulationOptions simulation_options() const {
    return {flags_.threads, charter_.seed(), server_->metrics().phase_observer()};
  }

  cluster::Legacy found(const std::string& zone) {
    const std::shared_ptr<const sim::Content>& content = world_or_demo().content;
    // From other content it could give its NPCs ids that another zone has given too.
    if (content->source_key != charter_.content_key()) {
      throw cluster::Unfit(
          "it has yet to begin, and only a worker with the world file that the cluster began with "
          "can begin it");
    }
    sim::SimulationOptions options = simulation_options();
    options.zone = zone;
    return {.state = {{content, options}},
            .events = {0, content->tick_rate, flags_.event_bytes},
            .header = {.seed = charter_.seed()},
            .files_key = content->source_key};
  }

  /// Returns false if it has lost a zone, and true once it may stop.
  bool serve(const cluster::Site& site, cluster::Leases& leases) {
    const auto on_divergence = [this](const std::string& cause) {
      ++board_.divergences;
      log_.error("{}", cause);
    };
    cluster::Standby standby(site, leases,
                             {zones_,
                              flags_.worker.follows,
                              {simulation_options(), flags_.event_bytes, on_divergence, warn_}});
    const cluster::Patience while_held = [&](const cluster::Unreachable& failure) {
      leases.require_held();
      wait_for_nats(failure);
    };
    server_->stand_by();
    log_.info("standing by");
    while (!is_stopping()) {
      const std::unique_ptr<cluster::Replica> replica = standby.watch();
      if (!replica) {
        continue;
      }
      const std::string zone = replica->log().zone();
      try {
        cluster::Term term({site, leases, board_, flags_.log, while_held, warn_}, *replica,
                           [&] { return found(zone); });
        lead(term, leases);
      } catch (const cluster::Unfit& unfit) {
        log_.error("cannot take the zone '{}': {}", zone, unfit.what());
        leases.release();
        standby.shun(zone);
      } catch (const cluster::ZoneLost& loss) {
        log_.warn("lost the zone '{}': {}", zone, loss.what());
        ++board_.losses;
        return false;
      }
    }
    return true;
  }

  /// Only a change of the file counts, so that a failover does not undo an admin's reload.
  void apply_world_file(cluster::Term& term, net::LiveLoop& loop) {
    if (flags_.world.empty() || !world_ || world_->content->source_key == term.files_key()) {
      return;
    }
    try {
      // A worker that started later may have brought the zone to the file as it is now.
      is_world_stale_ |= source_.has_changed();
      if (is_world_stale_) {
        *world_ = source_.load();
        is_world_stale_ = false;
        if (world_->content->source_key == term.files_key()) {
          return;
        }
      }
      std::vector<sim::Command> reload = reload_to(*world_, term.simulation());
      term.journal().set_files_key(world_->content->source_key);
      if (!reload.empty()) {
        log_.info("{} differs from the world that the zone has, and is applied as a reload",
                  flags_.world);
        own_batches_.push_back(net::own_batch("serve", std::move(reload)));
        loop.tick();
      }
    } catch (const InputError& error) {
      log_.error("{} is not applied, and the zone runs on: {}", flags_.world, error.what());
    }
  }

  void lead(cluster::Term& term, const cluster::Leases& leases) {
    sim::Simulation& simulation = term.simulation();
    net::LoopOptions options = flags_.loop;
    options.read = reader_for_clients(flags_, clients_source_);
    options.own_batches = [&] {
      return own_batches_.empty() ? term.take_inputs() : std::exchange(own_batches_, {});
    };
    options.after_tick = [&](const auto& inputs, const auto& report) {
      term.note_tick();
      log_tick(inputs, report, log_);
    };
    net::LiveLoop loop(simulation, term.journal(), *server_, term.timeline(), term.take_events(),
                       options);
    log_.info("leading the zone '{}' from tick {}, with {} NPCs", simulation.zone(),
              raw(simulation.report().tick), simulation.report().worlds.front().view->npcs);
    apply_world_file(term, loop);
    loop.run_until([&] {
      leases.require_held();
      board_.note_life();
      return is_stopping();
    });
    term.drain();
    log_.info("drained the zone '{}' at tick {}, hash {}", simulation.zone(),
              raw(simulation.report().tick), to_hex(simulation.report().hash));
  }

  ServeFlags flags_;
  spdlog::logger& log_;
  /// The first is for `world_` alone, so that it can tell when that is out of date.
  WorldSource source_;
  WorldSource clients_source_;
  std::optional<sim::LoadedWorld> world_;
  bool is_world_stale_ = false;
  net::ClusterBoard board_;
  std::unique_ptr<net::Server> server_;
  v1::ClusterCharter charter_;
  /// Those that it may take.
  std::vector<std::string> zones_;
  std::vector<net::Submission> own_batches_;

  const std::atomic<bool>* stop_ = nullptr;
  cluster::Clock::time_point stopping_since_ = cluster::Clock::time_point::max();
  cluster::Clock::time_point complained_at_;
  cluster::Patience patience_ = [this](const auto& failure) { wait_for_nats(failure); };
  cluster::Warn warn_ = [this](const std::string& line) { log_.warn("{}", line); };
};

}  // namespace

void work_in_cluster(ServeFlags flags, spdlog::logger& log) {
  check_worker_flags(flags);
  Worker(std::move(flags), log).run();
}

}  // namespace throng::cli

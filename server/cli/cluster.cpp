/// `throng cluster`: who has which zone, and a copy of a zone's log.

#include <fmt/format.h>
#include <thread>

#include "cli/cluster_logs.hpp"
#include "cli/commands.hpp"
#include "cli/json_object.hpp"
#include "cli/output.hpp"
#include "cluster/roll.hpp"
#include "cluster/zone_log.hpp"
#include "core/hash.hpp"

namespace throng::cli {
namespace {

struct ClusterCommandFlags {
  ClusterFlags cluster;
  std::string output;
  bool json = false;
};

/// It watches for as long as it takes each lease to be renewed or to lapse.
cluster::Roll call_roll(const ClusterVisit& visit) {
  const cluster::Stream bucket = visit.site.bucket();
  cluster::Roll roll;
  std::uint64_t read = 0;
  for (std::optional<std::uint64_t> old;; std::this_thread::sleep_for(cluster::retry_pause)) {
    while (const auto message =
               cluster::persist([&] { return bucket.next(read + 1); }, visit.patience)) {
      read = message->sequence;
      roll.note(*message, cluster::Clock::now());
    }
    roll.judge(cluster::Clock::now());
    old = old.value_or(read);
    if (roll.are_all_renewed_after(*old)) {
      return roll;
    }
  }
}

ExitCode show_status(const ClusterCommandFlags& flags) {
  const ClusterVisit visit(flags.cluster);
  const cluster::Roll roll = call_roll(visit);
  std::string text;
  std::vector<JsonObject> zones;
  bool is_whole = true;
  for (const v1::Zone& zone : visit.charter.zones()) {
    const cluster::ZoneLog log(visit.site, zone.name());
    const std::uint64_t bytes = cluster::persist([&] { return log.bytes(); }, visit.patience);
    JsonObject& json = zones.emplace_back().text("name", zone.name()).count("bytes", bytes);
    const v1::Lease* lease = roll.lease_of(zone.name());
    is_whole &= cluster::is_running(lease);
    if (lease == nullptr) {
      text += fmt::format("zone {}: no worker\n", zone.name());
      continue;
    }
    json.text("worker", lease->worker().address())
        .text("http", lease->worker().http())
        .count("tick", lease->tick())
        .count("rules_version", lease->rules_version())
        .text("content", to_hex(lease->content_key()));
    if (!cluster::is_running(lease)) {
      text +=
          fmt::format("zone {}: {} has yet to start it\n", zone.name(), lease->worker().address());
      continue;
    }
    text += fmt::format("zone {}: {}, tick {}, rules {}, content {}, {:.1f} MB kept\n", zone.name(),
                        lease->worker().address(), lease->tick(), lease->rules_version(),
                        to_hex(lease->content_key()), static_cast<double>(bytes) / 1e6);
  }
  std::vector<JsonObject> standbys;
  for (const v1::Lease* lease : roll.standbys()) {
    JsonObject follows;
    std::vector<std::string> words;
    for (const auto& [zone, tick] : std::map(lease->follows().begin(), lease->follows().end())) {
      follows.count(zone, tick);
      words.push_back(fmt::format("{} to tick {}", zone, tick));
    }
    standbys.emplace_back()
        .text("worker", lease->worker().address())
        .text("http", lease->worker().http())
        .object("follows", follows);
    text += fmt::format("standby {}: has checked {}\n", lease->worker().address(),
                        words.empty() ? "nothing" : fmt::format("{}", fmt::join(words, ", ")));
  }
  print(flags.json ? JsonObject()
                         .flag("ok", is_whole)
                         .objects("zones", zones)
                         .objects("standbys", standbys)
                         .line()
                   : text);
  return is_whole ? ExitCode::done : ExitCode::check_failed;
}

std::vector<Option> with_cluster(std::vector<Option> options, ClusterFlags& flags) {
  options.insert(options.begin(), required(urls_option("URLS", "Of NATS", flags)));
  for (Option& option : cluster_options(flags)) {
    options.push_back(std::move(option));
  }
  return options;
}

}  // namespace

Command cluster_command() {
  const auto flags = std::make_shared<ClusterCommandFlags>();
  const Command status{
      .name = "status",
      .summary = "Say which worker has each zone; exit with 1 if one is not running",
      .example = "throng cluster status nats://127.0.0.1:4222",
      .options = with_cluster({json_option(flags->json)}, flags->cluster),
      .run = [flags] { return show_status(*flags); }};
  const Command pull{
      .name = "pull",
      .summary = "Copy a zone's log into a folder, for `throng replay` and for keeping",
      .example = "throng cluster pull nats://127.0.0.1:4222 --zone west -o west",
      .options =
          with_cluster({zone_option("The zone, unless there is only one", flags->cluster.zone),
                        required(path_option("-o,--output", "DIR", "A new folder", flags->output))},
                       flags->cluster),
      .run = [flags] {
        ClusterVisit(flags->cluster).pull(flags->output);
        return ExitCode::done;
      }};
  return {.name = "cluster",
          .summary = "Look at a cluster of workers, through NATS",
          .example = status.example,
          .subcommands = {status, pull}};
}

}  // namespace throng::cli

#include "cli/serve_flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "core/error.hpp"

namespace throng::cli {
namespace {

constexpr std::array<std::string_view, 3> clock_names{"free", "paused", "stepped"};
constexpr std::array<std::string_view, 2> log_formats{"text", "json"};

struct SizeUnit {
  std::string_view name;
  std::uint64_t bytes;
};

constexpr std::array size_units{SizeUnit{"TiB", std::uint64_t{1} << 40U},
                                SizeUnit{"GiB", 1U << 30U}, SizeUnit{"MiB", 1U << 20U},
                                SizeUnit{"KiB", 1U << 10U}};

/// It must have a unit: `--retain 7` could be taken for days, and would delete nearly all logs.
std::uint64_t parse_size(std::string_view text) {
  for (const SizeUnit& unit : size_units) {
    if (text.ends_with(unit.name)) {
      text.remove_suffix(unit.name.size());
      return static_cast<std::uint64_t>(parse_number(text, 0.001F, 1e7F) *
                                        static_cast<double>(unit.bytes));
    }
  }
  throw InputError(
      fmt::format("'{}' is not a size; give KiB, MiB, GiB or TiB, as in 512MiB", text));
}

Option size_option(std::string names, std::string_view help, std::uint64_t& bytes) {
  const SizeUnit& unit = *std::find_if(size_units.begin(), size_units.end() - 1,
                                       [&](const SizeUnit& each) { return bytes >= each.bytes; });
  return {std::move(names), "SIZE",
          fmt::format("{} (default: {}{})", help, bytes / unit.bytes, unit.name),
          [&bytes](const std::string& text) { bytes = parse_size(text); }};
}

/// It may be repeated, or hold several with commas between.
Option list_option(std::string names, std::string value, std::string help,
                   void (*check)(const std::string&), std::vector<std::string>& out) {
  return {.names = std::move(names),
          .value = std::move(value),
          .help = std::move(help),
          .take =
              [check, &out](const std::string& text) {
                std::istringstream items(text);
                for (std::string item; std::getline(items, item, ',');) {
                  check(item);
                  out.push_back(item);
                }
              },
          .is_repeated = true};
}

std::vector<Option> worker_options(WorkerFlags& flags) {
  std::vector<Option> options{
      urls_option("--cluster", "Be a worker of the cluster that is kept in this NATS",
                  flags.cluster),
      zone_option("Take no zone but this (default: any that is free)", flags.cluster.zone),
      number_option("--lease",
                    fmt::format("Seconds of silence after which its zone is taken (default: {})",
                                flags.lease_s),
                    0.5F, 3600, flags.lease_s),
      {"--nats-replicas", "N",
       fmt::format("NATS nodes that keep each new stream (default: {})", flags.replicas),
       [&flags](const std::string& text) {
         flags.replicas = static_cast<unsigned>(parse_count(text, 1, 5));
       }},
      {"--follow", "N",
       fmt::format("Zones that it replays while it stands by (default: {})", flags.follows),
       [&flags](const std::string& text) { flags.follows = parse_count(text, 0, 1024); }},
      {"--advertise", "HOST:PORT", "Where clients are told to find it (default: as it listens)",
       [&flags](const std::string& text) { flags.address = net::parse_address(text); }},
      {"--advertise-http", "HOST:PORT", "The same for the viewer and WebSockets",
       [&flags](const std::string& text) { flags.http = net::parse_address(text); }}};
  std::transform(options.begin(), options.end(), options.begin(), with_variable);
  for (Option& option : cluster_options(flags.cluster)) {
    options.push_back(std::move(option));
  }
  return options;
}

}  // namespace

std::vector<Option> listening_options(ServeFlags& flags) {
  net::Ports& ports = flags.server.ports;
  net::Limits& limits = flags.server.limits;
  std::vector<Option> options{
      {"--listen", "HOST:PORT",
       fmt::format("For TCP; port 0 takes a free one (default: {})", to_string(ports.listen)),
       [&ports](const std::string& text) { ports.listen = net::parse_address(text); }},
      {"--http", "HOST:PORT",
       "For the viewer, WebSockets, health and metrics (default: 127.0.0.1:7421, or else a free "
       "port)",
       [&ports](const std::string& text) { ports.http = net::parse_address(text); }},
      {"--clock", "free|paused|stepped",
       fmt::format(
           "Whether it ticks by itself, does once resumed, or does only when stepped (default: {})",
           clock_names.at(flags.loop.clock - 1)),
       [&flags](const std::string& text) {
         flags.loop.clock = static_cast<v1::ClockMode>(parse_choice(text, clock_names) + 1);
       }},
      path_option("--access-file", "FILE",
                  "Lines of ROLE TOKEN; see also THRONG_OBSERVER_TOKEN, THRONG_GAME_TOKEN and "
                  "THRONG_ADMIN_TOKEN",
                  flags.tokens),
      switch_option("--open-to-anyone", "Listen beyond loopback with no tokens",
                    ports.may_be_public),
      path_option("--tls-cert", "FILE", "Use TLS on both ports, with this PEM certificate chain",
                  ports.certificate),
      path_option("--tls-key", "FILE", "Its private key", ports.key),
      list_option("--allow-origin", "ORIGIN", "A site whose pages may open the WebSocket",
                  net::check_origin, flags.server.guard.origins),
      list_option("--allow-host", "NAME", "A name by which the WebSocket may be reached",
                  net::check_host, flags.server.guard.hosts),

      count_option("--max-clients",
                   fmt::format("Connections at once (default: {})", limits.clients),
                   limits.clients),
      {"--log-format", "text|json", "Of the lines on stderr (default: text)",
       [&flags](const std::string& text) {
         flags.logs_json = parse_choice(text, log_formats) == 1;
       }}};

  std::transform(options.begin(), options.end(), options.begin(), with_variable);
  return options;
}

std::vector<Option> serve_options(ServeFlags& flags) {
  net::Limits& limits = flags.server.limits;
  std::vector<Option> options{
      path_option("WORLD", "", "The world file (default: what --data holds, or the demo)",
                  flags.world),
      switch_option("--watch", "Reload the world whenever its files change", flags.watch),
      threads_option(flags.threads),
      seed_option("Replace the world file's seed", flags.seed),
      number_option("--grace",
                    "Seconds for which the actors of a game that has gone stay (default: 30)", 0,
                    1e9F, flags.loop.grace_s),

      path_option("--data", "DIR", "Keep the log in this folder, and resume what it holds",
                  flags.data),
      switch_option("--sync", "Have each tick on the disk before anyone hears of it",
                    flags.log.syncs),
      keyframe_option(flags.log.keyframe_every),
      size_option("--rotate", "Begin a new log at the first keyframe past this size",
                  flags.log.rotate_bytes),
      size_option("--retain", "Delete the oldest logs while all take more", flags.log.retain_bytes),
      switch_option("--resume-from-keyframe",
                    "If the ticks after the last keyframe cannot be made again, give them up",
                    flags.from_keyframe),

      {"--max-commands", "N",
       fmt::format("That one client may send for one tick (default: {})", limits.client_load),
       [&limits](const std::string& text) {
         limits.client_load = parse_count(text, 1, UINT32_MAX);
         limits.total_load = std::max(limits.total_load, 4 * limits.client_load);
       }},
      size_option("--event-memory", "For the events that a client may resume from",
                  flags.event_bytes)};

  std::transform(options.begin(), options.end(), options.begin(), with_variable);
  const std::vector<Option> listening = listening_options(flags);
  options.insert(options.begin() + 1, listening.begin(), listening.end());
  const std::vector<Option> worker = worker_options(flags.worker);
  options.insert(options.end(), worker.begin(), worker.end());
  return options;
}

}  // namespace throng::cli

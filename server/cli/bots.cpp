/// `throng bots`: many players at once, and how quickly and cheaply a server serves them.

#include <fmt/format.h>
#include <poll.h>

#include <algorithm>
#include <list>
#include <thread>

#include "cli/bot.hpp"
#include "cli/commands.hpp"
#include "cli/connecting.hpp"
#include "cli/json_object.hpp"
#include "cli/output.hpp"
#include "cli/stop_signals.hpp"
#include "core/error.hpp"
#include "wire/geometry.hpp"

namespace throng::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::array<std::string_view, 3> encoding_names{"plain", "packed", "segments"};
/// Those that are joining at one time. More would overflow the queue of the server's port.
constexpr std::size_t most_joining = 100;

struct BotsFlags {
  ConnectFlags connect;
  std::uint64_t count = 10;
  std::uint64_t spectators = 0;
  float seconds = 10;
  std::string instance;
  std::optional<wire::Area> area;
  std::size_t encoding = 1;
  std::optional<std::uint64_t> seed;
  BotPlan plan;
  bool json = false;

  std::size_t connections() const { return count + spectators; }
};

/// Also finds out that there is a server, for which the bots would wait without end.
BotPlan complete_plan(const BotsFlags& flags) {
  client::Client scout(flags.connect.options());
  BotPlan plan = flags.plan;
  plan.view.set_instance(flags.instance);
  v1::Subscribe request = plan.view;
  request.set_stats(true);
  scout.subscribe(request);
  const v1::InstanceInfo& info = scout.mirror(flags.instance).info();
  while (!info.has_bounds() && !info.missing()) {
    scout.poll(1s);
  }
  require_instance(info);
  if (scout.welcome()->clock().mode() != v1::CLOCK_MODE_FREE) {
    throw InputError("the server's clock stands, and bots need one that runs");
  }
  plan.speed = scout.welcome()->clock().speed();
  plan.view.set_encoding(static_cast<v1::Encoding>(flags.encoding + 1));
  plan.low = flat(wire::decode(info.bounds().low()));
  plan.high = flat(wire::decode(info.bounds().high()));
  if (flags.area) {
    plan.low = flags.area->centre - Vec2{flags.area->radius, flags.area->radius};
    plan.high = flags.area->centre + Vec2{flags.area->radius, flags.area->radius};
  }
  return plan;
}

/// One turn for all.
void play(std::list<Bot>& bots) {
  static std::vector<pollfd> sockets;
  sockets.clear();
  for (Bot& bot : bots) {
    const client::SocketState socket = bot.client().socket();
    sockets.push_back({socket.descriptor,
                       static_cast<short>(socket.wants_to_write ? POLLIN | POLLOUT : POLLIN), 0});
  }
  // Asking after many sockets takes time, so those are asked after only now and then.
  std::this_thread::sleep_for(3us * std::min<std::size_t>(bots.size(), 1000));
  ::poll(sockets.data(), sockets.size(), 1);
  const Bot::Clock::time_point now = Bot::Clock::now();
  auto socket = sockets.begin();
  for (Bot& bot : bots) {
    bot.act(now, (socket++)->revents != 0);
  }
}

void gather(const BotsFlags& flags, const BotPlan& plan, BotTally& tally, std::list<Bot>& bots,
            const std::atomic<bool>& stop) {
  client::Options options = flags.connect.options();
  options.reconnects = true;

  const std::uint32_t run = std::random_device()();
  Bot::Clock::time_point gained_at = Bot::Clock::now();
  for (std::size_t playing = 0; playing < flags.connections() && !stop;) {
    while (bots.size() < std::min(flags.connections(), playing + most_joining)) {
      options.name = fmt::format("bot-{:08x}-{}", run, bots.size() % flags.count + 1);
      options.role = bots.size() < flags.count ? v1::ROLE_GAME : v1::ROLE_OBSERVER;
      bots.emplace_back(options, options.name, plan, tally,
                        flags.seed.value_or(1) << 32U | bots.size());
    }
    play(bots);
    const std::size_t before = std::exchange(
        playing, std::count_if(bots.begin(), bots.end(), std::mem_fn(&Bot::is_playing)));
    gained_at = playing > before ? Bot::Clock::now() : gained_at;
    if (Bot::Clock::now() - gained_at > 10s) {
      throw EnvironmentError(
          fmt::format("only {} of {} bots could join; check the server's --max-clients, and that "
                      "there is ground in the --area",
                      playing, flags.connections()));
    }
  }
}

void disband(std::list<Bot>& bots) {
  std::for_each(bots.begin(), bots.end(), std::mem_fn(&Bot::leave));
  const Bot::Clock::time_point end = Bot::Clock::now() + 5s;
  while (!bots.empty() && Bot::Clock::now() < end) {
    play(bots);
    bots.remove_if([](Bot& bot) { return bot.client().unacknowledged() == 0; });
  }
}

struct Percentiles {
  explicit Percentiles(std::vector<float> values) {
    std::sort(values.begin(), values.end());
    const auto at = [&](std::size_t percent) {
      return values.empty() ? NAN : values[(values.size() - 1) * percent / 100];
    };
    json.number("p50", at(50)).number("p90", at(90)).number("p99", at(99)).number("max", at(100));
    text = fmt::format("p50 {:.1f} ms, p90 {:.1f}, p99 {:.1f}, longest {:.1f}", at(50), at(90),
                       at(99), at(100));
  }

  JsonObject json;
  std::string text;
};

std::string report_on(const BotsFlags& flags, const BotTally& tally, double seconds,
                      std::uint64_t ticks) {
  const auto each_second = [&](std::uint64_t sum) {
    return static_cast<double>(sum) / seconds / static_cast<double>(flags.connections());
  };
  const auto each_look = [&](std::uint64_t sum) {
    return static_cast<double>(sum) / static_cast<double>(std::max<std::uint64_t>(tally.looks, 1));
  };
  const double tick_rate = static_cast<double>(ticks) / seconds;
  const Percentiles acknowledged(tally.acknowledged_ms);
  const Percentiles shown(tally.shown_ms);
  if (flags.json) {
    return JsonObject()
        .count("bots", flags.count)
        .count("spectators", flags.spectators)
        .number("seconds", seconds)
        .number("ticks_per_s", tick_rate)
        .number("snapshots_per_s", each_second(tally.snapshots))
        .number("entities_seen", each_look(tally.entities_seen))
        .number("npcs_seen", each_look(tally.npcs_seen))
        .count("commands", tally.commands)
        .count("blows", tally.blows)
        .count("refused", tally.refused)
        .count("reconnections", tally.reconnections)
        .object("acknowledgement_ms", acknowledged.json)
        .object("snapshot_ms", shown.json)
        .number("bytes_received_per_s", each_second(tally.bytes_received))
        .number("bytes_sent_per_s", each_second(tally.bytes_sent))
        .line();
  }
  return fmt::format(
      "{} bots and {} spectators for {:.1f} s, at {:.1f} ticks a second\n"
      "commands            {}: {} blows, {} refused; {} reconnections\n"
      "to acknowledgement  {}\n"
      "to snapshot         {}\n"
      "each sees           {:.0f} entities, {:.0f} of them NPCs, {:.1f} times a second\n"
      "each has traffic of {:.2f} kB/s in, {:.2f} kB/s out\n",
      flags.count, flags.spectators, seconds, tick_rate, tally.commands, tally.blows, tally.refused,
      tally.reconnections, acknowledged.text, shown.text, each_look(tally.entities_seen),
      each_look(tally.npcs_seen), each_second(tally.snapshots),
      each_second(tally.bytes_received) / 1000, each_second(tally.bytes_sent) / 1000);
}

ExitCode run_bots(const BotsFlags& flags) {
  allow_many_connections();
  const BotPlan plan = complete_plan(flags);
  const std::atomic<bool>& stop = defer_stop_signals();
  BotTally tally;
  std::list<Bot> bots;
  gather(flags, plan, tally, bots, stop);
  if (stop) {
    disband(bots);
    return ExitCode::done;
  }
  note(fmt::format("{} bots have joined", bots.size()));

  tally = {};
  const std::uint64_t ticks_before = bots.front().ticks_seen();
  const Bot::Clock::time_point began = Bot::Clock::now();
  std::chrono::duration<double> taken{};
  do {
    play(bots);
    taken = Bot::Clock::now() - began;
  } while (taken.count() < flags.seconds && !stop);
  if (std::all_of(bots.begin(), bots.end(),
                  [](Bot& bot) { return bot.client().welcome() == nullptr; })) {
    throw EnvironmentError(to_string(flags.connect.server) + " was lost, and did not come back");
  }
  print(report_on(flags, tally, taken.count(), bots.front().ticks_seen() - ticks_before));
  disband(bots);
  return ExitCode::done;
}

}  // namespace

Command bots_command() {
  const auto flags = std::make_shared<BotsFlags>();
  BotPlan& plan = flags->plan;
  return {
      .name = "bots",
      .summary = "Play many players who move and fight, and report latency and bandwidth",
      .example = "throng bots --count 200 --seconds 30",
      .options = with_connect_options(
          {count_option("-n,--count", "How many, each on its own connection (default: 10)",
                        flags->count),
           count_option("--spectators", "More connections, each of which sees what one bot sees",
                        flags->spectators),
           number_option("--seconds", "How long to play, once all have joined (default: 10)", 0.1F,
                         1e7F, flags->seconds),
           {"--instance", "NAME", "The world to play in (default: the main one)",
            [flags](const std::string& text) { flags->instance = text; }},
           {"--area", "X,Z,RADIUS", "Keep to the square round this circle (default: the whole map)",
            [flags](const std::string& text) { flags->area = parse_area(text); }},
           {"--faction", "NAME", "Their faction (default: players)",
            [flags](const std::string& text) { flags->plan.faction = text; }},
           number_option("--view", "Metres that each sees (default: 40)", 0.1F, max_coordinate_m,
                         plan.view_radius_m),
           number_option("--rate", "Moves that each sends a second (default: 5)", 1, 1000,
                         plan.moves_per_s),
           number_option("--damage", "Of a blow; at 0 they strike none (default: 10)", 0, 1e9F,
                         plan.damage),
           {"--encoding", "plain|packed|segments", "Of their snapshots (default: packed)",
            [flags](const std::string& text) {
              flags->encoding = parse_choice(text, encoding_names);
            }},
           seed_option("For where they go (default: 1)", flags->seed),
           json_option(flags->json)},
          flags->connect),
      .run = [flags] { return run_client([&] { return run_bots(*flags); }); }};
}

}  // namespace throng::cli

/// `throng watch`: what a live server is doing, from the same snapshots that a game would get.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>

#include "cli/commands.hpp"
#include "cli/connecting.hpp"
#include "cli/json_object.hpp"
#include "cli/layer_picture.hpp"
#include "cli/output.hpp"
#include "content/diagnostics.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"

#include "wire/geometry.hpp"

namespace throng::cli {
namespace {

/// Slower than this is a nudge from a neighbour, not a walk.
constexpr float moving_speed_m_per_s = 0.1F;

struct WatchFlags {
  ConnectFlags connect;
  std::string instance;
  std::vector<wire::Area> areas;
  std::string layer;
  float every_s = 0.5F;
  /// 0 for no end.
  std::uint64_t updates = 0;
  bool json = false;
};

/// Of the entities in view.
struct Census {
  std::size_t seen = 0;
  std::size_t moving = 0;
  std::map<std::string, std::size_t> states;
};

Census take_census(const client::Mirror& mirror) {
  Census census{.seen = mirror.entities().size()};
  for (const client::Entity& entity : mirror.entities()) {
    census.moving +=
        length(Vec2{entity.velocity.x, entity.velocity.z}) > moving_speed_m_per_s ? 1 : 0;
    if (const std::string_view state = mirror.state_of(entity); !state.empty()) {
      ++census.states[std::string(state)];
    }
  }
  return census;
}

std::string format_json(const v1::Stats& stats, const Census& census) {
  JsonObject states;
  for (const auto& [name, count] : census.states) {
    states.count(name, count);
  }
  return JsonObject()
      .count("tick", stats.tick())
      .text("hash", to_hex(stats.hash()))
      .count("npcs", stats.npcs())
      .count("asleep", stats.asleep())
      .count("actors", stats.actors())
      .count("seen", census.seen)
      .count("moving", census.moving)
      .object("states", states)
      .count("paths_waiting", stats.paths_waiting())
      .count("clients", stats.clients())
      .number("tick_ms", stats.mean_tick_ms())
      .number("longest_tick_ms", stats.longest_tick_ms())
      .count("overruns", stats.overruns())
      .line();
}

std::string format_line(const v1::Stats& stats, const Census& census) {
  std::string line =
      fmt::format("tick {}: {} NPCs, {} actors; {} of {} in view moving; {:.2f} ms", stats.tick(),
                  stats.npcs(), stats.actors(), census.moving, census.seen, stats.mean_tick_ms());
  const char* separator = " a tick; ";
  for (const auto& [name, count] : census.states) {
    line += fmt::format("{}{} {}", std::exchange(separator, ", "), name, count);
  }
  return line + (census.states.empty() ? " a tick\n" : "\n");
}

/// It fits a terminal of 80 by 24.
std::string format_panel(const v1::Stats& stats, const Census& census, std::uint32_t tick_rate) {
  constexpr std::size_t most_states = 16;
  constexpr std::size_t bar_width = 40;
  std::string panel = fmt::format(
      "tick       {} at {} Hz\n"
      "tick time  {:.2f} ms, longest {:.2f} ms; {} overruns\n"
      "world      {} NPCs, {} asleep, {} actors; {} paths waiting; {} clients\n"
      "in view    {}, of which {} moving\n\n",
      stats.tick(), tick_rate, stats.mean_tick_ms(), stats.longest_tick_ms(), stats.overruns(),
      stats.npcs(), stats.asleep(), stats.actors(), stats.paths_waiting(), stats.clients(),
      census.seen, census.moving);
  std::vector<std::pair<std::string, std::size_t>> states(census.states.begin(),
                                                          census.states.end());
  std::stable_sort(states.begin(), states.end(),
                   [](const auto& left, const auto& right) { return left.second > right.second; });
  states.resize(std::min(states.size(), most_states));
  for (const auto& [name, count] : states) {
    panel += fmt::format("{:<20.20} {:>7} {}\n", name, count,
                         std::string((count * bar_width + census.seen - 1) / census.seen, '#'));
  }
  return panel;
}

v1::Subscribe make_request(const WatchFlags& flags, std::uint32_t tick_rate) {
  v1::Subscribe request;
  request.set_instance(flags.instance);
  request.set_everything(flags.areas.empty() && flags.layer.empty());
  if (!flags.layer.empty()) {
    request.add_layers(flags.layer);
  }
  request.set_stats(true);
  request.set_every_ticks(
      static_cast<std::uint32_t>(std::lround(flags.every_s * static_cast<float>(tick_rate))));
  for (const wire::Area& area : flags.areas) {
    v1::Circle& circle = *request.add_areas();
    wire::encode(area.centre, *circle.mutable_centre());
    circle.set_radius(area.radius);
  }
  return request;
}

void check_instance(const WatchFlags& flags, const v1::InstanceInfo& info) {
  require_instance(info);
  const std::vector<std::string> layers(info.layers().begin(), info.layers().end());
  if (!flags.layer.empty() && content::position_of(layers, flags.layer) == layers.size()) {
    throw InputError("--layer: " + content::unknown_name("layer", flags.layer, layers));
  }
}

ExitCode watch(const WatchFlags& flags) {
  client::Options options = flags.connect.options();
  options.role = v1::ROLE_OBSERVER;
  client::Client client(options);
  const bool is_panel = !flags.json && is_terminal(stdout);
  std::uint64_t shown = 0;
  const auto is_done = [&] { return flags.updates > 0 && shown >= flags.updates; };
  std::string erase_panel;
  const auto show = [&](const std::string& text) {
    print(is_done() ? "" : erase_panel + text);
    if (is_panel) {
      erase_panel = fmt::format("\x1B[{}F\x1B[J", std::count(text.begin(), text.end(), '\n'));
    }
    ++shown;
  };

  v1::Stats stats;
  client.on_connect = [&](const v1::Welcome& welcome) {
    client.subscribe(make_request(flags, welcome.tick_rate()));
  };
  client.on_message = [&](const v1::ServerMessage& message) {
    if (message.has_instance()) {
      check_instance(flags, message.instance());
    } else if (message.has_stats()) {
      stats = message.stats();
    } else if (message.has_layer()) {
      show(flags.json ? layer_as_json(message.layer()) : draw_layer(message.layer()));
    }
  };
  client.on_snapshot = [&](const v1::Snapshot& /*snapshot*/, const client::Mirror& mirror) {
    if (flags.layer.empty()) {
      const Census census = take_census(mirror);
      show(is_panel     ? format_panel(stats, census, client.welcome()->tick_rate())
           : flags.json ? format_json(stats, census)
                        : format_line(stats, census));
    }
  };
  try {
    while (!is_done()) {
      client.poll(std::chrono::seconds(1));
    }
  } catch (const client::Error& error) {
    if (error.code() != v1::REFUSAL_CODE_SERVER_STOPPING) {
      throw;
    }
    note("the server has stopped");
  }
  return ExitCode::done;
}

}  // namespace

Command watch_command() {
  const auto flags = std::make_shared<WatchFlags>();
  return {
      .name = "watch",
      .summary = "Show a server's counts, states and tick time as they change",
      .example = "throng watch --area 0,0,50 --updates 10 --json",
      .options = with_connect_options(
          {{.names = "--area",
            .value = "X,Z,RADIUS",
            .help = "Look only at this circle; may be repeated (default: everything)",
            .take = [flags](const std::string& text) { flags->areas.push_back(parse_area(text)); },
            .is_repeated = true},
           {"--instance", "NAME", "The world to look at (default: the main one)",
            [flags](const std::string& text) { flags->instance = text; }},
           {"--layer", "NAME", "Draw this layer of influence instead",
            [flags](const std::string& text) { flags->layer = text; }},
           number_option("--every", "Simulated seconds between updates (default: 0.5)", 0.001F,
                         3600, flags->every_s),
           count_option("--updates", "Stop after this many", flags->updates),
           switch_option("--json", "Print each update as a line of JSON", flags->json)},
          flags->connect),
      .run = [flags] { return run_client([&] { return watch(*flags); }); }};
}

}  // namespace throng::cli

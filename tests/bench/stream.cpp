// The demo as its clients meet it: the real program, over loopback.

#include <fmt/format.h>

#include <cmath>
#include <list>
#include <map>
#include <throng/client.hpp>

#include "bench/figure.hpp"
#include "e2e/program.hpp"

namespace throng::bench {
namespace {

using namespace std::chrono_literals;

/// In the demo this takes in over 200 NPCs on average.
constexpr float stream_view_m = 54;
constexpr int stream_players = 16;
constexpr int stream_warm_up_ticks = 200;
constexpr int stream_ticks = 400;
constexpr int stream_connections = 1000;
constexpr int idle_instances = 1000;

/// A server that ticks only when it is told, and the game that tells it.
class SteppedDemo {
 public:
  void step(std::uint32_t ticks) {
    v1::Request request;
    request.mutable_step()->set_ticks(ticks);
    game.request(request, [this](const v1::Reply& reply) { tick = reply.tick(); });
    if (!game.settle(10min)) {
      throw std::runtime_error("the server did not step");
    }
  }

  /// Logging and publishing included.
  double time_ms(std::uint32_t ticks) {
    const auto began = std::chrono::steady_clock::now();
    step(ticks);
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began)
               .count() /
           ticks;
  }

  test::ScratchFolder folder;
  test::Program server{{"serve", "--listen", "127.0.0.1:0", "--clock", "stepped", "--threads", "1",
                        "--data", folder.path("data")}};
  client::Client game{{.address = server.address(), .reconnects = false}};
  std::uint64_t tick = 0;
};

/// One player's view in one encoding.
class Onlooker {
 public:
  Onlooker(const std::string& address, int player, v1::Encoding encoding)
      : client_({.address = address, .reconnects = false}) {
    v1::Subscribe view;
    view.set_encoding(encoding);
    view.add_around()->mutable_entity()->set_key(fmt::format("p{}", player));
    view.mutable_around(0)->set_radius(stream_view_m);
    client_.subscribe(view);
  }

  /// Returns the bytes that have come since the last call, frames and all.
  std::uint64_t catch_up(std::uint64_t tick) {
    while (client_.mirror().tick() < tick) {
      client_.poll(1s);
    }
    return client_.socket().bytes_received -
           std::exchange(counted_, client_.socket().bytes_received);
  }

  /// The NPCs in view that have moved a step of the packed encoding since the last call.
  std::uint64_t count_moving() {
    std::map<std::uint64_t, client::Vector> before = std::exchange(places_, {});
    std::uint64_t moving = 0;
    for (const client::Entity& entity : client_.mirror().entities()) {
      const std::uint64_t id = entity.id;
      places_[id] = entity.position;
      moving +=
          entity.kind == v1::ENTITY_KIND_NPC && before.contains(id) && before[id] != entity.position
              ? 1
              : 0;
    }
    return moving;
  }

 private:
  client::Client client_;
  std::uint64_t counted_ = 0;
  std::map<std::uint64_t, client::Vector> places_;
};

/// They stand on a lattice over the valley, and each runs round a circle of 40 m at 5 m/s.
std::vector<v1::Command> run_players(int tick) {
  std::vector<v1::Command> commands(stream_players);
  for (int player = 0; player < stream_players; ++player) {
    const int line = player / 4;
    const float angle = static_cast<float>(tick) / 20 * 5 / 40;
    v1::SetActor& actor = *commands[player].mutable_set_actor();
    actor.set_key(fmt::format("p{}", player));
    actor.mutable_position()->set_x((static_cast<float>(player % 4) - 1.5F) * 130 +
                                    40 * std::cos(angle));
    actor.mutable_position()->set_z((static_cast<float>(line) - 1.5F) * 130 + 40 * std::sin(angle));
  }
  return commands;
}

void measure_encodings(const Report& report) {
  SteppedDemo demo;
  constexpr std::array encodings{v1::ENCODING_PACKED, v1::ENCODING_PLAIN, v1::ENCODING_SEGMENTS};
  std::array<std::list<Onlooker>, encodings.size()> onlookers;
  for (std::size_t kind = 0; kind < encodings.size(); ++kind) {
    for (int player = 0; player < stream_players; ++player) {
      onlookers[kind].emplace_back(demo.server.address(), player, encodings[kind]);
    }
  }
  std::array<double, encodings.size()> bytes{};
  double moving = 0;
  for (int tick = 0; tick < stream_warm_up_ticks + stream_ticks; ++tick) {
    if (tick == stream_warm_up_ticks) {
      bytes = {};
      moving = 0;
    }
    demo.game.send(run_players(tick));
    demo.step(1);
    for (std::size_t kind = 0; kind < encodings.size(); ++kind) {
      for (Onlooker& onlooker : onlookers[kind]) {
        bytes[kind] += static_cast<double>(onlooker.catch_up(demo.tick));
        moving += kind == 0 ? static_cast<double>(onlooker.count_moving()) : 0;
      }
    }
  }
  const auto [packed, plain, segments] = bytes;
  report({"stream.packed", packed / moving, plain / moving,
          fmt::format("bytes for each moving NPC in view at each tick, of {:.0f}; the peer is "
                      "plain; ours should be at most 2.5, and the ratio at least 10",
                      moving / stream_ticks / stream_players),
          plain / packed});
  report({"stream.segments", segments / moving, plain / moving, "the same for segments",
          plain / segments});
}

/// The bots keep off the map's edge, where they would see less, and their blows are too light to
/// thin out the NPCs. The connections that are not players' see what one of those sees.
void measure_connections(const Report& report, const std::string& name, int playing, float view_m) {
  const test::ScratchFolder folder;
  test::Program server(
      {"serve", "--listen", "127.0.0.1:0", "--threads", "1", "--data", folder.path("data")});
  test::Arguments arguments{"bots",
                            "--connect",
                            server.address(),
                            "--count",
                            std::to_string(playing),
                            "--view",
                            fmt::format("{}", view_m),
                            "--area",
                            "0,0,250",
                            "--damage",
                            "1",
                            "--seconds",
                            "20"};
  if (playing < stream_connections) {
    arguments.insert(arguments.end(),
                     {"--spectators", std::to_string(stream_connections - playing)});
  }
  const test::Json bots = test::run_for_json(arguments);
  report({name, bots.number("snapshots_per_s"), 20,
          fmt::format("snapshots a second for each of {} connections, {} of them players; each "
                      "sees {:.0f} NPCs and gets {:.1f} kB/s; the server made {:.2f} ticks a "
                      "second; the peer is its tick rate",
                      stream_connections, playing, bots.number("npcs_seen"),
                      bots.number("bytes_received_per_s") / 1000, bots.number("ticks_per_s")),
          bots.number("snapshots_per_s") / 20});
  for (const char* percentile : {"p50", "p99"}) {
    const double taken_ms = bots.number(fmt::format("snapshot_ms/{}", percentile));
    report({fmt::format("{}.{}", name, percentile), taken_ms, 50,
            "ms from a command to the snapshot that shows it; the peer is a tick's period, and the "
            "ratio is of these",
            taken_ms / 50});
  }
}

void measure_instances(const Report& report) {
  SteppedDemo alone;
  SteppedDemo host;
  std::vector<v1::Command> commands(idle_instances);
  for (int index = 0; index < idle_instances; ++index) {
    commands[index].set_instance(fmt::format("run-{}", index));
    commands[index].mutable_create_instance()->set_world("dungeon");
  }
  host.game.send(commands, [](const v1::Acknowledgement& answer) {
    if (const std::string& refusal = answer.results(idle_instances - 1).refusal();
        !refusal.empty()) {
      throw std::runtime_error(refusal);
    }
  });
  const double first_ms = host.time_ms(1) - alone.time_ms(1);
  alone.step(stream_warm_up_ticks - 1);
  host.step(stream_warm_up_ticks - 1);

  // The last turn ends just short of the first keyframe.
  std::vector<double> alone_ms;
  std::vector<double> host_ms;
  std::vector<double> ratios;
  for (int turn = 0; turn < 49; ++turn) {
    alone_ms.push_back(alone.time_ms(20));
    host_ms.push_back(host.time_ms(20));
    ratios.push_back(host_ms.back() / alone_ms.back());
  }
  report({"stream.instances", median(host_ms), median(alone_ms),
          fmt::format("ms a tick with {} idle dungeons, each made in {:.2f} ms; the peer has none; "
                      "the ratio is of these, and should be at most 1.1",
                      idle_instances, first_ms / idle_instances),
          median(ratios)});
  alone.step(19);
  host.step(19);
  const double bare_ms = alone.time_ms(1);
  const double laden_ms = host.time_ms(1);
  report({"stream.instances.keyframe", laden_ms, bare_ms,
          "the same for the tick that copies a keyframe, once a minute", laden_ms / bare_ms});
}

}  // namespace

void run_stream(const Report& report) {
  measure_encodings(report);
  measure_connections(report, "stream.connections", stream_connections / 10, 49);
  measure_connections(report, "stream.players", stream_connections, 48);
  measure_instances(report);
}

}  // namespace throng::bench

// Two games play through cut connections and killed servers, and are then held to the log.
// $THRONG_SOAK_ROUNDS sets the number of rounds.

#include <poll.h>

#include <csignal>
#include <list>
#include <random>
#include <thread>
#include <throng/client.hpp>

#include "e2e/program.hpp"
#include "net/loopback.hpp"
#include "replay/data_folder.hpp"
#include "replay/small_world.hpp"
#include "support/catch.hpp"
#include "support/whole_logs.hpp"
#include "throng/v1/log.pb.h"

namespace throng::test {
namespace {

/// Stands between the games and whichever server there is, and cuts each connection at a random
/// byte in one direction. It has no thread.
class Cutter {
 public:
  explicit Cutter(std::mt19937& random)
      : random_(random),
        listener_(::socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
    sockaddr_in own = loopback_at(0);
    socklen_t size = sizeof own;
    REQUIRE(::bind(listener_.descriptor, reinterpret_cast<sockaddr*>(&own), size) == 0);
    ::listen(listener_.descriptor, 16);
    ::getsockname(listener_.descriptor, reinterpret_cast<sockaddr*>(&own), &size);
    address = "127.0.0.1:" + std::to_string(ntohs(own.sin_port));
  }

  void pump() {
    if (const int game = ::accept4(listener_.descriptor, nullptr, nullptr, SOCK_CLOEXEC);
        game >= 0) {
      wires_.emplace_back(game, BareSocket::connected_to(server_port));
      wires_.back().left = {random_() % 6000, random_() % 60000};
    }
    wires_.remove_if([&](Wire& wire) {
      return !pass(wire.game, wire.server, wire.left[0]) ||
             !pass(wire.server, wire.game, wire.left[1]);
    });
  }

  std::string address;
  std::uint16_t server_port = 0;
  bool cuts = true;
  int cuts_made = 0;

 private:
  struct Wire {
    Wire(int to_game, int to_server) : game(to_game), server(to_server) {}

    BareSocket game;
    BareSocket server;
    std::array<std::size_t, 2> left{};
  };

  bool pass(const BareSocket& from, const BareSocket& to, std::size_t& left) {
    if (pollfd ready{from.descriptor, POLLIN, 0}; ::poll(&ready, 1, 0) <= 0) {
      return true;
    }
    const std::string bytes = from.read(8192, 0);
    const bool is_cut = cuts && bytes.size() > left;
    to.write(is_cut ? bytes.substr(0, left) : bytes);
    left -= std::min(left, bytes.size());
    cuts_made += is_cut ? 1 : 0;
    return !is_cut && !bytes.empty();
  }

  std::mt19937& random_;
  BareSocket listener_;
  std::list<Wire> wires_;
};

/// Each batch spawns one ox with no key, so one that was applied twice would spawn two.
class Game {
 public:
  Game(const std::string& address, const std::string& own_name)
      : name(own_name), client({.address = address, .name = own_name}) {
    client.on_event = [this](const client::Event& event) {
      events.emplace_back(event.number, event.body.SerializeAsString());
    };
    client.on_resynchronise = [] { FAIL("events were lost"); };
    v1::Listen wish;
    wish.set_after(0);
    client.listen(wish);
    v1::Subscribe view;
    view.set_everything(true);
    view.set_encoding(v1::ENCODING_PACKED);
    client.subscribe(view);
  }

  /// The ox's yaw tells the batch.
  void send() {
    v1::Command command;
    command.mutable_spawn()->set_archetype("ox");
    command.mutable_spawn()->mutable_position();
    command.mutable_spawn()->set_radius(15);
    command.mutable_spawn()->set_yaw(static_cast<float>(sent++));
    command.mutable_spawn()->set_lifetime(0.2F);
    client.send({command},
                [this](const v1::Acknowledgement& answer) { answers.push_back(answer); });
  }

  std::string name;
  client::Client client;
  std::size_t sent = 0;
  std::vector<v1::Acknowledgement> answers;
  std::vector<std::pair<std::uint64_t, std::string>> events;
};

void hold_to_log(const Game& game, const std::string& data) {
  std::vector<std::pair<std::uint64_t, std::string>> events;
  std::size_t batches = 0;
  for (replay::LogReader& log : open_logs(data)) {
    while (const std::optional<replay::LoggedTick> logged = log.next()) {
      v1::TickOutcome outcome;
      REQUIRE(outcome.ParseFromString(logged->outcome));
      for (const v1::Event& event : outcome.worlds(0).events()) {
        events.emplace_back(events.size() + 1, event.SerializeAsString());
      }
      for (std::size_t place = 0; place < logged->inputs.batches.size(); ++place) {
        if (logged->inputs.batches[place].sender != game.name) {
          continue;
        }
        const v1::Acknowledgement& answer = game.answers.at(batches);
        const auto* spawn = std::get_if<sim::Spawn>(&logged->inputs.commands[place].action);
        REQUIRE(
            (answer.set_aside() ? spawn == nullptr : spawn->yaw == static_cast<float>(batches)));
        REQUIRE(answer.tick() == raw(logged->tick));
        REQUIRE(answer.results(0).id() == outcome.results(static_cast<int>(place)).id());
        ++batches;
      }
    }
  }
  CHECK(batches == game.sent);
  CHECK(game.answers.size() == game.sent);
  CHECK(events.size() > game.sent);
  CHECK(bool{game.events == events});
}

}  // namespace

TEST_CASE("through cuts and kills, each batch is applied once and each event is heard once") {
  const char* asked = std::getenv("THRONG_SOAK_ROUNDS");
  const int rounds = asked != nullptr ? std::atoi(asked) : 5;
  const ScratchFolder folder;
  const std::string data = folder.path("data");
  const Arguments serve{"serve",
                        write_small_world(folder),
                        "--data",
                        data,
                        "--listen",
                        "127.0.0.1:0",
                        "--threads",
                        "1",
                        "--keyframe-every",
                        "7",
                        "--rotate",
                        "0.03MiB"};
  std::mt19937 random;
  Cutter cutter(random);
  std::list<Game> games;
  games.emplace_back(cutter.address, "east");
  games.emplace_back(cutter.address, "west");
  const auto turn = [&] {
    cutter.pump();
    for (Game& game : games) {
      game.client.poll();
    }
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  };
  const auto start = [&](Program& server) {
    const std::string address = server.address();
    cutter.server_port =
        static_cast<std::uint16_t>(std::stoi(address.substr(address.rfind(':') + 1)));
  };

  for (int round = 0; round < rounds; ++round) {
    random.seed(round);
    if (round % 4 == 3) {
      Program interrupted(serve);
      std::this_thread::sleep_for(std::chrono::milliseconds(random() % 60));
      interrupted.stop(SIGKILL);
    }
    Program server(serve);
    start(server);
    if (round % 2 == 1) {
      // A server that is never idle is mostly killed in the middle of a tick.
      run_throng({"ctl", "--connect", server.address(), "speed", "1000"});
    }
    for (const std::size_t goal = games.front().answers.size() + 20 + random() % 200;
         games.front().answers.size() < goal; turn()) {
      for (Game& game : games) {
        if (game.client.unacknowledged() < 30 && random() % 2 == 0) {
          game.send();
        }
      }
    }
    server.stop(SIGKILL);
    // Nothing is sent to a port that may by now be another's.
    cutter.server_port = 0;
  }

  Program server(serve);
  start(server);
  cutter.cuts = false;
  while (games.front().client.unacknowledged() + games.back().client.unacknowledged() > 0) {
    turn();
  }
  const std::uint64_t last_tick =
      run_for_json({"ctl", "--connect", server.address(), "pause"}).count("tick");
  while (games.front().client.mirror().tick() < last_tick ||
         games.back().client.mirror().tick() < last_tick) {
    turn();
  }
  REQUIRE(server.stop(SIGTERM).code == 0);
  for (const Game& game : games) {
    hold_to_log(game, data);
  }
  CHECK(run_for_json({"replay", "verify", data}).count("last_tick") == last_tick);
  CHECK(cutter.cuts_made > rounds / 2);
  std::printf("%d rounds, %d cuts, %zu batches, %zu events, %zu logs\n", rounds, cutter.cuts_made,
              games.front().sent + games.back().sent, games.front().events.size(),
              open_logs(data).size());
}

}  // namespace throng::test

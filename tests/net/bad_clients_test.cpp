#include <array>
#include <random>

#include "core/error.hpp"
#include "net/live_world.hpp"
#include "support/catch.hpp"

namespace throng::net {
namespace {

using test::LiveWorld;

/// A well-behaved client, whose every tick is checked.
class Witness {
 public:
  explicit Witness(LiveWorld& live) : live_(live), client_(live.connect()) {
    live.subscribe(*client_, test::circle({}, 3));
    mirror_.apply(test::next_snapshot(*client_));
  }

  void see_tick(std::vector<sim::Command> commands = {}) {
    live_.tick(std::move(commands));
    while (mirror_.tick() < live_.report().tick) {
      mirror_.apply(test::next_snapshot(*client_));
    }
    REQUIRE(mirror_.entities() == live_.entities_within({}, 3));
  }

 private:
  LiveWorld& live_;
  std::unique_ptr<Client> client_;
  wire::Mirror mirror_;
};

/// Replaces 100 actors with long keys, which makes some 15 kB of snapshot, and as much of events.
std::vector<sim::Command> churn() {
  std::vector<sim::Command> commands;
  for (int actor = 0; actor < 100; ++actor) {
    const std::string key = std::to_string(actor) + std::string(100, 'k');
    commands.push_back(test::despawn(key));
    commands.push_back(test::place_actor(key, {18, 0, -18}));
  }
  return commands;
}

Limits small_buffers() {
  Limits limits = test::patient_limits();
  limits.send_buffer_bytes = 4096;
  return limits;
}

}  // namespace

TEST_CASE("garbage gets a refusal and closes that one connection") {
  LiveWorld live;
  Witness witness(live);
  std::mt19937 random(3);
  for (int round = 0; round < 40; ++round) {
    Client client(live.server().address());
    if (round % 2 == 0) {
      client.greet("about to misbehave");
    }
    std::string noise;
    for (int count = 0; count < 200; ++count) {
      noise += static_cast<char>(random());
    }
    std::string frame;
    wire::append_frame(frame, noise);
    client.stream().write(frame);
    CHECK(test::next_refusal(client).code() == v1::REFUSAL_CODE_MALFORMED);
    CHECK_THROWS_WITH(client.receive(), contains("closed the connection"));
    witness.see_tick();
  }
}

TEST_CASE("an oversized frame is refused from its length alone") {
  LiveWorld live;
  Client client(live.server().address());
  std::size_t limit = max_hello_bytes;
  if (GENERATE(false, true)) {
    limit = client.greet("test").max_message_bytes();
  }
  std::string frame;
  wire::append_frame(frame, std::string(limit + 1, 'x'));
  client.stream().write(frame.substr(0, 8));
  CHECK(test::next_refusal(client).code() == v1::REFUSAL_CODE_TOO_LARGE);
}

TEST_CASE("a client that never says hello is dropped") {
  Limits limits = test::patient_limits();
  limits.hello_time = std::chrono::milliseconds(20);
  LiveWorld live(limits);
  Client silent(live.server().address());
  CHECK(test::next_refusal(silent).code() == v1::REFUSAL_CODE_NO_HELLO);
}

TEST_CASE("a client past the limit is refused, and gets in once another has left") {
  Limits limits = test::patient_limits();
  limits.clients = 1;
  LiveWorld live(limits);
  const auto first = live.connect();
  CHECK_THROWS_WITH(live.connect(), contains("its limit of 1 clients"));
  first->stream().end_writing();
  CHECK_THROWS_AS(first->receive(), EnvironmentError);
  CHECK_NOTHROW(live.connect());
}

TEST_CASE("a client that vanishes harms no other, and its batch is applied") {
  LiveWorld live;
  Witness witness(live);
  auto doomed = live.connect();
  live.subscribe(*doomed, test::everything());
  doomed->send_batch(std::vector{test::place_actor("p1", {1, 0, 1})});
  CHECK(live.tick_with_inputs().commands.size() == 1);
  doomed->stream().write("\x7Fonly half a frame");
  doomed.reset();
  for (int tick = 0; tick < 10; ++tick) {
    witness.see_tick();
  }
}

TEST_CASE("a slow client gets fewer snapshots, and its mirror is still right") {
  constexpr int ticks = 150;
  LiveWorld live(small_buffers());
  Witness witness(live);
  const auto slow = live.connect();
  live.subscribe(*slow, test::everything());
  for (int tick = 0; tick < ticks; ++tick) {
    witness.see_tick(churn());
  }
  // The answer to a batch comes after the backlog, so once it has come the next tick is not
  // skipped.
  wire::Mirror mirror;
  int snapshots = 0;
  slow->send_batch({});
  live.tick_with_inputs();
  for (auto message = slow->receive(); !message.has_acknowledgement(); message = slow->receive()) {
    mirror.apply(message.snapshot());
    ++snapshots;
  }
  CHECK(snapshots < ticks / 2);
  witness.see_tick();
  while (mirror.tick() < live.report().tick) {
    mirror.apply(test::next_snapshot(*slow));
  }
  CHECK(mirror.entities() == live.entities_within({}, 100));
}

TEST_CASE("a client that stops reading is dropped while another is served") {
  Limits limits = small_buffers();
  v1::Subscribe request = test::everything();
  std::string reason;
  SECTION("by the time since it last read") {
    limits.stall_time = std::chrono::milliseconds(200);
    reason = "stopped reading";
  }
  SECTION("by the events that pile up for it") {
    limits.backlog_bytes = 100000;
    request.set_events(true);
    reason = "too far behind";
  }
  LiveWorld live(limits);
  Witness witness(live);
  const auto stalled = live.connect();
  live.subscribe(*stalled, request);
  while (live.notices().empty()) {
    witness.see_tick(churn());
  }
  CHECK_THAT(live.notices(), contains(reason));
  CHECK_THROWS_AS(stalled->receive(v1::ServerMessage::kWelcome), EnvironmentError);
  witness.see_tick();
}

TEST_CASE("a flood of batches is slowed to the queue's bound, and none is lost") {
  Limits limits = test::patient_limits();
  limits.total_load = 10;
  LiveWorld live(limits);
  const std::array clients{live.connect(), live.connect()};
  for (int batch = 0; batch < 50; ++batch) {
    for (const auto& client : clients) {
      client->send_batch(std::vector{test::place_actor("p1", {})});
    }
  }
  for (std::size_t applied = 0; applied < 100;) {
    const std::size_t batches = live.tick_with_inputs().batches.size();
    // Each is a load of 2.
    REQUIRE(batches <= 5);
    applied += batches;
  }
  for (const auto& client : clients) {
    for (std::uint64_t number = 1; number <= 50; ++number) {
      REQUIRE(test::next_acknowledgement(*client).number() == number);
    }
  }
}

}  // namespace throng::net

#include <random>

#include "net/live_world.hpp"
#include "support/catch.hpp"
#include "wire/framing.hpp"

namespace throng::net {
namespace {

using test::LiveWorld;
using test::RawClient;

/// A well-behaved client, whose every tick is checked.
class Witness {
 public:
  explicit Witness(LiveWorld& live) : live_(live), client_(live.connect()) {
    client_->subscribe(test::circle({}, 3));
    mirror_.apply(client_->next_snapshot());
  }

  void see_tick(std::vector<sim::Command> commands = {}) {
    live_.tick(std::move(commands));
    while (mirror_.tick() < raw(live_.report().tick)) {
      mirror_.apply(client_->next_snapshot());
    }
    REQUIRE(live_.fault_in(mirror_, {{}, 3, 5}).empty());
  }

 private:
  LiveWorld& live_;
  std::unique_ptr<RawClient> client_;
  client::Mirror mirror_;
};

/// Replaces 100 actors with long keys, which makes some 15 kB of snapshot, and twice that of
/// events.
std::vector<sim::Command> churn() {
  std::vector<sim::Command> commands;
  for (int actor = 0; actor < 100; ++actor) {
    const std::string key = std::to_string(actor) + std::string(100, 'k');
    commands.push_back(test::despawn(key));
    commands.push_back(test::place_actor(key, {18, 0, -18}));
  }
  return commands;
}

test::LiveOptions small_buffers() {
  test::LiveOptions options;
  options.limits.send_buffer_bytes = 4096;
  return options;
}

}  // namespace

TEST_CASE("garbage gets a refusal and closes that one connection") {
  LiveWorld live;
  Witness witness(live);
  std::mt19937 random(3);
  for (int round = 0; round < 40; ++round) {
    RawClient client(live.address());
    if (round % 2 == 0) {
      client.greet();
    }
    std::string noise;
    for (int count = 0; count < 200; ++count) {
      noise += static_cast<char>(random());
    }
    std::string frame;
    wire::append_frame(frame, noise);
    client.write(frame);
    CHECK(client.next_refusal().code() == v1::REFUSAL_CODE_MALFORMED);
    CHECK_THROWS_WITH(client.receive(), contains("closed the connection"));
    witness.see_tick();
  }
}

TEST_CASE("an oversized frame is refused from its length alone") {
  LiveWorld live;
  Witness witness(live);
  RawClient client(live.address());
  std::size_t limit = max_hello_bytes;
  if (GENERATE(false, true)) {
    limit = client.greet().max_message_bytes();
  }
  std::string frame;
  wire::append_frame(frame, std::string(limit + 1, 'x'));
  client.write(frame.substr(0, 8));
  CHECK(client.next_refusal().code() == v1::REFUSAL_CODE_TOO_LARGE);
  witness.see_tick();
}

TEST_CASE("a client that never says hello is dropped") {
  test::LiveOptions options;
  options.limits.hello_time = std::chrono::milliseconds(20);
  LiveWorld live(options);
  CHECK(RawClient(live.address()).next_refusal().code() == v1::REFUSAL_CODE_NO_HELLO);
}

TEST_CASE("silent connections keep nobody out") {
  test::LiveOptions options;
  options.limits.strangers = 2;
  options.limits.clients = 1;
  LiveWorld live(options);
  RawClient oldest(live.address());
  const RawClient silent(live.address());
  Witness(live).see_tick();
  CHECK(oldest.next_refusal().code() == v1::REFUSAL_CODE_NO_HELLO);
}

TEST_CASE("a client that trickles a message is dropped while another is served") {
  test::LiveOptions options;
  options.limits.stall_time = std::chrono::milliseconds(200);
  LiveWorld live(options);
  Witness witness(live);
  const auto trickler = live.connect();
  trickler->write("\xFF\xFF\x3F");
  while (live.notices().empty()) {
    trickler->write("x");
    witness.see_tick();
  }
  CHECK_THAT(live.notices(), contains("did not come whole in time"));
  witness.see_tick();
}

TEST_CASE("a client past the limit is refused, and gets in once another has left") {
  test::LiveOptions options;
  options.limits.clients = 1;
  LiveWorld live(options);
  const auto replaced = live.connect("name: 'realm'");
  const auto first = live.connect("name: 'realm'");
  CHECK_THROWS_WITH(live.connect(), contains("its limit of 1 clients"));
  first->end_writing();
  CHECK_THROWS_AS(first->receive(), client::Error);
  CHECK_NOTHROW(live.connect());
}

TEST_CASE("observers cannot keep a game out, nor games an admin with a token") {
  test::LiveOptions options;
  options.limits.clients = 1;
  options.tokens.add(Role::admin, "key", "");
  LiveWorld live(options);
  const auto observer = live.connect("token: 'key' role: ROLE_OBSERVER");
  CHECK_THROWS(live.connect("token: 'key' role: ROLE_OBSERVER"));
  const auto game = live.connect("token: 'key' role: ROLE_GAME");
  CHECK_THROWS(live.connect("token: 'key' role: ROLE_GAME"));
  CHECK_NOTHROW(live.connect("token: 'key'"));
}

TEST_CASE("a client that vanishes harms no other, and its batch is applied") {
  LiveWorld live;
  Witness witness(live);
  auto doomed = live.connect();
  doomed->subscribe(test::everything());
  doomed->send_batch(std::vector{test::place_actor("p1", {1, 0, 1})});
  CHECK(live.tick_with_inputs().commands.size() == 1);
  doomed->write("\x7Fonly half a frame");
  doomed.reset();
  for (int tick = 0; tick < 10; ++tick) {
    witness.see_tick();
  }
}

TEST_CASE("a slow client gets fewer snapshots and every event, and its mirror is still right") {
  constexpr int ticks = 150;
  LiveWorld live(small_buffers());
  Witness witness(live);
  const auto slow = live.connect();
  slow->listen();
  slow->sync();
  v1::Subscribe request = test::everything();
  const bool is_packed = GENERATE(false, true);
  request.set_encoding(is_packed ? v1::ENCODING_PACKED : v1::ENCODING_PLAIN);
  slow->subscribe(request);
  for (int tick = 0; tick < ticks; ++tick) {
    witness.see_tick(churn());
  }
  client::Mirror mirror;
  int snapshots = 0;
  std::uint64_t events = 0;
  while (mirror.tick() < ticks) {
    const v1::ServerMessage message = slow->receive();
    if (message.has_events()) {
      REQUIRE(message.events().first() == events + 1);
      events += message.events().events_size();
    } else if (message.has_snapshot()) {
      mirror.apply(message.snapshot());
      ++snapshots;
    }
  }
  CHECK(snapshots < ticks / 2);
  CHECK(events == 200 * ticks - 100);
  CHECK(live.fault_in(mirror, is_packed ? test::packed_bounds({}) : test::MirrorBounds()).empty());
  CHECK(live.server().metrics().snapshots_dropped > ticks / 2);
}

TEST_CASE("a client that stops reading is dropped while another is served") {
  test::LiveOptions options = small_buffers();
  std::string reason;
  SECTION("by the time since it last read") {
    options.limits.stall_time = std::chrono::milliseconds(200);
    reason = "stopped reading";
  }
  SECTION("by the events that it has yet to read") {
    options.event_bytes = 100000;
    reason = "too far behind in reading events";
  }
  SECTION("by the answers that pile up for it") {
    options.limits.backlog_bytes = 100;
    reason = "too far behind in reading its answers";
  }
  LiveWorld live(options);
  Witness witness(live);
  const auto stalled = live.connect();
  stalled->listen();
  stalled->subscribe(test::everything());
  while (live.notices().empty()) {
    stalled->send_batch({});
    witness.see_tick(churn());
  }
  CHECK_THAT(live.notices(), contains(reason));
  CHECK_THROWS_AS(stalled->receive(v1::ServerMessage::kWelcome), client::Error);
  witness.see_tick();
}

TEST_CASE("a flood of batches is slowed to the queue's bound, and none is lost") {
  test::LiveOptions options;
  options.limits.total_load = 10;
  LiveWorld live(options);
  const std::array clients{live.connect(), live.connect()};
  for (int batch = 0; batch < 50; ++batch) {
    for (const auto& client : clients) {
      client->send_batch(std::vector{test::place_actor("p1", {})});
    }
  }
  // Neither is being read from, and each is told that the server is still there.
  for (const auto& client : clients) {
    CHECK(client->receive().has_ping());
  }
  for (std::size_t applied = 0; applied < 100;) {
    const std::size_t batches = live.tick_with_inputs().batches.size();
    // Each is a load of 2.
    REQUIRE(batches <= 5);
    applied += batches;
  }
  for (const auto& client : clients) {
    for (std::uint64_t number = 1; number <= 50; ++number) {
      REQUIRE(client->next_acknowledgement().number() == number);
    }
  }
}

}  // namespace throng::net

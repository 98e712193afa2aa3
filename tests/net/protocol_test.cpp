#include "core/error.hpp"
#include "net/live_world.hpp"
#include "support/catch.hpp"

namespace throng::net {

using test::LiveWorld;

TEST_CASE("a hello is answered with the tick rate, the names and the bounds") {
  LiveWorld live;
  Client client(live.server().address());
  const v1::Welcome welcome = client.greet("game");
  CHECK(welcome.protocol_version() == 1);
  CHECK(welcome.tick_rate() == 100);
  REQUIRE(welcome.instances_size() == 1);
  const v1::InstanceInfo& main = welcome.instances(0);
  CHECK(std::count(main.archetypes().begin(), main.archetypes().end(), "rabbit") == 1);
  CHECK(main.bounds().high().x() == Approx(20).margin(1));
  CHECK(main.bounds().low().z() == Approx(-20).margin(1));
}

TEST_CASE("a batch is acknowledged with its tick and a result for each command") {
  LiveWorld live;
  const auto client = live.connect();
  live.tick();
  const std::vector batch{test::place_actor("p1", {1, 0, 1}), test::despawn("nobody"),
                          sim::Command(), test::place_actor("p2", {2, 0, 2})};
  client->send_batch(batch);
  CHECK(live.tick_with_inputs().batches == std::vector<replay::BatchOrigin>{{"test", 1, 4}});
  const v1::Acknowledgement answer = test::next_acknowledgement(*client);
  CHECK(answer.number() == 1);
  CHECK(answer.tick() == 2);
  REQUIRE(answer.results_size() == 4);
  CHECK_THAT(answer.results(1).refusal(), contains("nobody"));
  CHECK_FALSE(answer.results(2).refusal().empty());
  CHECK(live.entities_within({}, 100).at(EntityId{answer.results(0).id()}).key == "p1");
  CHECK(live.entities_within({}, 100).at(EntityId{answer.results(3).id()}).key == "p2");
}

TEST_CASE("a mirror equals the server's state as entities enter and leave its area") {
  LiveWorld live;
  const auto client = live.connect();
  wire::Mirror mirror;
  int leaves = 0;
  for (const Vec2 centre : {Vec2{0, 0}, Vec2{5, 0}}) {
    live.subscribe(*client, test::circle(centre, 6));
    for (int tick = 0; tick < 60; ++tick) {
      const v1::Snapshot snapshot = test::next_snapshot(*client);
      mirror.apply(snapshot);
      leaves += snapshot.left_size();
      REQUIRE(mirror.tick() == live.report().tick);
      REQUIRE(mirror.entities() == live.entities_within(centre, 6));
      // It crosses the area, and is replaced by another of its name as it does.
      const Vec3 position{static_cast<float>(tick % 30) - 15, 0, 0};
      live.tick({tick % 30 == 16 ? test::despawn("p1") : test::place_actor("p1", position)});
    }
    mirror.apply(test::next_snapshot(*client));
  }
  CHECK(leaves >= 8);
}

TEST_CASE("snapshots and stats come no more often than asked, and events at every tick") {
  LiveWorld live;
  const auto client = live.connect();
  v1::Subscribe request = test::everything();
  request.set_events(true);
  request.set_stats(true);
  request.set_every_ticks(10);
  live.subscribe(*client, request);
  CHECK(test::next_snapshot(*client).tick() == 1);
  live.tick({test::despawn("ox")});
  const v1::TickEvents events = client->receive().events();
  CHECK(events.tick() == 2);
  REQUIRE(events.events_size() == 1);
  CHECK(events.events(0).kind() == v1::EVENT_KIND_DESPAWNED);
  CHECK(events.events(0).key() == "ox");
  while (live.report().tick < Tick{11}) {
    live.tick();
  }
  const v1::Stats stats = client->receive(v1::ServerMessage::kStats).stats();
  CHECK(stats.tick() == 11);
  CHECK(stats.hash() == live.report().hash);
  CHECK(stats.npcs() == 20);
  CHECK(stats.clients() == 1);
  CHECK(client->receive().snapshot().left_size() == 1);
}

TEST_CASE("a client that closes its own half still hears how its batch went") {
  LiveWorld live;
  const auto client = live.connect();
  client->send_batch(std::vector{test::despawn("ox")});
  client->stream().end_writing();
  live.tick_with_inputs();
  CHECK(test::next_acknowledgement(*client).results(0).refusal().empty());
  CHECK_THROWS_WITH(client->receive(), contains("closed the connection"));
}

TEST_CASE("a message that breaks the protocol is refused with its reason") {
  LiveWorld live;
  const auto client = live.connect();
  v1::ClientMessage message;
  std::string reason;
  SECTION("a second hello") {
    message.mutable_hello()->set_protocol_version(1);
    reason = "only once";
  }
  SECTION("no body") {
    reason = "empty";
  }
  SECTION("a batch number again") {
    client->send_batch({});
    message.mutable_batch()->set_number(1);
    reason = "out of order";
  }
  SECTION("a command with a tick") {
    message.mutable_batch()->set_number(1);
    message.mutable_batch()->add_commands()->set_tick(9);
    reason = "names a tick";
  }
  SECTION("too many commands") {
    message.mutable_batch()->set_number(1);
    for (std::size_t count = 0; count <= max_batch_commands; ++count) {
      message.mutable_batch()->add_commands();
    }
    reason = "over the limit";
  }
  SECTION("an area that is not a number") {
    *message.mutable_subscribe() = test::circle({NAN, 0}, 5);
    reason = "finite";
  }
  SECTION("an unknown layer") {
    message.mutable_subscribe()->add_layers("fear");
    reason = "no such layer";
  }
  SECTION("an unknown instance") {
    message.mutable_subscribe()->set_instance("cave");
    reason = "no such instance";
  }
  client->send(message);
  CHECK_THAT(test::next_refusal(*client).reason(), contains(reason));
  CHECK_THROWS_WITH(client->receive(), contains("closed the connection"));
  CHECK(live.tick().commands.empty());
}

TEST_CASE("a hello for another version of the protocol is refused as that") {
  LiveWorld live;
  Client client(live.server().address());
  v1::ClientMessage message;
  message.mutable_hello()->set_protocol_version(2);
  client.send(message);
  CHECK(test::next_refusal(client).code() == v1::REFUSAL_CODE_UNSUPPORTED_VERSION);
}

TEST_CASE("a server that stops acknowledges its last tick and then says that it is stopping") {
  LiveWorld live;
  const auto client = live.connect();
  client->send_batch({});
  live.tick_with_inputs();
  live.server().stop();
  CHECK(client->receive().has_acknowledgement());
  CHECK(client->receive().refusal().code() == v1::REFUSAL_CODE_SERVER_STOPPING);
}

TEST_CASE("a subscriber gets a layer within its area, and that changes no hash") {
  const auto run = [](bool is_watched) {
    LiveWorld live;
    const auto client = live.connect();
    v1::Subscribe request = test::circle({1, 1}, 2.5F);
    if (is_watched) {
      request.add_layers("scent");
    }
    request.set_every_ticks(is_watched ? 1 : 1000);
    live.subscribe(*client, request);
    live.tick({{sim::Stamp{"scent", Vec3{1, 0, 1}, 4}}});
    while (raw(live.report().tick) < 100) {
      client->send_batch({});
      live.tick_with_inputs();
      for (v1::ServerMessage message; !message.has_acknowledgement();) {
        message = client->receive();
        if (message.has_layer()) {
          CHECK(is_watched);
          CHECK(message.layer().tick() == 50);
          CHECK(message.layer().name() == "scent");
          std::vector<float> values(message.layer().value().begin(), message.layer().value().end());
          std::sort(values.begin(), values.end());
          CHECK(values == std::vector<float>{3, 3, 3, 3, 4});
          is_watched = false;
        }
      }
    }
    CHECK(!is_watched);
    return live.report().hash;
  };
  CHECK(run(true) == run(false));
}

TEST_CASE("a port that is in use is an error of the environment") {
  const Server first({"127.0.0.1", 0});
  CHECK(first.is_loopback());
  CHECK_THROWS_AS(Server(first.address()), EnvironmentError);
}

TEST_CASE("a reload holds up only its sender, and clients get the new names and a full snapshot") {
  LiveWorld live;
  const auto designer = live.connect();
  const auto game = live.connect();
  live.subscribe(*game, test::everything());
  CHECK(test::next_snapshot(*game).full());
  live.folder().write("world.yaml", R"(
tick_rate: 100
map: yard.obj
archetypes: {hen: {}, ox: {}}
spawns: [{archetype: ox, key: ox}]
)");
  std::unique_lock slow_disk(live.disk);
  designer->send_batch(std::vector<sim::Command>{{sim::Reload{}}});
  designer->send_batch(std::vector<sim::Command>{{sim::Spawn{"h", "hen", Vec3{}}}});
  game->send_batch(std::vector{test::place_actor("p1", {})});
  CHECK(live.tick_with_inputs().commands.size() == 1);
  CHECK(test::next_acknowledgement(*game).results(0).refusal().empty());
  CHECK(live.tick().batches.empty());
  slow_disk.unlock();
  while (live.report().worlds[0].view->npcs != 2) {
    live.tick_with_inputs();
  }
  for (std::uint64_t number = 1; number <= 2; ++number) {
    const v1::Acknowledgement answer = test::next_acknowledgement(*designer);
    CHECK(answer.number() == number);
    CHECK(answer.results(0).refusal().empty());
  }
  CHECK(game->receive(v1::ServerMessage::kInstance).instance().archetypes(0) == "hen");
  v1::Snapshot snapshot;
  while (!snapshot.full()) {
    live.tick();
    snapshot = test::next_snapshot(*game);
  }
  CHECK(snapshot.entered(0).archetype() == 1);
  CHECK(Client(live.server().address()).greet("late").instances(0).archetypes(0) == "hen");
}

}  // namespace throng::net

#include "core/error.hpp"
#include "net/live_world.hpp"
#include "support/catch.hpp"

namespace throng::net {

using test::from_text;
using test::LiveWorld;
using test::RawClient;

TEST_CASE("a hello is answered with the tick rate, the names and the bounds") {
  LiveWorld live;
  const v1::Welcome welcome = RawClient(live.address()).greet();
  CHECK(welcome.protocol_version() == 1);
  CHECK(welcome.tick_rate() == 100);
  CHECK(welcome.role() == v1::ROLE_ADMIN);
  REQUIRE(welcome.instances_size() == 1);
  const v1::InstanceInfo& main = welcome.instances(0);
  CHECK(std::count(main.archetypes().begin(), main.archetypes().end(), "rabbit") == 1);
  CHECK(main.bounds().high().x() == Approx(20).margin(1));
  CHECK(main.bounds().low().z() == Approx(-20).margin(1));
}

TEST_CASE("a batch is acknowledged with its tick and a result for each command") {
  LiveWorld live;
  const auto client = live.connect("name: 'test'");
  live.tick();
  client->send_batch(std::vector{test::place_actor("p1", {1, 0, 1}), test::despawn("nobody"),
                                 sim::Command(), test::place_actor("p2", {2, 0, 2})});
  CHECK(live.tick_with_inputs().batches == std::vector<replay::BatchOrigin>{{"test", 1, 4}});
  const v1::Acknowledgement answer = client->next_acknowledgement();
  CHECK(answer.number() == 1);
  CHECK(answer.tick() == 2);
  REQUIRE(answer.results_size() == 4);
  CHECK_THAT(answer.results(1).refusal(), contains("nobody"));
  CHECK_FALSE(answer.results(2).refusal().empty());
  client->subscribe(test::everything());
  client::Mirror mirror;
  mirror.apply(client->next_snapshot());
  CHECK(mirror.find(answer.results(0).id())->key == "p1");
  CHECK(mirror.find(answer.results(3).id())->key == "p2");
}

TEST_CASE("a command that names a tick, or that the role does not allow, harms no other") {
  LiveWorld live;
  const auto client = live.connect("role: ROLE_GAME");
  client->send(
      from_text<v1::ClientMessage>("batch {number: 1 commands {tick: 9 despawn {key: 'ox'}} "
                                   "commands {reload {}} commands {despawn {key: 'ox'}}}"));
  live.tick_with_inputs();
  const v1::Acknowledgement answer = client->next_acknowledgement();
  CHECK_THAT(answer.results(0).refusal(), contains("names a tick"));
  CHECK_THAT(answer.results(1).refusal(), contains("only an admin"));
  CHECK(answer.results(2).refusal().empty());
}

TEST_CASE("a client that closes its own half still hears how its batch went") {
  LiveWorld live;
  const auto client = live.connect();
  client->send_batch(std::vector{test::despawn("ox")});
  client->end_writing();
  live.tick_with_inputs();
  CHECK(client->next_acknowledgement().results(0).refusal().empty());
  CHECK_THROWS_WITH(client->receive(), contains("closed the connection"));
}

TEST_CASE("a message that breaks the protocol is refused with its reason") {
  LiveWorld live;
  const auto client = live.connect();
  client->send_batch({});
  std::string many = "batch {number: 2";
  for (std::size_t count = 0; count <= max_batch_commands; ++count) {
    many += " commands {}";
  }
  using Case = std::pair<std::string, std::string>;
  const Case each = GENERATE_COPY(
      Case{"hello {protocol_version: 1}", "only once"}, Case{"", "empty"},
      Case{"batch {number: 1}", "out of order"}, Case{many + "}", "over the limit"},
      Case{"subscribe {areas {centre {x: nan} radius: 5}}", "finite"},
      Case{"subscribe {around {radius: 5}}", "id or key"},
      Case{"subscribe {hysteresis: nan}", "hysteresis"},
      Case{"subscribe {precision: 0}", "precision"}, Case{"subscribe {encoding: 9}", "encoding"});
  client->send(from_text<v1::ClientMessage>(each.first));
  const v1::Refusal refusal = client->next_refusal();
  CHECK_THAT(refusal.reason(), contains(each.second));
  CHECK_FALSE(refusal.retry());
  CHECK_THROWS_WITH(client->receive(), contains("closed the connection"));
  CHECK(live.tick().commands.empty());
}

TEST_CASE("a hello for another version of the protocol is refused as that") {
  LiveWorld live;
  RawClient client(live.address());
  client.send(from_text<v1::ClientMessage>("hello {protocol_version: 2}"));
  CHECK(client.next_refusal().code() == v1::REFUSAL_CODE_UNSUPPORTED_VERSION);
}

TEST_CASE("a server that stops acknowledges its last tick and then says that it is stopping") {
  LiveWorld live;
  const auto client = live.connect();
  client->send_batch({});
  live.tick_with_inputs();
  live.server().stop();
  CHECK(client->receive().has_acknowledgement());
  const v1::Refusal refusal = client->receive().refusal();
  CHECK(refusal.code() == v1::REFUSAL_CODE_SERVER_STOPPING);
  CHECK(refusal.retry());
}

TEST_CASE("a port that is in use is an error of the environment") {
  const Server first(ServerOptions{{{"127.0.0.1", 0}}});
  CHECK(first.is_loopback());
  CHECK_THROWS_AS(Server(ServerOptions{{first.address()}}), EnvironmentError);
  CHECK_THROWS_WITH(Server(ServerOptions{{{"127.0.0.1", 0}, first.http_address()}}),
                    contains("--http"));
}

TEST_CASE("a reload holds up only its sender, and clients get the new names and a full snapshot") {
  LiveWorld live;
  const auto designer = live.connect();
  const auto game = live.connect();
  game->subscribe(test::everything());
  CHECK(game->next_snapshot().full());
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
  CHECK(game->next_acknowledgement().results(0).refusal().empty());
  CHECK(live.tick().batches.empty());

  slow_disk.unlock();
  while (live.view().npcs != 2) {
    live.tick_with_inputs();
  }
  for (std::uint64_t number = 1; number <= 2; ++number) {
    const v1::Acknowledgement answer = designer->next_acknowledgement();
    CHECK(answer.number() == number);
    CHECK(answer.results(0).refusal().empty());
  }
  CHECK(game->receive(v1::ServerMessage::kInstance).instance().archetypes(0) == "hen");
  const v1::Snapshot snapshot = game->next_snapshot();
  CHECK(snapshot.full());
  CHECK(snapshot.entered(0).archetype() == 1);
  CHECK(RawClient(live.address()).greet().instances(0).archetypes(0) == "hen");
}

}  // namespace throng::net

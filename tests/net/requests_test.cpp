#include "net/live_world.hpp"
#include "support/catch.hpp"

namespace throng::net {
namespace {

using test::from_text;
using test::LiveWorld;

v1::Reply ask(test::RawClient& client, const std::string& request) {
  client.request(from_text<v1::Request>(request));
  return client.next_reply();
}

}  // namespace

TEST_CASE("queries see each instance's own doors") {
  LiveWorld live;
  live.tick({{sim::CreateInstance(), "cave"},
             {sim::SetDoor{"wall", false, {.position = Vec3{}, .size = Vec3{1, 3, 60}}}, "cave"}});
  const auto client = live.connect("role: ROLE_OBSERVER");
  client->subscribe(from_text<v1::Subscribe>("stats: true"));
  for (int tick = 0; tick < 25; ++tick) {
    live.tick();
  }
  while (client->receive(v1::ServerMessage::kStats).stats().tick() < 26) {
  }
  const std::string ends = "{from {x: -3 y: 1 z: -4} to {x: 3 y: 1 z: 4}}";
  const v1::Reply open = ask(*client, "id: 7 path " + ends);
  CHECK(open.id() == 7);
  CHECK(open.tick() == 26);
  CHECK(open.path().status() == v1::PATH_STATUS_COMPLETE);
  CHECK(open.path().length() == Approx(10).margin(0.05));
  CHECK(open.path().points_size() == 2);
  CHECK(ask(*client, "instance: 'cave' path " + ends).path().status() ==
        v1::PATH_STATUS_UNREACHABLE);
  CHECK(ask(*client, "sight " + ends).sight().clear());
  CHECK(ask(*client, "instance: 'cave' sight " + ends).ShortDebugString() == "tick: 26 sight { }");
  CHECK(ask(*client, "nearest {point {x: 22 y: 9} archetype: 'ox'}").nearest().point().x() ==
        Approx(19.5).margin(0.4));
  CHECK_FALSE(ask(*client, "nearest {point {x: 22} radius: 1}").nearest().has_point());
}

TEST_CASE("a bad request is refused with its reason, and the connection goes on") {
  LiveWorld live;
  live.run();
  const auto client = live.connect();
  for (const auto& [request, reason] : std::initializer_list<std::pair<const char*, const char*>>{
           {"", "empty"},
           {"path {from {}}", "needs 'to'"},
           {"sight {from {x: nan} to {}}", "from"},
           {"nearest {point {} radius: 1e9}", "radius"},
           {"nearest {point {} archetype: 'oz'}", "ox"},
           {"instance: 'cave' sight {}", "no instance"},
           {"instance: 'cave' inspect {}", "no instance"},
           {"inspect {entity {key: 'elk'}}", "elk"},
           {"speed {factor: nan}", "factor"},
           {"step {}", "pause it first"},
           {"checkpoint {}", "--data"},
           {"instance: 'cave' pause {}", "one clock"}}) {
    CAPTURE(request);
    CHECK_THAT(ask(*client, request).refusal(), contains(reason));
  }
}

TEST_CASE(
    "a stepped clock applies each batch at the step after it, and replies after the snapshot") {
  LiveWorld live({.clock = v1::CLOCK_MODE_STEPPED});
  live.run();
  const auto game = live.connect("role: ROLE_GAME");
  game->subscribe(test::everything());
  for (int round = 0; round < 20; ++round) {
    game->send_batch(std::vector{test::place_actor("p1", {})});
    game->request(from_text<v1::Request>("step {ticks: 3}"));
  }
  std::uint64_t shown = 0;
  for (std::uint64_t replies = 0; replies < 20;) {
    const v1::ServerMessage message = game->receive();
    shown = std::max(shown, message.snapshot().tick());
    if (message.has_acknowledgement()) {
      CHECK(message.acknowledgement().tick() == 3 * message.acknowledgement().number() - 2);
    } else if (message.has_reply()) {
      CHECK(message.reply().tick() == 3 * ++replies);
      CHECK(shown >= message.reply().tick());
    }
  }
  CHECK(ask(*game, "step {until: 62}").tick() == 62);
  CHECK(ask(*game, "step {until: 62}").tick() == 62);
  CHECK_THAT(ask(*game, "pause {}").refusal(), contains("role admin"));
  CHECK_THAT(ask(*live.connect("role: ROLE_OBSERVER"), "step {}").refusal(), contains("role game"));
  CHECK_THAT(ask(*live.connect(), "resume {}").refusal(), contains("stepped"));
}

TEST_CASE("two reloads before one step are both applied") {
  LiveWorld live({.clock = v1::CLOCK_MODE_STEPPED});
  live.run();
  const auto admin = live.connect();
  for (int batch = 0; batch < 2; ++batch) {
    admin->send_batch(std::vector<sim::Command>{{sim::Reload{}}});
  }
  admin->request(from_text<v1::Request>("step {}"));
  for (int batch = 0; batch < 2; ++batch) {
    CHECK(admin->next_acknowledgement().results(0).refusal().empty());
  }
  CHECK(admin->next_reply().tick() == 1);
}

TEST_CASE("an admin pauses, steps, inspects, sets the speed and resumes") {
  LiveWorld live;
  live.run();
  const auto admin = live.connect();
  const v1::Reply paused = ask(*admin, "pause {}");
  CHECK(paused.clock().mode() == v1::CLOCK_MODE_PAUSED);
  const auto game = live.connect("role: ROLE_GAME");
  game->send_batch(std::vector<sim::Command>{{sim::SetHealth{{.key = "ox"}, 40}}});
  game->sync();
  CHECK_THAT(ask(*game, "step {}").refusal(), contains("role admin"));
  const auto inspect_ox = [&] {
    return ask(*admin, "inspect {entity {key: 'ox'}}").ShortDebugString();
  };
  CHECK_THAT(inspect_ox(),
             contains(R"("entities.hp" value: "100")") && contains(R"("archetype" value: "ox")"));
  CHECK(ask(*admin, "step {}").tick() == paused.tick() + 1);
  CHECK(game->next_acknowledgement().tick() == paused.tick() + 1);
  CHECK_THAT(inspect_ox(), contains(R"("entities.hp" value: "40")"));
  CHECK_THAT(ask(*admin, "inspect {}").ShortDebugString(),
             contains(R"("globals.seed" value: "5")"));

  const auto runaway = live.connect();
  runaway->request(from_text<v1::Request>("step {ticks: 4000000000}"));
  runaway->sync();
  ask(*admin, "pause {}");
  CHECK_THAT(runaway->next_reply().refusal(), contains("a pause has ended"));

  CHECK(ask(*admin, "speed {factor: 8}").clock().speed() == 8);
  const v1::Reply resumed = ask(*admin, "resume {}");
  CHECK(resumed.clock().mode() == v1::CLOCK_MODE_FREE);
  game->send_batch({});
  CHECK(game->next_acknowledgement().tick() > resumed.tick());
}

TEST_CASE("on a running clock a control waits for its sender's batches") {
  LiveWorld live;
  live.run();
  const auto admin = live.connect();
  for (int round = 0; round < 5; ++round) {
    admin->send_batch(std::vector{test::place_actor(std::to_string(round), {})});
    CHECK(ask(*admin, fmt::format("inspect {{entity {{key: '{}'}}}}", round)).has_inspection());
  }
}

TEST_CASE("a step ends with its connection, and frees its name and its place") {
  test::LiveOptions options{.clock = v1::CLOCK_MODE_STEPPED};
  options.limits.clients = 1;
  LiveWorld live(options);
  live.run();
  auto game = live.connect("name: 'realm'");
  game->request(from_text<v1::Request>("step {ticks: 4000000000}"));
  game->sync();
  game.reset();
  if (GENERATE(false, true)) {
    while (live.server().metrics().clients[2] > 0) {
      std::this_thread::yield();
    }
  }
  game = live.connect("name: 'realm'");
  const std::uint64_t tick = ask(*game, "step {}").tick();
  CHECK(ask(*game, "step {}").tick() == tick + 1);
}

TEST_CASE("a game that sends too much for one step is told so, and does not hang") {
  test::LiveOptions options{.clock = v1::CLOCK_MODE_STEPPED};
  options.limits.client_load = options.limits.total_load = 10;
  LiveWorld live(options);
  const auto game = live.connect();
  for (int batch = 0; batch < 11; ++batch) {
    game->send_batch({});
  }
  CHECK_THAT(game->next_refusal().reason(), contains("step sooner"));
}

}  // namespace throng::net

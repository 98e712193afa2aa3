// What a named game can count on from one connection to the next.

#include <numeric>
#include <throng/client.hpp>

#include "net/live_world.hpp"
#include "support/catch.hpp"

namespace throng::net {
namespace {

using test::from_text;
using test::LiveWorld;
using test::RawClient;

const std::vector<sim::Command> spawn_ox{{sim::Spawn{{}, "ox", Vec3{}}}};

/// The tick's own thread learns of it with the next deliveries.
void hang_up(LiveWorld& live, std::unique_ptr<RawClient> client) {
  client->end_writing();
  CHECK_THROWS(client->receive(v1::ServerMessage::kWelcome));
  // The server ends its half before it tells the tick, but greets nobody in between.
  live.connect();
}

}  // namespace

TEST_CASE("a batch that is sent again is applied once, and gets its first answer") {
  LiveWorld live;
  const auto first = live.connect("name: 'realm'");
  first->send_batch(spawn_ox, 5);
  first->sync();
  const bool is_applied_yet = GENERATE(false, true);
  if (is_applied_yet) {
    live.tick();
    first->next_acknowledgement();
  }

  RawClient second(live.address());
  CHECK(second.greet(from_text<v1::Hello>("name: 'realm'")).last_batch() == 5);
  CHECK(first->next_refusal().code() == v1::REFUSAL_CODE_REPLACED);
  second.send_batch(spawn_ox, 5);
  if (!is_applied_yet) {
    second.sync();
  }
  second.send_batch({}, 6);
  while (live.tick_with_inputs().batches.back().number != 6) {
  }
  const v1::Acknowledgement answer = second.next_acknowledgement();
  CHECK(answer.tick() == 1);
  CHECK(answer.repeated() == is_applied_yet);
  CHECK(answer.results(0).id() == 22);
  CHECK(second.next_acknowledgement().number() == 6);
  CHECK(live.view().npcs == 22);
}

TEST_CASE("a returning game is acknowledged what it missed, until it has confirmed that") {
  LiveWorld live;
  const auto first = live.connect("name: 'realm' session: 1");
  for (int batch = 0; batch < 3; ++batch) {
    first->send_batch(spawn_ox);
    live.tick_with_inputs();
    first->next_acknowledgement();
  }
  const auto second = live.connect("name: 'realm' session: 1 acknowledged: 1");
  CHECK(second->next_acknowledgement().results(0).id() == 23);
  CHECK(second->next_acknowledgement().results(0).id() == 24);

  second->confirm(from_text<v1::Confirm>("batch: 3"));
  second->send_batch({}, 4);
  live.tick_with_inputs();
  second->next_acknowledgement();
  second->send_batch(spawn_ox, 2);
  CHECK(second->next_acknowledgement().ShortDebugString() ==
        "number: 2 repeated: true forgotten: true");
}

TEST_CASE("a game that has been shut out cannot take its name back") {
  LiveWorld live;
  const auto old = live.connect("name: 'realm' session: 1");
  auto heir = live.connect("name: 'realm' session: 2");
  if (GENERATE(false, true)) {
    heir->send_batch({});
    live.tick_with_inputs();
    hang_up(live, std::move(heir));
  }
  CHECK_THROWS_WITH(live.connect("name: 'realm' session: 1 acknowledged: 0"),
                    contains("has taken its name"));
}

TEST_CASE("events are numbered across worlds, and resumed from any of them") {
  LiveWorld live;
  const auto client = live.connect();
  client->listen();
  CHECK(client->next_listening().after() == 0);
  live.tick({test::place_actor("a", {}),
             test::place_actor("b", {}),
             {sim::CreateInstance(), "cave"},
             {sim::Despawn{{.key = "ox"}}, "cave"}});
  CHECK(client->next_events().events_size() == 3);
  CHECK(client->next_events().first() == 4);

  client->listen(from_text<v1::Listen>("after: 1 timeline: 77"));
  CHECK_FALSE(client->next_listening().resynchronised());
  const v1::TickEvents rest = client->next_events();
  CHECK(rest.first() == 2);
  CHECK(rest.tick() == 1);
  CHECK(rest.events(0).key() == "b");
  CHECK(rest.events(1).kind() == v1::EVENT_KIND_INSTANCE_CREATED);

  client->listen(from_text<v1::Listen>("after: 0 instances: 'cave'"));
  client->next_listening();
  CHECK(client->next_events().events(0).key() == "ox");
}

TEST_CASE("a game that has lost its own memory goes on from the event that it confirmed") {
  LiveWorld live;
  live.tick({test::place_actor("a", {}), test::place_actor("b", {})});
  const auto first = live.connect("name: 'realm'");
  first->confirm(from_text<v1::Confirm>("event: 1"));
  first->sync();
  if (GENERATE(false, true)) {
    CHECK(live.tick().confirmations.at(0).event == 1);
  }
  const auto second = live.connect("name: 'realm'");
  second->listen();
  CHECK(second->next_events().events(0).key() == "b");
}

TEST_CASE("a game that has confirmed nothing goes on from where it first listened") {
  LiveWorld live;
  const auto first = live.connect("name: 'realm'");
  first->listen();
  first->next_listening();
  live.tick({test::despawn("ox")});
  const auto second = live.connect("name: 'realm'");
  second->listen();
  CHECK(second->next_listening().after() == 0);
  CHECK(second->next_events().events(0).key() == "ox");
}

TEST_CASE("a listener to a quiet instance keeps its place while other worlds' events grow old") {
  LiveWorld live({.event_bytes = 20000});
  live.tick({{sim::CreateInstance(), "cave"}});
  client::Client game({.address = to_string(live.address()), .name = "realm"});
  std::vector<std::string> heard;
  game.on_event = [&](const client::Event& event) { heard.push_back(event.body.key()); };
  game.on_resynchronise = [&] { heard.emplace_back("resynchronised"); };
  game.listen(from_text<v1::Listen>("instances: 'cave'"));
  for (int tick = 0; tick < 650; ++tick) {
    game.request(from_text<v1::Request>("sight {from {} to {}}"));
    REQUIRE(game.settle(std::chrono::seconds(60)));
    live.tick({test::place_actor(std::to_string(tick), {})});
  }
  game.reconnect();
  live.tick({{sim::Despawn{{.key = "ox"}}, "cave"}});
  while (heard.empty()) {
    game.poll(std::chrono::milliseconds(10));
  }
  CHECK(heard == std::vector<std::string>{"ox"});
}

TEST_CASE("a listener whose events are gone is told so, and gets a full snapshot") {
  LiveWorld live({.event_bytes = 2000});
  const auto client = live.connect();
  client->subscribe(test::everything());
  for (int tick = 0; tick < 50; ++tick) {
    live.tick({test::place_actor(std::to_string(tick), {})});
  }
  while (client->next_snapshot().tick() < 50) {
  }
  client->listen(
      from_text<v1::Listen>(GENERATE("after: 3", "after: 51", "after: 49 timeline: 78")));
  CHECK(client->next_listening().ShortDebugString() == "after: 50 resynchronised: true");
  CHECK(client->next_snapshot().entered_size() == 71);
}

TEST_CASE("a game's actors stay for its grace, and then leave by a logged input") {
  LiveWorld live({.grace_s = 0.1F});
  auto game = live.connect("name: 'realm'");
  game->send_batch(std::vector{
      test::place_actor("stays", {}), test::place_actor("handed", {}),
      sim::Command{sim::CreateInstance(), "cave"},
      sim::Command{sim::SetActor{.actor = {.key = "deep"}, .position = Vec3{}}, "cave"}});
  live.tick_with_inputs();
  const auto other = live.connect("name: 'other'");
  other->send_batch(std::vector{test::place_actor("handed", {})});
  live.tick_with_inputs();
  auto nameless = live.connect();
  nameless->send_batch(std::vector{test::place_actor("stray", {}), test::place_actor("stays", {})});
  live.tick_with_inputs();
  hang_up(live, std::move(nameless));

  const auto pass = [&](int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      REQUIRE(live.tick().commands.empty());
    }
  };
  hang_up(live, std::move(game));
  pass(9);
  game = live.connect("name: 'realm'");
  pass(30);
  hang_up(live, std::move(game));
  pass(10);
  CHECK(live.tick().batches == std::vector<replay::BatchOrigin>{{"the grace of realm", 0, 2}});
  CHECK(live.view().actors == 2);
  CHECK(live.report().find("cave")->view->actors == 0);
}

TEST_CASE("a game that confirms events itself is given the others again in its next run") {
  LiveWorld live;
  const auto hear = [&](std::size_t count, const std::vector<sim::Command>& commands) {
    client::Client game(
        {.address = to_string(live.address()), .name = "realm", .confirms_events = false});
    std::vector<std::uint64_t> numbers;
    game.on_event = [&](const client::Event& event) {
      if (numbers.empty()) {
        game.confirm(event);
      }
      numbers.push_back(event.number);
    };
    game.listen();
    while (!game.last_event()) {
      game.poll(std::chrono::milliseconds(10));
    }
    for (live.tick(commands); numbers.size() < count;) {
      game.poll(std::chrono::milliseconds(10));
    }
    return numbers;
  };
  CHECK(hear(3, {spawn_ox[0], spawn_ox[0], spawn_ox[0]}) == std::vector<std::uint64_t>{1, 2, 3});
  // Its farewell is read before the next connection's hello is answered.
  live.connect()->sync();
  CHECK(hear(2, {}) == std::vector<std::uint64_t>{2, 3});
}

TEST_CASE("the library's mirror, batches and events come through reconnections") {
  LiveWorld live;
  client::Client game({.address = to_string(live.address()), .name = "realm"});
  std::vector<std::uint64_t> events;
  game.on_event = [&](const client::Event& event) { events.push_back(event.number); };
  game.listen(from_text<v1::Listen>("after: 0"));
  game.subscribe(from_text<v1::Subscribe>("areas {radius: 6} encoding: ENCODING_PACKED"));
  std::vector<std::uint64_t> ids;
  for (int round = 0; round < 60; ++round) {
    game.send({from_text<v1::Command>("spawn {archetype: 'rabbit' position {} radius: 9}")},
              [&](const v1::Acknowledgement& answer) { ids.push_back(answer.results(0).id()); });
    // The cut comes before the batch is written, before it is applied, or before it is
    // acknowledged.
    for (int stage = 0;
         stage < 3 || game.unacknowledged() > 0 || game.mirror().tick() < raw(live.report().tick);
         ++stage) {
      if (stage == round % 4) {
        game.reconnect();
      }
      if (stage == 1 || (stage > 2 && game.unacknowledged() > 0)) {
        live.tick();
      } else {
        game.poll();
      }
      game.poll(std::chrono::milliseconds(stage > 2 ? 5 : 0));
    }
    REQUIRE(live.fault_in(game.mirror(), test::packed_bounds({{}, 6, 8})) == test::no_fault);
  }
  std::vector<std::uint64_t> expected(60);
  std::iota(expected.begin(), expected.end(), 1);
  CHECK(events == expected);
  std::iota(expected.begin(), expected.end(), 22);
  CHECK(ids == expected);
  CHECK(live.view().npcs == 81);
}

TEST_CASE("the library misses no event of its first batch, and none whose callback has thrown") {
  LiveWorld live;
  client::Client game({.address = to_string(live.address()), .name = "realm"});
  std::vector<std::uint64_t> events;
  game.on_event = [&](const client::Event& event) {
    if (events.push_back(event.number); events.size() == 2) {
      throw std::range_error("a fault of the game's own");
    }
  };
  // The first connection is cut just as the answer to its Listen comes.
  game.on_message = [&, is_cut = false](const v1::ServerMessage& message) mutable {
    if (message.has_listening() && !std::exchange(is_cut, true)) {
      game.reconnect();
      live.connect()->sync();
      live.tick();
    }
  };
  game.listen();
  game.send({from_text<v1::Command>("spawn {archetype: 'ox' position {} count: 3}")});
  for (int turn = 0; turn < 10000 && events.size() < 4; ++turn) {
    try {
      game.poll(std::chrono::milliseconds(1));
    } catch (const std::range_error&) {
      CHECK(game.last_event() == 1U);
    }
    live.tick();
  }
  CHECK(events == std::vector<std::uint64_t>{1, 2, 2, 3});
}

TEST_CASE("the library's mirror stays empty once its subscription has ended") {
  LiveWorld live;
  client::Client game({.address = to_string(live.address())});
  const auto sync = [&] {
    game.request(from_text<v1::Request>("sight {from {} to {}}"));
    REQUIRE(game.settle(std::chrono::seconds(60)));
  };
  sync();
  game.subscribe(test::everything());
  game.subscribe({});
  sync();
  CHECK(game.mirror().entities().empty());
  game.subscribe(test::everything());
  while (game.mirror().entities().empty()) {
    game.poll(std::chrono::milliseconds(10));
  }
  CHECK(live.fault_in(game.mirror()).empty());
}

TEST_CASE(
    "the library gives up when its name is taken, or when it has none and a batch is in doubt") {
  LiveWorld live;
  const bool has_name = GENERATE(false, true);
  client::Client game({.address = to_string(live.address()), .name = has_name ? "realm" : ""});
  while (game.welcome() == nullptr) {
    game.poll(std::chrono::milliseconds(10));
  }
  game.send({});
  const auto rival = live.connect("name: 'realm'");
  if (!has_name) {
    live.server().stop();
  }
  CHECK_THROWS_WITH(
      game.settle(std::chrono::seconds(60)),
      contains(has_name ? "has taken its name" : "cannot learn how its batches went"));
}

}  // namespace throng::net

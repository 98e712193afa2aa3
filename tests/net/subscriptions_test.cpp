#include "net/live_world.hpp"
#include "support/catch.hpp"

namespace throng::net {

using test::from_text;
using test::LiveWorld;

TEST_CASE("a mirror equals the server's state as entities enter and leave its area") {
  LiveWorld live;
  const auto client = live.connect();
  const v1::Encoding encoding =
      GENERATE(v1::ENCODING_PLAIN, v1::ENCODING_PACKED, v1::ENCODING_SEGMENTS);
  client::Mirror mirror;
  int leaves = 0;
  for (const Vec2 centre : {Vec2{0, 0}, Vec2{5, 0}}) {
    v1::Subscribe request = test::circle(centre, 6);
    request.set_encoding(encoding);
    client->subscribe(request);
    for (const v1::ServerMessage& message : client->sync()) {
      if (message.has_snapshot()) {
        mirror.apply(message.snapshot());
      }
    }
    const test::MirrorBounds exact{centre, 6, 8};
    for (int tick = 0; tick < 200; ++tick) {
      // It crosses the area, and is replaced by another of its name as it does.
      const Vec3 position{static_cast<float>(tick % 30) - 15, 0, 0};
      live.tick({tick % 30 == 16 ? test::despawn("p1") : test::place_actor("p1", position)});
      while (mirror.tick() < raw(live.report().tick)) {
        const v1::Snapshot snapshot = client->next_snapshot();
        mirror.apply(snapshot);
        leaves += snapshot.left_size();
      }
      REQUIRE(live.fault_in(mirror, encoding == v1::ENCODING_PLAIN ? exact
                                    : encoding == v1::ENCODING_PACKED
                                        ? test::packed_bounds(exact)
                                        : test::MirrorBounds{centre, 6, 8, 0.5F, HUGE_VALF, 15}) ==
              test::no_fault);
    }
  }
  CHECK(leaves >= 20);
}

TEST_CASE("a walker's segment runs to the end of its way") {
  LiveWorld live;
  live.tick({{sim::Order{{.key = "ox"}, sim::MoveTo{{-15, 0, 15}}}}});
  for (int tick = 0; tick < 100; ++tick) {
    live.tick();
  }
  const auto client = live.connect();
  client->subscribe(from_text<v1::Subscribe>(
      "encoding: ENCODING_SEGMENTS around {entity {key: 'ox'} radius: 0.1}"));
  v1::Segment segment;
  for (std::uint64_t tick = 0; tick < raw(live.report().tick);) {
    const v1::Snapshot snapshot = client->next_snapshot();
    tick = snapshot.tick();
    for (const auto* list : {&snapshot.entered(), &snapshot.changed()}) {
      segment = !list->empty() && (*list)[0].has_segment() ? (*list)[0].segment() : segment;
    }
  }
  CHECK(distance(wire::decode(segment.to()), {-15, 0, 15}) < 0.3F);
}

TEST_CASE("snapshots and stats come no more often than asked") {
  LiveWorld live;
  const auto client = live.connect();
  client->subscribe(from_text<v1::Subscribe>("everything: true stats: true every_ticks: 10"));
  CHECK(client->receive().instance().archetypes_size() == 2);
  CHECK(client->next_snapshot().tick() == 0);
  live.tick({test::despawn("ox")});
  while (live.report().tick < Tick{10}) {
    live.tick();
  }
  const v1::Stats stats = client->receive().stats();
  CHECK(stats.tick() == 10);
  CHECK(stats.hash() == live.report().hash);
  CHECK(stats.npcs() == 20);
  CHECK(stats.clients() == 1);
  CHECK(client->receive().snapshot().left_size() == 1);
}

TEST_CASE("a client's snapshots keep to its budget, and it still hears of everyone") {
  LiveWorld live;
  const auto client = live.connect();
  const std::size_t budget = GENERATE(1500U, 20000U);
  client->subscribe(
      from_text<v1::Subscribe>(fmt::format("everything: true bytes_per_second: {}", budget)));
  client::Mirror mirror;
  std::size_t bytes = 0;
  for (int tick = 0; tick < 400; ++tick) {
    live.tick();
    for (const v1::ServerMessage& message : client->sync()) {
      if (message.has_snapshot()) {
        bytes += message.ByteSizeLong();
        mirror.apply(message.snapshot());
      }
    }
  }
  // Four seconds, and what the last snapshot may have overspent.
  CHECK(bytes <= 4 * budget + 300);
  CHECK(bytes >= 2 * budget);
  CHECK(mirror.entities().size() == 21);
}

TEST_CASE("a subscription waits for its instance, and follows it through a reset and its end") {
  LiveWorld live;
  const auto client = live.connect();
  client->subscribe(from_text<v1::Subscribe>("instance: 'cave' everything: true"));
  CHECK(client->receive().instance().missing());
  client::Mirror mirror;
  for (const sim::Command& command :
       {sim::Command{sim::CreateInstance(), "cave"}, {sim::ResetInstance(), "cave"}}) {
    live.tick({command});
    const v1::Snapshot snapshot = client->next_snapshot();
    CHECK(snapshot.instance() == "cave");
    CHECK(snapshot.entered_size() == 21);
    mirror.apply(snapshot);
    const sim::View& cave = *live.report().find("cave")->view;
    CHECK(test::fault_in(mirror, cave.entities, cave.keys).empty());
  }
  CHECK(test::RawClient(live.address()).greet().instances(1).instance() == "cave");
  live.tick({{sim::DestroyInstance(), "cave"}});
  CHECK(client->receive().instance().missing());
}

TEST_CASE("a subscriber gets a layer within its area") {
  LiveWorld live;
  const auto client = live.connect();
  live.tick({{sim::Stamp{"scent", Vec3{1, 0, 1}, 4}}});
  v1::Subscribe request = test::circle({1, 1}, 2.5F);
  request.add_layers("scent");
  client->subscribe(request);
  client->sync();
  while (raw(live.report().tick) < 50) {
    live.tick();
  }
  const v1::Layer layer = client->receive(v1::ServerMessage::kLayer).layer();
  CHECK(layer.tick() == 50);
  CHECK(layer.name() == "scent");
  std::vector<float> values(layer.value().begin(), layer.value().end());
  std::sort(values.begin(), values.end());
  CHECK(values == std::vector<float>{3, 3, 3, 3, 4});
}

TEST_CASE("the hash is the same with no observers and with 200") {
  const auto run = [](std::size_t observers) {
    LiveWorld live;
    std::vector<std::unique_ptr<test::RawClient>> clients(observers);
    for (std::size_t index = 0; index < observers; ++index) {
      clients[index] = live.connect("role: ROLE_OBSERVER name: 'all alike'");
      clients[index]->listen();
      clients[index]->subscribe(from_text<v1::Subscribe>(fmt::format(
          "around {{entity {{key: 'p1'}} radius: {}}} encoding: {} stats: true layers: 'scent'",
          1 + index, index % 4)));
      clients[index]->sync();
    }
    for (int tick = 0; tick < 120; ++tick) {
      if (observers > 0) {
        clients[tick]->request(from_text<v1::Request>("path {from {x: -9} to {x: 9}}"));
        clients[tick]->next_reply();
      }
      live.tick({test::place_actor("p1", {static_cast<float>(tick) / 10, 0, 0}),
                 {sim::Stamp{"scent", Vec3{}}}});
    }
    for (const auto& client : clients) {
      while (client->next_snapshot().tick() < 120) {
      }
    }
    return live.report().hash;
  };
  CHECK(run(200) == run(0));
}

}  // namespace throng::net

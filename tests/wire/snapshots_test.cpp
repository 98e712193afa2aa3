#include "wire/snapshots.hpp"

#include <map>
#include <random>

#include "support/catch.hpp"
#include "throng/v1/snapshots.pb.h"
#include "wire/mirror_check.hpp"

namespace throng::wire {
namespace {

/// Tables as a server would publish them, and both ends of one client's stream.
struct Stream {
  explicit Stream(const Format& format = {}) : encoder(format) {
    mirror.describe({}, format.tick_rate);
  }

  void put(Row row, Vec3 position, std::string_view key = {}) {
    entities.resize(std::max(entities.rows(), row + 1));
    entities.reset_row(row);
    entities.id.set(row, EntityId{++last_id});
    entities.kind.set(row, EntityKind::npc);
    entities.position.set(row, position);
    if (!key.empty()) {
      entities.key_row.set(row, keys.append_row());
      keys.text.set(entities.key_row[row], Text<max_key_bytes>::from(key));
    }
  }

  v1::Snapshot send(const Interest& interest = {.everything = true},
                    std::optional<std::size_t> budget = {}) {
    stage.set(entities, keys, [&](Row row) {
      return entities.position[row] + at_height(entities.velocity[row], 0) * 2;
    });
    v1::Snapshot sent;
    encoder.encode(stage, Tick{++tick}, interest, budget, sent);
    v1::Snapshot received;
    REQUIRE(received.ParseFromString(sent.SerializeAsString()));
    mirror.apply(received);
    return received;
  }

  std::string fault(const test::MirrorBounds& bounds = {}) const {
    return test::fault_in(mirror, entities, keys, bounds);
  }

  Entities entities;
  Keys keys;
  Stage stage;
  SnapshotEncoder encoder;
  client::Mirror mirror;
  std::uint64_t last_id = 0;
  std::uint64_t tick = 0;
};

test::MirrorBounds bounds_for(Encoding encoding, const test::MirrorBounds& circle = {}) {
  return encoding == Encoding::packed ? test::packed_bounds(circle)
         : encoding == Encoding::plain
             ? circle
             : test::MirrorBounds{circle.centre, circle.inner_m, circle.outer_m,
                                  0.0101F,       HUGE_VALF,      15};
}

}  // namespace

TEST_CASE("the first snapshot is full, and carries every field of an entity") {
  const Encoding encoding = GENERATE(Encoding::plain, Encoding::packed, Encoding::segments);
  Stream stream({encoding});
  stream.put(0, {1, 2, 3}, "old-tom");
  Entities& table = stream.entities;
  table.kind.set(0, EntityKind::simulated_player);
  table.archetype.set(0, ArchetypeId{4});
  table.faction.set(0, FactionId{5});
  table.state.set(0, StateId{6});
  table.velocity.set(0, {7, 8});
  table.yaw.set(0, 9);
  table.radius.set(0, 10);
  table.hp.set(0, 12);
  table.max_hp.set(0, 13);
  table.target.set(0, EntityId{14});
  table.climb.set(0, 15);
  table.stance.set(0, Stance::dashing);
  table.flags.set(0, 16);
  const v1::Snapshot snapshot = stream.send();
  CHECK(snapshot.full());
  CHECK(snapshot.entered(0).gait() == v1::GAIT_DASH);
  CHECK(stream.fault(bounds_for(encoding)).empty());
  if (encoding == Encoding::plain) {
    CHECK(snapshot.entered(0).speed() == Approx(10.630).margin(0.001));
    CHECK(snapshot.entered(0).heading() == Approx(41.186).margin(0.001));
  }
  table.hp.set(0, 11);
  CHECK(stream.fault(bounds_for(encoding)) == "entity 1 has the wrong body");
}

TEST_CASE("a link is shown from the snapshot in which it is taken to that in which it is left") {
  Stream stream;
  stream.put(0, {1, 0, 0});
  CHECK_FALSE(stream.send().entered(0).has_link());
  stream.entities.link.set(0, LinkKind::ladder);
  stream.entities.link_end.set(0, {1, 4, 2});
  stream.entities.link_ends_at.set(0, Tick{70});
  CHECK(stream.send().changed(0).link().kind() == v1::LINK_KIND_LADDER);
  CHECK(stream.mirror.find(1)->link.value().end.y == 4);
  CHECK(stream.mirror.find(1)->link.value().end_tick == 70);
  stream.entities.link.set(0, LinkKind::none);
  stream.send();
  CHECK_FALSE(stream.mirror.find(1)->link);
}

TEST_CASE("a delta holds only what changed, even a change to zero") {
  Stream stream({GENERATE(Encoding::plain, Encoding::packed, Encoding::segments)});
  stream.put(0, {1, 0, 0});
  stream.put(1, {2, 0, 0});
  stream.entities.hp.set(1, 50);
  stream.send();
  CHECK(stream.send().ShortDebugString() == "tick: 2");
  stream.entities.hp.set(1, 0);
  CHECK(stream.send().ShortDebugString() == "tick: 3 changed { id: 2 hp: 0 }");
  CHECK(stream.mirror.find(2)->hp == 0);
}

TEST_CASE("a row that is used again is one entity leaving and another entering") {
  Stream stream;
  stream.put(0, {}, "first");
  stream.send();
  stream.put(0, {});
  const v1::Snapshot snapshot = stream.send();
  REQUIRE(snapshot.left_size() == 1);
  CHECK(snapshot.left(0) == 1);
  CHECK(stream.mirror.find(2)->key.empty());
}

TEST_CASE("packed columns are the bits that the manual describes") {
  Stream stream({Encoding::packed});
  stream.put(0, {});
  stream.put(1, {});
  stream.send();
  // At 20 Hz, 0.4 m/s is 4 steps of velocity, which carry it 2 cm.
  stream.entities.velocity.set(1, {0.4F, 0});
  stream.entities.position.set(1, {0.02F, 0.01F, -0.01F});
  stream.entities.yaw.set(1, -1);
  const v1::Packed packed = stream.send().packed();
  CHECK(packed.stride() == 128);
  CHECK(packed.count() == 1);
  // gap 1: 010; dvx 4: 0001001; dvz 0: 1; dx 0: 1; dz -1: 010; dy 1: 011; dyaw -1: 010
  CHECK(packed.columns() == std::string{0b01000010, 0b01110100, static_cast<char>(0b11010000)});
}

TEST_CASE("the packed encoding carries the farthest jumps at the finest precision") {
  Stream stream({Encoding::packed, 0.001F});
  stream.put(0, {});
  for (const float metres : {max_coordinate_m, -max_coordinate_m, max_coordinate_m, 0.0F}) {
    stream.entities.position.set(0, {metres, metres, -metres});
    stream.entities.velocity.set(0, {-metres / 10, metres / 10});
    stream.tick += 100000;
    stream.send();
    CHECK(stream.fault({.position_m = 0.008F, .velocity_mps = 0.005F}).empty());
  }
}

TEST_CASE("the mirror follows spawns, despawns, moves and a moving area, with a budget or none") {
  const Encoding encoding = GENERATE(Encoding::plain, Encoding::packed, Encoding::segments);
  const bool has_budget = GENERATE(false, true);
  std::mt19937 random(7);
  const auto coordinate = [&] { return static_cast<float>(random() % 40001) / 1000 - 20; };
  Stream stream({encoding});
  stream.entities.resize(200);
  int enters = 0;
  int leaves = 0;
  std::uint64_t deferred = 0;
  for (int round = 0; round < 200; ++round) {
    for (int change = 0; change < 30; ++change) {
      const auto row = static_cast<Row>(random() % 200);
      if (stream.entities.kind[row] == EntityKind::vacant || random() % 8 == 0) {
        stream.put(row, {coordinate(), 0, coordinate()});
      } else if (random() % 4 == 0) {
        stream.entities.reset_row(row);
      } else {
        stream.entities.position.set(row, {coordinate(), coordinate(), coordinate()});
        stream.entities.velocity.set(row, {coordinate(), coordinate()});
        stream.entities.yaw.set(row, 9 * coordinate());
        stream.entities.hp.set(row, static_cast<float>(random() % 2));
      }
    }
    const Vec2 centre{coordinate() / 4, coordinate() / 4};
    const bool is_rationed = has_budget && round % 5 != 4;
    const v1::Snapshot snapshot =
        stream.send({.areas = {{centre, 12}}}, is_rationed ? std::optional(300) : std::nullopt);
    enters += snapshot.entered_size();
    leaves += snapshot.left_size();
    deferred += snapshot.deferred();
    if (snapshot.deferred() == 0) {
      REQUIRE(stream.fault(bounds_for(encoding, {centre, 12, 14})) == test::no_fault);
    }
  }
  CHECK(enters > 1000);
  CHECK(leaves > 1000);
  CHECK((deferred > 1000) == has_budget);
}

TEST_CASE("an entity enters at the radius round an actor, and leaves only past the hysteresis") {
  Stream stream;
  const bool is_by_key = GENERATE(false, true);
  const Interest interest{
      .around = {is_by_key ? Escorted{{}, "p1", 10} : Escorted{EntityId{2}, {}, 10}},
      .hysteresis_m = 3};
  stream.put(0, {50, 0, 0});
  CHECK(stream.send(interest).entered().empty());
  stream.put(1, {}, "p1");
  for (const auto& [away_m, is_seen] : {std::pair{12.0F, false},
                                        {9.9F, true},
                                        {12.9F, true},
                                        {13.1F, false},
                                        {10.1F, false},
                                        {5.0F, true}}) {
    stream.entities.position.set(1, {50 - away_m, 0, 0});
    stream.send(interest);
    CHECK((stream.mirror.find(1) != nullptr) == is_seen);
  }
  stream.entities.reset_row(1);
  CHECK(stream.send(interest).left_size() == 2);
}

TEST_CASE("under a budget the near and the changed come first, and none starves") {
  Stream stream;
  const Interest interest{.areas = {{{}, 200}}};
  for (Row row = 0; row < 100; ++row) {
    stream.put(row, {static_cast<float>(row), 0, 0});
  }
  stream.send(interest);
  std::map<std::uint64_t, int> updates;
  for (int round = 1; round <= 300; ++round) {
    for (Row row = 0; row < 100; ++row) {
      stream.entities.position.edit(row).y = static_cast<float>(round);
    }
    stream.entities.hp.set(98, static_cast<float>(round));
    const v1::Snapshot snapshot = stream.send(interest, 520);
    REQUIRE(snapshot.ByteSizeLong() <= 520);
    for (const v1::Entity& entity : snapshot.changed()) {
      ++updates[entity.id()];
    }
  }
  CHECK(updates.size() == 100);
  CHECK(updates[100] >= 5);
  CHECK(updates[1] > 5 * updates[100]);
  CHECK(updates[99] > 3 * updates[100]);
}

TEST_CASE("a straight walk takes one segment, and a turn another") {
  Stream stream({Encoding::segments, 0.5F});
  stream.put(0, {});
  int segments = 0;
  std::vector<float> drawn;
  for (int tick = 0; tick < 60; ++tick) {
    const Vec2 velocity = tick < 30 ? Vec2{2, 0} : Vec2{0, 2};
    stream.entities.velocity.set(0, velocity);
    const v1::Snapshot snapshot = stream.send();
    segments += snapshot.entered_size() + snapshot.changed_size();
    // The past stays as it was drawn, whatever segment has come since.
    drawn.push_back(stream.mirror.find(1)->position.x);
    REQUIRE(stream.mirror.pose_at(1, std::max(tick - 2, 0) + 1)->position.x ==
            drawn[std::max(tick - 2, 0)]);
    REQUIRE(
        stream.fault({.position_m = 0.5F, .velocity_mps = tick < 30 || tick > 35 ? 1e-3F : 2.001F})
            .empty());
    stream.entities.position.edit(0) = stream.entities.position[0] + at_height(velocity, 0) * 0.05F;
  }
  CHECK(segments == 2);
}

TEST_CASE("a mirror interpolates between snapshots, and knows that the unmentioned stood still") {
  Stream stream({GENERATE(Encoding::plain, Encoding::packed)});
  stream.put(0, {1, 0, 0});
  stream.entities.yaw.set(0, 170);
  stream.send();
  stream.tick = 9;
  stream.send();
  stream.tick = 13;
  stream.entities.position.set(0, {5, 2, 0});
  stream.entities.yaw.set(0, -150);
  stream.send();
  const auto pose_at = [&](double tick) { return stream.mirror.pose_at(1, tick).value(); };
  CHECK(pose_at(-3).position.x == Approx(1));
  CHECK(pose_at(7).position.x == Approx(1));
  CHECK(pose_at(12).position.x == Approx(3));
  CHECK(pose_at(12).position.y == Approx(1));
  CHECK(pose_at(12).yaw == Approx(-170));
  CHECK(pose_at(99).position.x == Approx(5));
  CHECK_FALSE(stream.mirror.pose_at(2, 12));
}

TEST_CASE("a mirror rejects a snapshot that does not follow from the last") {
  client::Mirror mirror;
  v1::Snapshot snapshot;
  CHECK_THROWS_WITH(mirror.apply(snapshot), contains("no full one"));
  snapshot.set_full(true);
  std::string cause = "entity 9";
  SECTION("a stranger leaves") {
    snapshot.add_left(9);
  }
  SECTION("a stranger changes") {
    snapshot.add_changed()->set_id(9);
  }
  SECTION("one enters twice") {
    snapshot.add_entered()->set_id(9);
    snapshot.add_entered()->set_id(9);
  }
  SECTION("its columns are short") {
    snapshot.add_entered()->set_id(9);
    snapshot.mutable_packed()->set_count(1);
    snapshot.mutable_packed()->set_columns("\xF0");
    cause = "cut short";
  }
  CHECK_THROWS_WITH(mirror.apply(snapshot), contains(cause));
}

TEST_CASE("random columns are refused, or else leave a mirror that can be read") {
  std::mt19937 random(11);
  int refused = 0;
  for (int round = 0; round < 2000; ++round) {
    client::Mirror mirror;
    v1::Snapshot snapshot;
    snapshot.set_full(true);
    for (std::uint64_t id = 1; id <= 6; ++id) {
      snapshot.add_entered()->set_id(id);
    }
    snapshot.mutable_packed()->set_count(random() % 4);
    snapshot.mutable_packed()->set_stride(static_cast<std::uint32_t>(random()));
    for (auto bytes = random() % 60; bytes > 0; --bytes) {
      *snapshot.mutable_packed()->mutable_columns() +=
          static_cast<char>(random() % 3 == 0 ? random() : 0);
    }
    try {
      mirror.apply(snapshot);
      REQUIRE(mirror.pose_at(1, 0));
    } catch (const client::Error&) {
      ++refused;
    }
  }
  CHECK(refused > 500);
  CHECK(refused < 1600);
}

}  // namespace throng::wire

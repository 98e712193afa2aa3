#include "wire/snapshots.hpp"

#include <random>

#include "support/catch.hpp"
#include "throng/v1/snapshots.pb.h"

namespace throng::wire {
namespace {

/// Tables as a server would publish them, and both ends of one client's stream.
struct Stream {
  Entities entities;
  Keys keys;
  SnapshotEncoder encoder;
  Mirror mirror;
  std::uint64_t last_id = 0;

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

  v1::Snapshot send(const Interest& interest = {.everything = true}) {
    v1::Snapshot sent;
    encoder.encode(entities, keys, interest, sent);
    v1::Snapshot received;
    REQUIRE(received.ParseFromString(sent.SerializeAsString()));
    mirror.apply(received);
    return received;
  }
};

}  // namespace

TEST_CASE("the first snapshot is full, and carries every field of an entity") {
  Stream stream;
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
  const v1::Snapshot snapshot = stream.send();
  CHECK(snapshot.full());
  CHECK(snapshot.entered(0).gait() == v1::GAIT_DASH);
  CHECK(snapshot.entered(0).speed() == Approx(10.630).margin(0.001));
  CHECK(snapshot.entered(0).heading() == Approx(41.186).margin(0.001));
  const MirroredEntity expected{{EntityId{1},
                                 EntityKind::simulated_player,
                                 ArchetypeId{4},
                                 FactionId{5},
                                 StateId{6},
                                 Vec3{1, 2, 3},
                                 Vec2{7, 8},
                                 9,
                                 10,
                                 12,
                                 13,
                                 EntityId{14},
                                 {},
                                 15,
                                 GaitKind::dash,
                                 EntityId{14}},
                                "old-tom"};
  CHECK(stream.mirror.entities().at(EntityId{1}) == expected);
}

TEST_CASE("a link is shown from the snapshot in which it is taken to that in which it is left") {
  Stream stream;
  stream.put(0, {1, 0, 0});
  CHECK_FALSE(stream.send().entered(0).has_link());
  stream.entities.link.set(0, LinkKind::ladder);
  stream.entities.link_end.set(0, {1, 4, 2});
  stream.entities.link_ends_at.set(0, Tick{70});
  CHECK(stream.send().changed(0).link().kind() == v1::LINK_KIND_LADDER);
  CHECK(stream.mirror.entities().at(EntityId{1}).link ==
        Traversal{LinkKind::ladder, {1, 4, 2}, Tick{70}});
  stream.entities.link.set(0, LinkKind::none);
  stream.send();
  CHECK(stream.mirror.entities().at(EntityId{1}).link.kind == LinkKind::none);
}

TEST_CASE("a delta holds only what changed, even a change to zero") {
  Stream stream;
  stream.put(0, {1, 0, 0});
  stream.put(1, {2, 0, 0});
  stream.entities.hp.set(1, 50);
  stream.send();
  CHECK(stream.send().ByteSizeLong() == 0);

  stream.entities.hp.set(1, 0);
  v1::Snapshot expected;
  v1::Entity& change = *expected.add_changed();
  change.set_id(2);
  change.set_hp(0);
  CHECK(stream.send().DebugString() == expected.DebugString());
  CHECK(stream.mirror.entities().at(EntityId{2}).hp == 0);
}

TEST_CASE("a row that is used again is one entity leaving and another entering") {
  Stream stream;
  stream.put(0, {}, "first");
  stream.send();
  stream.put(0, {});
  const v1::Snapshot snapshot = stream.send();
  REQUIRE(snapshot.left_size() == 1);
  CHECK(snapshot.left(0) == 1);
  CHECK(stream.mirror.entities().at(EntityId{2}).key.empty());
}

TEST_CASE("the mirror follows spawns, despawns, moves and a moving area") {
  std::mt19937 random(7);
  const auto coordinate = [&] { return static_cast<float>(static_cast<int>(random() % 41) - 20); };
  Stream stream;
  stream.entities.resize(200);
  int enters = 0;
  int leaves = 0;
  for (int round = 0; round < 200; ++round) {
    for (int change = 0; change < 30; ++change) {
      const auto row = static_cast<Row>(random() % 200);
      if (stream.entities.kind[row] == EntityKind::vacant || random() % 8 == 0) {
        stream.put(row, {coordinate(), 0, coordinate()});
      } else if (random() % 4 == 0) {
        stream.entities.reset_row(row);
      } else {
        stream.entities.position.set(row, {coordinate(), coordinate(), coordinate()});
      }
    }
    const Vec2 centre{coordinate() / 4, coordinate() / 4};
    const v1::Snapshot snapshot = stream.send({.areas = {{centre, 12.1F}}});
    enters += snapshot.entered_size();
    leaves += snapshot.left_size();

    std::map<EntityId, MirroredEntity> expected;
    for (Row row = 0; row < 200; ++row) {
      const Vec3 at = stream.entities.position[row];
      if (stream.entities.id[row] != EntityId::none &&
          std::hypot(at.x - centre.x, at.z - centre.z) <= 12.1F) {
        expected[stream.entities.id[row]] = {state_of(stream.entities, row), ""};
      }
    }
    REQUIRE(stream.mirror.entities() == expected);
  }
  CHECK(enters > 1000);
  CHECK(leaves > 1000);
}

TEST_CASE("a mirror rejects a snapshot that does not follow from the last") {
  Mirror mirror;
  v1::Snapshot snapshot;
  CHECK_THROWS_WITH(mirror.apply(snapshot), contains("no full one"));
  snapshot.set_full(true);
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
  CHECK_THROWS_WITH(mirror.apply(snapshot), contains("entity 9"));
}

}  // namespace throng::wire

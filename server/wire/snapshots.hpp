/// Both ends of a stream of snapshots: the server's encoder and the client's mirror. The stream is
/// reliable and ordered, so each snapshot is relative to the one before it, and a server that must
/// send less leaves ticks out before encoding them, never after.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/entities.hpp"
#include "wire/interest.hpp"

namespace throng::v1 {
class Snapshot;
}

namespace throng::wire {

struct Traversal {
  LinkKind kind = LinkKind::none;
  Vec3 end;
  Tick ends_at{};

  bool operator==(const Traversal&) const = default;
};

/// One row of `Entities`, as a client knows it.
struct EntityState {
  EntityId id = EntityId::none;
  EntityKind kind = EntityKind::vacant;
  ArchetypeId archetype = ArchetypeId::none;
  FactionId faction = FactionId::none;
  StateId state = StateId::none;
  Vec3 position;
  Vec2 velocity;
  float yaw = 0;
  float radius = 0;
  float hp = 0;
  float max_hp = 0;
  EntityId target = EntityId::none;
  Traversal link;
  float climb = 0;
  GaitKind gait = GaitKind::still;
  EntityId look_at = EntityId::none;
  Flags flags = 0;

  bool operator==(const EntityState&) const = default;
};

EntityState state_of(const Entities& entities, Row row);

/// Remembers what one client was last sent of one world. Its memory follows what the client sees,
/// not what exists.
class SnapshotEncoder {
 public:
  /// Adds to an empty `out` all but its tick and instance. The first snapshot is a full one. The
  /// interest may differ from call to call.
  void encode(const Entities& entities, const Keys& keys, const Interest& interest,
              v1::Snapshot& out);

 private:
  struct Sent {
    Row row;
    EntityState state;
  };

  bool has_begun_ = false;
  /// In row order, so that one pass over the table finds every difference.
  std::vector<Sent> sent_;
  std::vector<Sent> scratch_;
};

struct MirroredEntity : EntityState {
  /// Empty if it has none.
  std::string key;

  bool operator==(const MirroredEntity&) const = default;
};

/// A client's copy of the entities that it is interested in.
class Mirror {
 public:
  /// Throws an InputError if the snapshot does not follow from those before it.
  void apply(const v1::Snapshot& snapshot);

  Tick tick() const { return tick_; }
  const std::map<EntityId, MirroredEntity>& entities() const { return entities_; }

 private:
  bool has_begun_ = false;
  Tick tick_{};
  std::map<EntityId, MirroredEntity> entities_;
};

}  // namespace throng::wire

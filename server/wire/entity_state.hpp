/// One entity as a client may know it, and as its message.
#pragma once

#include "core/entities.hpp"

namespace throng::v1 {
class Entity;
}

namespace throng::wire {

struct Traversal {
  LinkKind kind = LinkKind::none;
  Vec3 end;
  Tick ends_at{};

  bool operator==(const Traversal&) const = default;
};

/// What changes at most ticks of a walk.
struct Pose {
  Vec3 position;
  Vec2 velocity;
  float yaw = 0;

  bool operator==(const Pose&) const = default;
};

/// The rest.
struct Traits {
  EntityKind kind = EntityKind::vacant;
  ArchetypeId archetype{};
  FactionId faction{};
  StateId state{};
  float radius = 0;
  float hp = 0;
  float max_hp = 0;
  EntityId target = EntityId::none;
  Traversal link;
  float climb = 0;
  GaitKind gait = GaitKind::still;
  EntityId look_at = EntityId::none;
  Flags flags = 0;
};

Pose pose_of(const Entities& entities, Row row);
Traits traits_of(const Entities& entities, Row row);
std::uint64_t hash_of(const Traits& traits);

/// These write the fields that differ from `before`, or all of them if there is no `before`.
void write_pose(const Pose& now, const Pose* before, v1::Entity& out);
void write_traits(const Traits& now, const Traits* before, v1::Entity& out);

}  // namespace throng::wire

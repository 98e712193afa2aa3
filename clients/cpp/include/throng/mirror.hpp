/// A client's copy of the entities that it sees in one instance, from snapshots in any encoding.
#pragma once

#include <cstdint>
#include <span>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "throng/error.hpp"

namespace throng::client {

/// In metres, with Y up.
struct Vector {
  float x = 0;
  float y = 0;
  float z = 0;

  bool operator==(const Vector&) const = default;
};

struct Pose {
  Vector position;
  /// In degrees: 0 faces +Z and 90 faces +X.
  float yaw = 0;
};

/// The way over an off-mesh link.
struct Link {
  v1::LinkKind kind = v1::LINK_KIND_UNSPECIFIED;
  Vector end;
  std::uint64_t end_tick = 0;
};

struct Segment {
  Vector from;
  Vector to;
  std::uint64_t start_tick = 0;
  std::uint64_t end_tick = 0;
};

/// The fields are those of the schema's `Entity`, as they stood at the mirror's tick.
struct Entity {
  Vector position;
  /// Its y is the schema's `climb`.
  Vector velocity;
  float yaw = 0;
  std::uint64_t id = 0;
  v1::EntityKind kind = v1::ENTITY_KIND_UNSPECIFIED;
  std::string key;
  /// `Mirror` gives their names.
  std::uint32_t archetype = 0;
  std::uint32_t faction = 0;
  std::uint32_t state = 0;
  float radius = 0;
  float hp = 0;
  float max_hp = 0;
  std::uint64_t target = 0;
  std::uint64_t look_at = 0;
  v1::Gait gait = v1::GAIT_UNSPECIFIED;
  std::uint32_t flags = 0;
  /// Absent unless it is on an off-mesh link.
  std::optional<Link> link;
  /// Only in the encoding of that name.
  std::optional<Segment> segment;
};

class Mirror {
 public:
  Mirror();
  Mirror(Mirror&&) noexcept;
  Mirror& operator=(Mirror&&) noexcept;
  ~Mirror();

  /// Throws an Error if the snapshot does not follow from those before it. Only a full one is of
  /// use after that.
  void apply(const v1::Snapshot& snapshot);
  /// `tick_rate` is the welcome's. One that is `missing` empties the mirror.
  void describe(const v1::InstanceInfo& info, std::uint32_t tick_rate);

  /// Of the last snapshot.
  std::uint64_t tick() const;
  /// In no order. These, and the pointers below, are good until the next snapshot.
  std::span<const Entity> entities() const;
  /// Null if it is not in view. A search by key goes through them all.
  const Entity* find(std::uint64_t id) const;
  const Entity* find(std::string_view key) const;

  const v1::InstanceInfo& info() const;
  /// Each is empty for none.
  std::string_view archetype_of(const Entity& entity) const;
  std::string_view faction_of(const Entity& entity) const;
  std::string_view state_of(const Entity& entity) const;

  /// Where an entity was at a moment between ticks: between the last four poses that came. Outside
  /// those it is at the nearest, or goes on along its segment. Draw two snapshots behind `tick` to
  /// stay inside.
  std::optional<Pose> pose_at(std::uint64_t id, double tick) const;

 private:
  class World;
  std::unique_ptr<World> world_;
};

}  // namespace throng::client

/// What the simulation tells the game.
#pragma once

#include <cstdint>
#include <string>

#include "core/ids.hpp"
#include "core/vec.hpp"

namespace throng::inline core {

enum class EventKind : std::uint8_t {
  /// By a command or a respawn. What the world file spawns at tick 0 has no event.
  spawned,
  despawned,
  died,
  order_done,
  order_failed,
  order_replaced,
  /// It made no progress, planned again, still made none, and gave up the move.
  stuck,
  /// An NPC's attack struck `target` for `value`.
  attacked,
  /// By the action `emit`.
  emitted,
  /// By the action `ask`. The NPC waits for an answer to `question`.
  asked,
  /// It waits no longer.
  ask_ended,
  /// The world runs on new content. It is about no entity.
  reloaded,
  /// A projectile or a loose body struck `target`, or the level, and did `value` of damage.
  impact,
  /// An NPC gave `target` an `impulse`.
  pushed,
};

/// Why an order failed, or a question went unanswered.
enum class Failure : std::uint8_t {
  none,
  unreachable,
  stuck,
  /// The entity to follow died or was despawned.
  target_gone,
  /// The NPC itself died or was despawned.
  npc_gone,
  timed_out,
  /// The brain went on to something else.
  interrupted,
};

struct Event {
  EventKind kind = EventKind::spawned;
  EntityId entity = EntityId::none;
  /// The entity's key, if it has one.
  std::string key;
  Vec3 position;
  Failure failure = Failure::none;
  /// For `died`: who dealt the last blow, if that is known.
  EntityId source = EntityId::none;
  /// Whom it is aimed at, or about.
  EntityId target = EntityId::none;
  /// These two are as the brain gave them.
  std::string name;
  std::string text;
  float value = 0;
  /// Each NPC numbers its own, from 1.
  std::uint32_t question = 0;
  Vec3 impulse;

  bool operator==(const Event&) const = default;
};

}  // namespace throng::inline core

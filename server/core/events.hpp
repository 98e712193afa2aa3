/// What the simulation tells the game.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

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
  // The schema of the protocol says what each of the rest holds.
  engaged,
  target_changed,
  evade_began,
  reached_home,
  disengaged,
  cast,
  cast_requested,
  cue,
  cast_ended,
  hit,
  missed,
  healed,
  effect_applied,
  effect_ended,
  instance_created,
  instance_reset,
  instance_destroyed,
  left_zone,
  entered_zone,
  heal_requested,
};

/// Why an event came about. The protocol has the same numbers.
enum class Reason : std::uint8_t {
  none,
  proximity,
  damage,
  healing,
  help,
  effect,
  command,
  owner,
  brain,
  threat,
  taunt,
  fixate,
  target_lost,
  no_path,
  leash,
  no_targets,
  arrived,
  teleported,
  done,
  refused,
  interrupted,
  timed_out,
  died,
  reset,
  expired,
  dispelled,
  immune,
  evading,
  dodged,
  deliberate,
  squad,
  stuck,
  npc_gone,
};

/// What one entity did towards a death.
struct Share {
  EntityId source = EntityId::none;
  /// For a summon or a pet.
  EntityId owner = EntityId::none;
  float damage = 0;

  bool operator==(const Share&) const = default;
};

struct Event {
  EventKind kind = EventKind::spawned;
  EntityId entity = EntityId::none;
  /// The entity's key, if it has one.
  std::string key;
  Vec3 position;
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
  Reason reason = Reason::none;
  /// Of a hit or a death: of unit length, or zero.
  Vec3 direction;
  std::optional<Vec3> point;
  /// Each NPC numbers its own, from 1.
  std::uint32_t cast = 0;
  /// Of a death. The first is of who struck first.
  std::vector<Share> shares;

  bool operator==(const Event&) const = default;
};

}  // namespace throng::inline core

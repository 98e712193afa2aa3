/// The one door into the simulation. Commands arrive unchecked: the world refuses a bad one with
/// its reason, changes nothing for it, and goes on to the next.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "core/ids.hpp"
#include "core/vec.hpp"
#include "sim/border_commands.hpp"
#include "sim/combat_commands.hpp"
#include "sim/package.hpp"

namespace throng::sim {

/// Creates an actor, which takes a key and a position, or patches one: absent fields keep their
/// values.
struct SetActor {
  EntityRef actor;
  std::optional<std::string> faction;
  std::optional<Vec3> position;
  std::optional<float> yaw;
  /// NPCs walk round an actor of this size. At 0 they ignore it.
  std::optional<float> radius;
  std::optional<float> hp;
  /// The share, from 0 to 1, by which it shortens the senses of NPCs.
  std::optional<float> stealth;
  std::optional<bool> hidden;
  /// In place of the one that its positions give.
  std::optional<Vec3> velocity;
  /// With either, it is hidden and cannot be hurt.
  std::optional<bool> dead;
  std::optional<bool> loading;
};

/// Creates `count` NPCs (1 if absent) on the ground within `radius` of `position`.
struct Spawn {
  std::optional<std::string> key;
  std::string archetype;
  std::optional<Vec3> position;
  std::optional<std::uint32_t> count;
  std::optional<float> radius;
  /// Random if absent.
  std::optional<float> yaw;
  std::optional<std::string> squad;
  /// For a free body. For a projectile, `source` shot it at `target`.
  std::optional<Vec3> velocity;
  std::optional<EntityRef> source;
  std::optional<EntityRef> target;
  /// For a pet.
  std::optional<EntityRef> owner;
  std::optional<std::string> stance;
  std::optional<float> lifetime;
  /// In its squad.
  std::optional<std::string> role;
};

/// Removes an NPC, an actor or a corpse. It does not respawn.
struct Despawn {
  EntityRef entity;
};

struct MoveTo {
  Vec3 goal;
};

/// Keeps near an entity until the order is replaced, or that entity is gone or out of reach.
struct Follow {
  EntityRef target;
};

/// Drives it as a player would, until the time is up or the order is replaced.
struct SteerBy {
  /// In the world's axes. At a length of 1 or more it goes at its top speed.
  Vec3 stick;
  /// Absent is the way that it goes.
  std::optional<float> facing;
  std::optional<float> seconds;
};

/// Fights an entity, whatever the threat and the leash, until that is dead or gone.
struct Attack {
  EntityRef target;
};

/// Defends an entity. It follows that, or leads it to a place.
struct Escort {
  EntityRef target;
  std::optional<Vec3> to;
  /// From its ward, past which it does not fight, and does not go on.
  std::optional<float> distance;
};

/// Stands still, as for a dialogue.
struct Hold {
  std::optional<EntityRef> face;
  std::optional<float> seconds;
};

/// Ends the current order, and is itself done at once.
struct Stop {};

/// Suspends an NPC's brain until the order ends, which an event reports.
struct Order {
  EntityRef npc;
  /// std::monostate is an order that says nothing, and is refused.
  std::variant<std::monostate, MoveTo, Follow, Stop, SteerBy, Attack, Escort, Hold> task;
  /// Otherwise the end of a finished move becomes the NPC's home.
  bool keep_home = false;
  bool combat_interrupts = false;
};

struct Push {
  EntityRef target;
  /// In newton-seconds.
  std::optional<Vec3> impulse;
  /// In newtons, for `seconds` or else one tick. It replaces any earlier force.
  std::optional<Vec3> force;
  std::optional<float> seconds;
};

struct Teleport {
  EntityRef npc;
  std::optional<Vec3> position;
  std::optional<float> yaw;
  bool keep_home = false;
};

/// A box has a size, and a cylinder a radius and a height. Absent fields keep their values.
struct Shape {
  /// The middle of its base.
  std::optional<Vec3> position;
  /// Width, height and depth.
  std::optional<Vec3> size;
  std::optional<float> yaw;
  std::optional<float> radius;
  std::optional<float> height;
};

/// Creates a door or patches one. While shut, as a new one is, it blocks paths and sight.
struct SetDoor {
  std::string key;
  std::optional<bool> open;
  Shape shape;
};

/// Creates an obstacle or patches one. It blocks paths.
struct SetObstacle {
  std::string key;
  Shape shape;
};

/// Removes an obstacle or a door.
struct RemoveObstacle {
  std::string key;
};

/// A reference with neither an id nor a key is nobody.
using GameValue = std::variant<std::monostate, float, bool, std::string, Vec3, EntityRef>;

/// Sets a variable of an NPC, of a squad, or, with neither, of the world.
struct SetVariable {
  std::optional<EntityRef> npc;
  std::optional<std::string> squad;
  std::string name;
  GameValue value;
};

/// Raises an event in the brain of one NPC; or else of all, or those of a squad or within a radius.
struct Signal {
  std::string name;
  std::optional<EntityRef> npc;
  std::optional<std::string> squad;
  std::optional<float> radius;
  /// The subject's if absent, or else the source's.
  std::optional<Vec3> position;
  std::optional<EntityRef> source;
  std::optional<EntityRef> subject;
  std::optional<float> value;
};

struct Noise {
  /// The source's if absent.
  std::optional<Vec3> position;
  std::optional<EntityRef> source;
  /// It is heard at this many times an NPC's hearing.
  std::optional<float> loudness;
};

/// Ends an NPC's `ask`.
struct Answer {
  EntityRef npc;
  /// If absent, whichever is open.
  std::optional<std::uint32_t> question;
  /// False makes the action fail.
  std::optional<bool> ok;
  GameValue value;
};

/// Leaves a trace in a layer of influence.
struct Stamp {
  std::string layer;
  std::optional<Vec3> position;
  std::optional<float> strength;
  /// The layer's if absent.
  std::optional<float> reach;
};

struct PreparedReload;

/// Replaces the world's content, before the other commands of its tick. The simulation takes only
/// one that has bytes: `prepare_reloads` reads them for any other.
struct Reload {
  std::string path;
  /// New text for some of the files.
  std::map<std::string, std::string> files;
  /// All the files. If its map is empty, the map stays.
  std::shared_ptr<const Package> package;
  /// A cache, which is neither sent nor logged.
  std::shared_ptr<const PreparedReload> prepared;

  bool has_bytes() const { return !files.empty() || package; }
};

/// Makes the instance that the command names.
struct CreateInstance {
  /// One of the world file's `instances`; empty for the world file itself.
  std::string world;
  std::optional<std::uint64_t> seed;
};

struct ResetInstance {
  /// If absent, it keeps its seed.
  std::optional<std::uint64_t> seed;
};

struct DestroyInstance {};

/// Whether the simulation applies it, and not one of its worlds.
template <typename Action>
constexpr bool is_about_worlds =
    std::is_same_v<Action, Reload> || std::is_same_v<Action, CreateInstance> ||
    std::is_same_v<Action, ResetInstance> || std::is_same_v<Action, DestroyInstance>;

struct Command {
  /// std::monostate is a command that is empty, or unknown to this version, and is refused.
  std::variant<std::monostate, SetActor, Spawn, Despawn, Order, Damage, SetDoor, SetObstacle,
               RemoveObstacle, SetVariable, Signal, Noise, Answer, Reload, Push, Heal, SetHealth,
               Kill, SetStat, ChangeThreat, Taunt, ApplyEffect, RemoveEffect, Cast, Interrupt,
               CastResult, Evade, SetStance, SetRelation, Stamp, Teleport, CreateInstance,
               ResetInstance, DestroyInstance, BorderLetter, ZoneStatus>
      action;
  /// Empty for the main world.
  std::string instance;
};

struct CommandResult {
  /// Why the command was refused; empty if it was applied.
  std::string refusal;
  /// The entity that it made or acted on. The NPCs of one spawn have consecutive ids from this one.
  EntityId entity = EntityId::none;
  /// With a refusal in a zone: `entity`, which the command is for, is the concern of the zone
  /// named.
  std::string zone;
  /// With a refusal in a zone: it knows nothing of the entity that the command is for.
  bool entity_not_found = false;

  bool operator==(const CommandResult&) const = default;
};

}  // namespace throng::sim

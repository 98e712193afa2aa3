/// The commands of combat. The protocol's schema says what each field means.
#pragma once

#include <optional>
#include <string>

#include "core/ids.hpp"
#include "core/vec.hpp"

namespace throng::sim {

/// Names an entity by its id or its key. Given both, they must agree.
struct EntityRef {
  std::optional<EntityId> id;
  std::optional<std::string> key;
};

struct Damage {
  std::optional<EntityRef> source;
  EntityRef target;
  std::optional<float> amount;
  std::optional<Vec3> impulse;
  std::optional<float> threat;
  std::optional<float> stagger;
};

struct Heal {
  std::optional<EntityRef> source;
  EntityRef target;
  std::optional<float> amount;
};

struct SetHealth {
  EntityRef target;
  std::optional<float> hp;
  std::optional<float> max_hp;
};

struct Kill {
  EntityRef target;
  std::optional<EntityRef> source;
  std::optional<Vec3> impulse;
};

struct SetStat {
  EntityRef target;
  std::optional<std::string> name;
  std::optional<float> value;
};

struct ChangeThreat {
  std::optional<EntityRef> npc;
  std::optional<EntityRef> source;
  std::optional<float> add;
  std::optional<float> scale;
  std::optional<bool> wipe;
  std::optional<bool> drop;
  std::optional<EntityRef> redirect;
  std::optional<float> share;
  std::optional<float> seconds;
};

struct Taunt {
  EntityRef npc;
  EntityRef source;
  std::optional<float> seconds;
  std::optional<bool> fixate;
};

struct ApplyEffect {
  EntityRef target;
  std::optional<std::string> effect;
  std::optional<EntityRef> source;
  std::optional<float> seconds;
  std::optional<std::uint32_t> stacks;
};

struct RemoveEffect {
  EntityRef target;
  std::optional<std::string> effect;
  std::optional<std::string> tag;
  std::optional<std::uint32_t> count;
};

struct Cast {
  EntityRef npc;
  std::optional<std::string> skill;
  std::optional<EntityRef> target;
};

struct Interrupt {
  EntityRef npc;
  std::optional<float> seconds;
};

struct CastResult {
  EntityRef npc;
  std::optional<std::uint32_t> cast;
  std::optional<std::string> result;
};

struct Evade {
  EntityRef npc;
};

struct SetStance {
  EntityRef npc;
  std::optional<std::string> stance;
};

struct SetRelation {
  std::optional<std::string> faction;
  std::optional<std::string> other;
  std::optional<std::string> relation;
  std::optional<bool> mutual;
};

}  // namespace throng::sim

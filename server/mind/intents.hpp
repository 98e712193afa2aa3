/// What an NPC does to anything but itself. It takes effect after all have decided, in id order.
#pragma once

#include <cstdint>
#include <variant>

#include "combat/records.hpp"
#include "core/notices.hpp"
#include "mind/brain.hpp"
#include "mind/letter.hpp"
#include "tactics/influence.hpp"

namespace throng::mind {

struct Blow {
  Row target = no_row;
  float damage = 0;
};

/// An event for the game. `name` and `text` are texts' numbers.
struct Utterance {
  EventKind kind = EventKind::emitted;
  Reason reason = Reason::none;
  std::uint32_t name = 0;
  std::uint32_t text = 0;
  Row target = no_row;
  float value = 0;
  std::uint32_t question = 0;
};

/// To a variable of the NPC's squad, or of the world.
struct SharedWrite {
  Address address;
  Value value{};
  bool adds = false;
};

struct PlanRequest {
  TaskIndex planner = no_task;
};

struct StationRequest {};

struct Shove {
  Row target = no_row;
  Vec3 impulse;
};

struct Shot {
  ArchetypeId archetype = ArchetypeId::none;
  Vec3 origin;
  Vec3 velocity;
  Mention shooter;
  Mention quarry;
  FactionId faction = FactionId::none;
  /// For a skill's: which, the number of its cast, and its damage as that stands now.
  combat::SkillId skill = combat::SkillId::none;
  std::uint32_t cast = 0;
  float damage = 0;
};

/// As in `motion::Orbiter`.
struct Orbiting {
  std::uint64_t ring = 0;
  float degrees = 0;
};

struct Gaze {
  Row target = no_row;
};

struct Provocation {
  Row target = no_row;
  float threat = 0;
  Reason reason = Reason::none;
};

/// It has a new victim already. This tells the game.
struct Retarget {
  Row victim = no_row;
  Reason reason = Reason::none;
};

struct Withdrawal {
  Reason reason = Reason::none;
};

struct Homecoming {};

struct CastStart {
  combat::SkillId skill = combat::SkillId::none;
  Row target = no_row;
};

struct Affliction {
  combat::EffectId effect = combat::EffectId::none;
  Row bearer = no_row;
  Row source = no_row;
  std::optional<float> duration_s;
};

struct Cure {
  combat::EffectId effect = combat::EffectId::none;
  Row bearer = no_row;
};

struct Summoning {
  combat::Summons summons;
  Mention owner;
  combat::Temper temper = combat::Temper::aggressive;
  float radius_m = 3;
};

struct Intent {
  Row row = no_row;
  std::variant<Blow, Utterance, Letter, SharedWrite, PlanRequest, Shove, Shot, Orbiting, Gaze,
               Provocation, Retarget, Withdrawal, Homecoming, CastStart, Affliction, Cure,
               Summoning, StationRequest, tactics::Stamp>
      act;
};

using Intents = Outbox<Intent>;

}  // namespace throng::mind

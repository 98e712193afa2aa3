/// What an NPC does to anything but itself. It takes effect after all have decided, in id order.
#pragma once

#include <cstdint>
#include <variant>

#include "core/notices.hpp"
#include "mind/brain.hpp"
#include "mind/letter.hpp"

namespace throng::mind {

struct Blow {
  Row target = no_row;
  float damage = 0;
};

/// An event for the game. `name` and `text` are texts' numbers.
struct Utterance {
  EventKind kind = EventKind::emitted;
  Failure failure = Failure::none;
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
};

/// As in `motion::Orbiter`.
struct Orbiting {
  std::uint64_t ring = 0;
  float degrees = 0;
};

struct Gaze {
  Row target = no_row;
};

struct Intent {
  Row row = no_row;
  std::variant<Blow, Utterance, Letter, SharedWrite, PlanRequest, Shove, Shot, Orbiting, Gaze> act;
};

using Intents = Outbox<Intent>;

}  // namespace throng::mind

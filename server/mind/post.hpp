/// Carries events to the NPCs that they are for.
#pragma once

#include "core/table.hpp"
#include "mind/agent.hpp"
#include "mind/letter.hpp"

namespace throng::mind {

/// Past this many on their way, further ones are dropped.
constexpr Row max_letters = 1U << 22U;

/// The letters that are not yet due, in the order of sending.
struct Post : Table {
  Post() : Table("post") {}

  Column<Tick> due{*this, "due"};
  Column<EventId> event{*this, "event"};
  Column<Audience> audience{*this, "audience"};
  Column<std::uint32_t> group{*this, "group"};
  Column<Vec3> origin{*this, "origin"};
  Column<float> range{*this, "range"};
  /// Each is for the recipient, the source and the subject.
  Column<std::array<EntityId, 3>> ids{*this, "ids"};
  Column<std::array<Row, 3>> places{*this, "rows"};
  Column<Vec3> position{*this, "position"};
  Column<float> value{*this, "value"};

  Letter get(Row row) const;

  void send(const Letter& letter);
};

/// Lets the victim feel a blow, after its reaction time.
void post_blow(const Situation& world, Post& post, Row victim, Row attacker, float damage);

/// Hands over all that are due. It sorts the rosters that it needs.
void deliver(const Situation& world, Post& post, senses::Rosters& rosters);

/// Notes the event for the NPC's brain, if that heeds it.
void notify(const Agent& agent, EventId event, Row source, Row subject, Vec3 position, float value);

}  // namespace throng::mind

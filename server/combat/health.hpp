/// Health, and the tally of who took it.
#pragma once

#include "combat/records.hpp"
#include "content/fields.hpp"
#include "core/events.hpp"

namespace throng::combat {

constexpr float max_hp = 1e12F;

/// An archetype's full health.
float read_hp(content::Fields& archetype);

/// A body stays until the end of the tick in which it dies.
struct Death {
  Mention victim;
  EntityId killer = EntityId::none;
  /// Of the last blow.
  Vec3 direction;
  Vec3 impulse;
};

/// Adds to the source's share. The first to strike stays first in the list.
void note_wound(const Records& records, Row victim, Mention source, float amount);

void list_shares(const Records& records, Row victim, std::vector<Share>& shares);

}  // namespace throng::combat

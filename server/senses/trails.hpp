/// Where entities were a moment ago, for those who are slow to react to them.
#pragma once

#include <array>

#include "core/free_runs.hpp"
#include "core/moment.hpp"
#include "senses/factions.hpp"
#include "senses/percepts.hpp"

namespace throng::senses {

/// By faction, the longest reaction time of those who watch it.
using TrailTimes = std::array<float, max_factions>;

/// Gives each entity the trail that its faction needs, and adds this tick to it.
void extend_trails(Percepts& percepts, Trails& trails, FreeRuns& free, const Entities& entities,
                   std::span<const Row> awake, const TrailTimes& times_s, const Moment& now);

void release_trail(Percepts& percepts, Trails& trails, FreeRuns& free, Row row);

struct Glimpse {
  Vec3 position;
  Vec2 velocity;
};

/// The entity as it was `delay_s` ago, or as long ago as its trail goes.
Glimpse look_back(const Percepts& percepts, const Trails& trails, const Entities& entities, Row row,
                  float delay_s, const Moment& now);

}  // namespace throng::senses

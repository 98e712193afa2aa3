/// Makes what NPCs intended take effect, in the order of their ids.
#pragma once

#include <vector>

#include "combat/health.hpp"
#include "mind/planning.hpp"
#include "mind/post.hpp"
#include "motion/orbits.hpp"
#include "sim/population.hpp"

namespace throng::sim {

struct Consequences {
  const mind::Situation& minds;
  Entities& entities;
  mind::Post& post;
  mind::PlanQueue& plans;
  Population& population;
  std::vector<combat::Death>& deaths;
  motion::Kinetics& kinetics;
  /// They are launched at the end of the tick.
  std::vector<mind::Shot>& shots;
};

inline motion::Arena arena_of(const Consequences& to) {
  return {to.entities,      to.minds.walkers, to.kinetics,
          to.minds.physics, *to.minds.atlas,  to.minds.now};
}

/// `source` may be no_row.
void deal_damage(const Consequences& to, Row victim, Row source, float amount);

/// It holds only scratch space.
class Resolver {
 public:
  void resolve(const Consequences& to);

 private:
  std::vector<mind::Intent> intents_;
  /// Each intent's entity, and its place.
  std::vector<std::pair<EntityId, std::size_t>> order_;
  std::vector<motion::Orbiter> orbiters_;
};

}  // namespace throng::sim

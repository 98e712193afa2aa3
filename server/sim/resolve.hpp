/// Makes what NPCs intended take effect, in the order of their ids.
#pragma once

#include <vector>

#include "motion/orbits.hpp"
#include "sim/consequences.hpp"

namespace throng::sim {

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

/// What must hold after any tick, whatever the world and its commands.
#pragma once

#include <set>
#include <string>

#include "sim/simulation.hpp"

namespace throng::soak {

class Invariants {
 public:
  /// After each tick. Throws an exception that names the first that is broken.
  void check(const sim::Simulation& simulation);

 private:
  std::set<EntityId> present_;
  std::set<EntityId> gone_;
};

}  // namespace throng::soak

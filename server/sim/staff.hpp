/// The phase in which squads decide, before their members do.
#pragma once

#include <vector>

#include "mind/drill.hpp"
#include "sim/population.hpp"

namespace throng::sim {

/// It holds only scratch space.
class Staff {
 public:
  /// Those think that have a member awake or a timer due. A new squad first gets its entity.
  void decide(State& state, Population& population, WorkerPool& pool);

 private:
  std::vector<Row> boards_;
  mind::Drillmaster drillmaster_;
};

}  // namespace throng::sim

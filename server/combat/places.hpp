/// Gives melee attackers places round their victim, so that they do not stack. Who stands well
/// already stays there; the others go round, or wait in rings behind.
#pragma once

#include <optional>
#include <vector>

#include "combat/records.hpp"
#include "core/moment.hpp"
#include "core/row_set.hpp"
#include "motion/walkers.hpp"
#include "nav/atlas/atlas.hpp"

namespace throng::combat {

/// It holds only scratch space.
class Usher {
 public:
  /// Each victim has its turn a few times a second.
  void assign(const Records& records, const RowSet& awake, const motion::Walkers& walkers,
              const nav::Atlas& atlas, const Moment& now, WorkerPool& pool);

  struct Attacker {
    Row victim;
    /// Whether it is not yet at a place that it holds.
    bool is_unsettled;
    float away_m;
    EntityId id;
    Row row;
    /// What it is given.
    Vec2 place;
  };

  struct Cell {
    bool is_taken = false;
    /// Absent until somebody would stand there.
    std::optional<bool> is_on_ground;
  };

 private:
  std::vector<Attacker> attackers_;
  /// Where those of each victim begin, and then where the last end.
  std::vector<std::size_t> starts_;
  /// By worker.
  std::vector<std::vector<std::vector<Cell>>> rings_;
};

}  // namespace throng::combat

/// Gives melee attackers places round their victim, so that they do not stack. Who stands well
/// already stays there; the others go round, or wait in rings behind.
#pragma once

#include <vector>

#include "combat/records.hpp"
#include "core/moment.hpp"
#include "motion/walkers.hpp"
#include "nav/atlas/atlas.hpp"

namespace throng::combat {

/// It holds only scratch space.
class Usher {
 public:
  /// Each victim has its turn a few times a second.
  void assign(const Records& records, std::span<const Row> awake, const motion::Walkers& walkers,
              const nav::Atlas& atlas, const Moment& now);

  struct Attacker {
    Row victim;
    /// Whether it is not yet at a place that it holds.
    bool is_unsettled;
    float away_m;
    EntityId id;
    Row row;
  };

  enum class Cell : std::uint8_t { open, shut };

 private:
  std::vector<Attacker> attackers_;
  std::vector<std::vector<Cell>> rings_;
};

}  // namespace throng::combat

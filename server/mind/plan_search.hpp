/// Finds the cheapest sequence of steps that makes some facts so, by A* over sets of facts.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace throng::mind {

/// A bit for each fact, set if it is true.
using Facts = std::uint64_t;
constexpr std::size_t max_facts = 64;

/// What some facts must be, or become.
struct Conditions {
  Facts mask = 0;
  /// Only bits of the mask are set.
  Facts values = 0;

  Facts unmet(Facts facts) const { return (facts ^ values) & mask; }
  bool hold(Facts facts) const { return unmet(facts) == 0; }
  Facts applied_to(Facts facts) const { return (facts & ~mask) | values; }
};

struct PlanMove {
  Conditions needs;
  Conditions gives;
  /// A whole number, so that sums are exact. At least 1.
  std::uint64_t cost = 1;
  /// The caller's name for it.
  std::uint8_t step = 0;
};

/// A search that has met this many sets of facts gives up.
constexpr std::size_t max_plan_nodes = 1U << 16U;

/// It holds only scratch space, and the last search's results.
class PlanSearch {
 public:
  /// Returns whether there is a plan.
  bool run(Facts start, Conditions goal, std::span<const PlanMove> moves);

  std::span<const std::uint8_t> plan() const { return plan_; }
  /// Counted in moves that were tried.
  std::uint64_t work() const { return work_; }

 private:
  struct Reached {
    Facts facts;
    std::uint64_t cost;
    std::uint32_t parent;
    std::uint32_t bucket;
    std::uint8_t step;
  };

  struct Open {
    std::uint64_t total;
    std::uint64_t left;
    std::uint32_t node;
  };

  bool choose_moves(Facts start, Conditions goal, std::span<const PlanMove> moves);
  std::uint64_t estimate(Facts facts) const;
  void reach(const Reached& candidate);
  bool search(Facts start);

  Conditions goal_;
  std::vector<PlanMove> moves_;
  /// By fact of the goal: the least cost of a move that gives it, and the least share of one.
  std::vector<std::uint64_t> least_cost_;
  std::vector<std::uint64_t> least_share_;
  std::vector<Reached> reached_;
  /// A hash table of places in `reached_`, plus 1. It is never iterated.
  std::vector<std::uint32_t> buckets_;
  std::vector<Open> open_;
  std::vector<std::uint8_t> plan_;
  std::uint64_t work_ = 0;
};

/// The facts that can be true, and can be false, if no move ever undid anything.
struct Prospects {
  Facts may_be_true = 0;
  Facts may_be_false = 0;

  bool allow(Conditions wanted) const {
    return (wanted.values & ~may_be_true) == 0 &&
           (wanted.mask & ~wanted.values & ~may_be_false) == 0;
  }

  void include(Conditions given) {
    may_be_true |= given.values;
    may_be_false |= given.mask & ~given.values;
  }

  bool operator==(const Prospects&) const = default;
};

Prospects widen(Prospects start, std::span<const PlanMove> moves);

}  // namespace throng::mind

#include "mind/plan_search.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "core/hash.hpp"

namespace throng::mind {
namespace {

constexpr std::size_t bucket_count = 4 * max_plan_nodes;
constexpr std::uint64_t unreachable_cost = std::uint64_t{1} << 56U;

/// Of equal totals, the one nearest to the goal comes first.
constexpr auto comes_later = [](const auto& a, const auto& b) {
  return std::tie(a.total, a.left, a.node) > std::tie(b.total, b.left, b.node);
};

bool gives_any(const PlanMove& move, const Prospects& wanted) {
  return ((move.gives.values & wanted.may_be_true) |
          (move.gives.mask & ~move.gives.values & wanted.may_be_false)) != 0;
}

}  // namespace

Prospects widen(Prospects start, std::span<const PlanMove> moves) {
  for (Prospects before; before != start;) {
    before = start;
    for (const PlanMove& move : moves) {
      if (start.allow(move.needs)) {
        start.include(move.gives);
      }
    }
  }
  return start;
}

/// Keeps the moves that can be made and can help. Returns false if the goal is plainly out of
/// reach.
bool PlanSearch::choose_moves(Facts start, Conditions goal, std::span<const PlanMove> moves) {
  const Prospects possible = widen({start, ~start}, moves);
  Prospects wanted;
  wanted.include(goal);
  for (Prospects before; before != wanted;) {
    before = wanted;
    for (const PlanMove& move : moves) {
      if (possible.allow(move.needs) && gives_any(move, wanted)) {
        wanted.include(move.needs);
      }
    }
  }
  goal_ = goal;
  moves_.clear();
  least_cost_.assign(max_facts, unreachable_cost);
  least_share_.assign(max_facts, unreachable_cost);
  for (const PlanMove& move : moves) {
    if (!possible.allow(move.needs) || !gives_any(move, wanted)) {
      continue;
    }
    moves_.push_back(move);
    const Facts given = move.gives.mask & goal.mask & ~(move.gives.values ^ goal.values);
    for (Facts left = given; left != 0; left &= left - 1) {
      const int fact = std::countr_zero(left);
      least_cost_[fact] = std::min(least_cost_[fact], move.cost);
      least_share_[fact] = std::min(least_share_[fact], move.cost / std::popcount(given));
    }
  }
  return possible.allow(goal);
}

/// Neither bound falls by more than a move's cost in one move, so the first plan found is the best.
std::uint64_t PlanSearch::estimate(Facts facts) const {
  std::uint64_t dearest = 0;
  std::uint64_t shares = 0;
  for (Facts left = goal_.unmet(facts); left != 0; left &= left - 1) {
    dearest = std::max(dearest, least_cost_[std::countr_zero(left)]);
    shares += least_share_[std::countr_zero(left)];
  }
  return std::max(dearest, shares);
}

void PlanSearch::reach(const Reached& candidate) {
  const std::uint64_t left = estimate(candidate.facts);
  if (left >= unreachable_cost) {
    return;
  }
  auto bucket = static_cast<std::uint32_t>(mix(candidate.facts) % bucket_count);
  while (buckets_[bucket] != 0 && reached_[buckets_[bucket] - 1].facts != candidate.facts) {
    bucket = (bucket + 1) % bucket_count;
  }
  if (buckets_[bucket] == 0) {
    reached_.emplace_back();
    buckets_[bucket] = static_cast<std::uint32_t>(reached_.size());
  } else if (reached_[buckets_[bucket] - 1].cost <= candidate.cost) {
    return;
  }
  const std::uint32_t node = buckets_[bucket] - 1;
  reached_[node] = candidate;
  reached_[node].bucket = bucket;
  open_.push_back({candidate.cost + left, left, node});
  std::push_heap(open_.begin(), open_.end(), comes_later);
}

bool PlanSearch::search(Facts start) {
  reach({start});
  while (!open_.empty() && reached_.size() < max_plan_nodes) {
    std::pop_heap(open_.begin(), open_.end(), comes_later);
    const Open open = open_.back();
    open_.pop_back();
    const Reached from = reached_[open.node];
    if (open.total - open.left != from.cost) {
      continue;
    }
    if (goal_.hold(from.facts)) {
      for (std::uint32_t node = open.node; node != 0; node = reached_[node].parent) {
        plan_.push_back(reached_[node].step);
      }
      std::reverse(plan_.begin(), plan_.end());
      return true;
    }
    work_ += moves_.size();
    for (const PlanMove& move : moves_) {
      if (move.needs.hold(from.facts)) {
        reach({move.gives.applied_to(from.facts), from.cost + move.cost, open.node, 0, move.step});
      }
    }
  }
  return false;
}

bool PlanSearch::run(Facts start, Conditions goal, std::span<const PlanMove> moves) {
  buckets_.resize(bucket_count);
  for (const Reached& node : reached_) {
    buckets_[node.bucket] = 0;
  }
  reached_.clear();
  open_.clear();
  plan_.clear();
  work_ = moves.size() + 1;
  return choose_moves(start, goal, moves) && search(start);
}

}  // namespace throng::mind

#include <fmt/core.h>

#include "core/random.hpp"
#include "mind/plan_search.hpp"
#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace throng::test {
namespace {

using mind::Conditions;
using mind::Facts;
using mind::PlanMove;

constexpr std::uint64_t no_plan = UINT64_MAX / 2;
constexpr std::uint32_t fact_count = 7;

Conditions any_conditions(RandomStream& random, std::uint32_t draws) {
  Facts mask = 0;
  for (; draws > 0; --draws) {
    mask |= Facts{1} << random.below(fact_count);
  }
  return {mask, mask & random.bits()};
}

/// Relaxes every move from every set of facts until nothing changes.
std::uint64_t cheapest_by_brute_force(Facts start, Conditions goal,
                                      const std::vector<PlanMove>& moves) {
  std::vector<std::uint64_t> costs(1U << fact_count, no_plan);
  costs[start] = 0;
  for (std::vector<std::uint64_t> before; before != costs;) {
    before = costs;
    for (Facts facts = 0; facts < costs.size(); ++facts) {
      for (const PlanMove& move : moves) {
        if ((facts & move.needs.mask) == move.needs.values) {
          std::uint64_t& next = costs[(facts & ~move.gives.mask) | move.gives.values];
          next = std::min(next, costs[facts] + move.cost);
        }
      }
    }
  }
  std::uint64_t least = no_plan;
  for (Facts facts = 0; facts < costs.size(); ++facts) {
    least = (facts & goal.mask) == goal.values ? std::min(least, costs[facts]) : least;
  }
  return least;
}

}  // namespace

TEST_CASE("the planner's plans are as cheap as brute force finds, on random small problems") {
  RandomStream random(2, EntityId::none, Tick{}, Purpose::test);
  mind::PlanSearch search;
  int long_plans = 0;
  int impossible = 0;
  for (int round = 0; round < 5000; ++round) {
    std::vector<PlanMove> moves(4 + random.below(14));
    for (std::size_t step = 0; step < moves.size(); ++step) {
      moves[step] = {any_conditions(random, random.below(4)),
                     any_conditions(random, 1 + random.below(3)),
                     1 + random.below(round % 2 == 0 ? 3 : 900), static_cast<std::uint8_t>(step)};
    }
    const Conditions goal = any_conditions(random, 2 + random.below(5));
    Facts facts = random.below(1U << fact_count);
    const std::uint64_t least = cheapest_by_brute_force(facts, goal, moves);
    CAPTURE(round);
    REQUIRE(search.run(facts, goal, moves) == (least != no_plan));
    std::uint64_t cost = 0;
    for (const std::uint8_t step : search.plan()) {
      REQUIRE(moves[step].needs.hold(facts));
      facts = moves[step].gives.applied_to(facts);
      cost += moves[step].cost;
    }
    REQUIRE((least == no_plan || (goal.hold(facts) && cost == least)));
    long_plans += search.plan().size() >= 4 ? 1 : 0;
    impossible += least == no_plan ? 1 : 0;
  }
  CHECK(long_plans > 100);
  CHECK(impossible > 300);
}

TEST_CASE("a search too large to finish gives up, and the next is not affected") {
  // Any of 30 switches can be flipped, and each flip undoes the last fact, which is wanted too.
  constexpr Facts last = Facts{1} << 30U;
  std::vector<PlanMove> moves{{{last - 1, 0}, {last, last}}};
  for (Facts fact = 1; fact < last; fact <<= 1U) {
    moves.push_back({{}, {fact | last, fact}});
    moves.push_back({{}, {fact | last, 0}});
  }
  mind::PlanSearch search;
  CHECK_FALSE(search.run(0, {last | 1U, last | 1U}, moves));
  CHECK(search.work() < 62 * mind::max_plan_nodes);
  CHECK(search.run(0, {last - 1, last - 1}, moves));
  CHECK(search.plan().size() == 30);
}

TEST_CASE("a plan that is longer than an NPC can hold is followed to its end") {
  std::string variables = "f0: true";
  std::string actions;
  for (int step = 1; step <= 45; ++step) {
    variables += fmt::format(", f{}: false", step);
    actions += fmt::format(
        "s{0}: {{needs: [f{1}], gives: [f{0}], do: {{emit: {{event: step, value: {0}}}}}}}, ", step,
        step - 1);
  }
  Scenario scene(fmt::format("archetypes: {{npc: {{brain: b}}}}\nspawns: [{{archetype: npc}}]\n"
                             "brains: {{b: {{vars: {{{}}}, planner: {{goals: {{end: {{wants: "
                             "[f45]}}}}, actions: {{{}}}}}}}}}",
                             variables, actions),
                 yard(10, 10));
  scene.run(4);
  REQUIRE(scene.events().size() == 45);
  for (std::size_t step = 0; step < 45; ++step) {
    CHECK(scene.events()[step].value == static_cast<float>(step + 1));
  }
}

}  // namespace throng::test

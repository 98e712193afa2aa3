/// One who is told what an NPC weighs as it decides. Only a re-simulation has one, and it must
/// change no result: whatever it evaluates, it evaluates with a copy of the agent.
#pragma once

#include <span>
#include <string_view>

#include "core/function_ref.hpp"
#include "mind/brain.hpp"

namespace throng::mind {

struct Agent;
struct Intent;

/// What rules out a transition or a skill, besides its condition.
enum class Snag : std::uint8_t {
  no_event,
  /// With the seconds that have passed, and those that must.
  too_early,
  /// It fired when its condition became true, and that has not been false since.
  latched,
  /// With the seconds that are left.
  resting,
  /// It leads to no state, or to one that is active.
  stays,
  hindered,
  no_target,
  /// With the gap between the bodies, and its limit.
  too_near,
  too_far,
  /// With the degrees by which it is turned away.
  turned_away,
  no_view,
};

/// A plan that has just been searched for.
struct PlanFinding {
  const Planner& planner;
  Facts facts;
  /// A bit for each step that has lately failed, and for each goal that has no plan.
  std::uint64_t barred;
  std::uint64_t shelved;
  std::size_t goal;
  /// Empty if there is none.
  std::span<const std::uint8_t> steps;
};

class Witness {
 public:
  /// An NPC, and the entity that its squad thinks with. They never decide at the same time.
  EntityId npc = EntityId::none;
  EntityId squad = EntityId::none;

  virtual void begins_turn(const Agent& agent) = 0;
  virtual void ends_turn(const Agent& agent) = 0;
  virtual void evaluates(const Agent& agent, const Expression& expression, Tick epoch,
                         Value value) = 0;
  virtual void intends(const Agent& agent, const Intent& intent) = 0;

  virtual void visits(const Agent& agent, TaskIndex task, bool is_new) = 0;
  virtual void ends(const Agent& agent, TaskIndex task, Status status) = 0;

  /// Each of these begins a candidate, which what follows is about.
  virtual void weighs_transition(const Agent& agent, const Machine& machine,
                                 const Transition& transition) = 0;
  virtual void weighs_option(const Agent& agent, const Option& option) = 0;
  virtual void weighs_skill(const Agent& agent, combat::SkillId skill) = 0;
  virtual void meets(const Agent& agent, Snag snag, float found, float limit) = 0;
  virtual void scores(const Agent& agent, float own, float inertia) = 0;
  /// `drawn` is from 0 to 1, and `chosen` is `count` if nothing has any weight.
  virtual void rolls(const Agent& agent, float drawn, std::size_t count,
                     FunctionRef<double(std::size_t)> weight_of, std::size_t chosen) = 0;

  /// Of a machine. `from` is no_state as it starts, and `to` if it takes no transition.
  virtual void settles(const Agent& agent, TaskIndex task, StateIndex from, StateIndex to) = 0;
  /// Of a chooser. Either may be null.
  virtual void chooses(const Agent& agent, TaskIndex task, const Option* from,
                       const Option* to) = 0;
  virtual void plans(const Agent& agent, const PlanFinding& finding) = 0;
  /// `failed` is null if the plan no longer leads to a goal that is wanted.
  virtual void drops_plan(const Agent& agent, const Planner& planner, const Step* failed) = 0;

 protected:
  ~Witness() = default;
};

}  // namespace throng::mind

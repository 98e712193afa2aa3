/// The task that plans: it picks a goal, asks for a plan, and follows that while it holds.
#pragma once

#include "mind/frame.hpp"
#include "mind/plan_search.hpp"

namespace throng::mind {

/// Steps and goals are bits of a word too.
constexpr std::size_t max_steps = 64;
constexpr std::size_t max_goals = 64;

/// It is in the kept words, since a search may be answered after the planner has stopped.
struct Plan {
  /// As they were when it last looked.
  Facts facts;
  /// The steps that have failed, and the goals that had no plan, until `retry_at`.
  std::uint64_t barred;
  std::uint64_t shelved;
  Tick retry_at;
  /// The start of the plan. When a longer one gets past these, the rest is searched again.
  std::array<std::uint8_t, 18> steps;
  std::uint8_t length;
  std::uint8_t next;
  std::uint8_t goal;
  std::uint8_t is_asking;
  std::uint8_t is_queued;
  /// 1 more than a step that has just succeeded at once, and must be seen to have had its effect.
  std::uint8_t on_trial;

  bool has_step(const Planner& planner) const {
    return next < length && length <= steps.size() && steps[next] < planner.steps.size() &&
           goal < planner.goals.size();
  }
};

static_assert(std::has_unique_object_representations_v<Plan>);

/// Answers the planner's request, if that still stands. Returns the work that it took.
std::uint64_t make_plan(const Frame& frame, PlanSearch& search);

void read_planner(BrainReader& reader, const content::Node& body, TaskIndex task);

/// `may_change` has a flag for each slot of a variable that something but a planner assigns.
void warn_of_goals(const Brain& brain, const std::vector<bool>& may_change,
                   content::Diagnostics& faults);

}  // namespace throng::mind

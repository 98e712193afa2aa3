/// The task that plans: it picks a goal, asks for a plan, and follows that while it holds.
#pragma once

#include "mind/frame.hpp"
#include "mind/plan_search.hpp"

namespace throng::mind {

/// Steps and goals are bits of a word too.
constexpr std::size_t max_steps = 64;
constexpr std::size_t max_goals = 64;

/// Answers the planner's request, if that still stands. Returns the work that it took.
std::uint64_t make_plan(const Frame& frame, PlanSearch& search);

void read_planner(BrainReader& reader, const content::Node& body, TaskIndex task);

/// `may_change` has a flag for each slot of a variable that something but a planner assigns.
void warn_of_goals(const Brain& brain, const std::vector<bool>& may_change,
                   content::Diagnostics& faults);

}  // namespace throng::mind

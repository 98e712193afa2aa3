/// The part of the Tracer that follows planners, and choices by utility or by a network.

#include <fmt/format.h>

#include <algorithm>

#include "debug/tracer.hpp"
#include "mind/outline.hpp"

namespace throng::debug {
namespace {

bool has_bit(std::uint64_t set, std::size_t member) {
  return (set >> member & 1U) != 0;
}

std::string unmet_needs(const mind::Planner& planner, const mind::Step& step, mind::Facts facts) {
  std::vector<std::string> unmet;
  for (std::size_t fact = 0; fact < planner.facts.size(); ++fact) {
    if (has_bit(step.needs.unmet(facts), fact)) {
      unmet.push_back((has_bit(facts, fact) ? "not " : "") + planner.facts[fact].name);
    }
  }
  return unmet.empty() ? "" : fmt::format(", and first needs {}", fmt::join(unmet, " and "));
}

}  // namespace

void Tracer::weighs_option(const mind::Agent& /*agent*/, const mind::Option& option) {
  weigh(choice_, option.name, option.at).set_verdict("its condition does not hold");
}

void Tracer::scores(const mind::Agent& /*agent*/, float own, float inertia) {
  weighed_->set_verdict(fmt::format(
      "scores {}{}", phrase(own), inertia != 0 ? ", and " + phrase(inertia) + " of inertia" : ""));
}

void Tracer::chooses(const mind::Agent& agent, mind::TaskIndex task, const mind::Option* from,
                     const mind::Option* to) {
  const mind::Chooser& chooser = *mind::chooser_of(agent.brain, task);
  for (const mind::Expression& input : chooser.inputs) {
    add_reading(*choice_.decision.mutable_values(), input.text(),
                phrase(aside(agent).evaluate(input).x));
  }
  if (to == nullptr) {
    return decide(agent, choice_, "choice", "has no option open", agent.brain.sources[task].at);
  }
  choice_.decision.mutable_candidates(static_cast<int>(to - chooser.options.data()))
      ->set_is_chosen(true);
  if (from == to) {
    stand(agent, choice_, "choice", "keeps to " + to->name, to->at);
  } else {
    decide(agent, choice_, "choice",
           fmt::format("chooses {}{}", to->name, from != nullptr ? " over " + from->name : ""),
           to->at);
  }
}

void Tracer::plans(const mind::Agent& agent, const mind::PlanFinding& finding) {
  const mind::Planner& planner = finding.planner;
  Traced plan;
  for (std::size_t place = 0; place < planner.facts.size(); ++place) {
    const mind::Fact& fact = planner.facts[place];
    add_reading(*plan.decision.mutable_values(), fact.name,
                has_bit(finding.facts, place) ? "true" : "false");
    plan.variables.insert(fact.reading.text());
  }
  for (std::size_t place = 0; place < planner.goals.size(); ++place) {
    const mind::Goal& goal = planner.goals[place];
    v1::Candidate& candidate = weigh(plan, "goal " + goal.name, goal.at);
    candidate.set_is_chosen(place == finding.goal && !finding.steps.empty());
    candidate.set_verdict(goal.wants.hold(finding.facts) ? "it is met already"
                          : !goal.when.empty() && probe(agent, goal.when).x == 0
                              ? "its condition does not hold"
                          : has_bit(finding.shelved, place)
                              ? "it has no plan"
                              : "its priority is " + phrase(probe(agent, goal.priority).x));
  }
  std::vector<std::string> names;
  for (const std::uint8_t step : finding.steps) {
    names.push_back(planner.steps[step].name);
  }
  for (std::size_t place = 0; place < planner.steps.size(); ++place) {
    const mind::Step& step = planner.steps[place];
    v1::Candidate& candidate = weigh(plan, "step " + step.name, step.at);
    candidate.set_is_chosen(std::count(finding.steps.begin(), finding.steps.end(), place) > 0);
    candidate.set_verdict(has_bit(finding.barred, place) ? "it has lately failed"
                          : !step.when.empty() && probe(agent, step.when).x == 0
                              ? "its condition does not hold"
                              : "it costs " + phrase(probe(agent, step.cost).x) +
                                    unmet_needs(planner, step, finding.facts));
  }
  const mind::Goal& goal = planner.goals[finding.goal];
  plan.is_aside = names.empty();
  decide(agent, plan, "plan",
         names.empty() ? "finds no plan for " + goal.name
                       : fmt::format("plans for {}: {}", goal.name, fmt::join(names, ", ")),
         goal.at);
}

void Tracer::drops_plan(const mind::Agent& agent, const mind::Planner& planner,
                        const mind::Step* failed) {
  Traced drop{.is_aside = true};
  for (const mind::Fact& fact : planner.facts) {
    add_reading(*drop.decision.mutable_values(), fact.name,
                aside(agent).holds(fact.reading) ? "true" : "false");
    drop.variables.insert(fact.reading.text());
  }
  decide(agent, drop, "plan",
         failed != nullptr ? fmt::format("drops its plan, as the step {} failed", failed->name)
                           : "drops its plan, which no longer leads to a goal that it wants",
         failed != nullptr ? failed->at : planner.goals.front().at);
}

}  // namespace throng::debug

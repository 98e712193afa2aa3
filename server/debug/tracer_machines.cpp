/// The part of the Tracer that follows state machines.

#include <fmt/format.h>

#include "authoring/captions.hpp"
#include "debug/tracer.hpp"
#include "mind/outline.hpp"

namespace throng::debug {
namespace {

/// Such as `combat/flee`.
std::string state_name(const mind::Machine& machine, mind::StateIndex index) {
  const mind::State& state = machine.states[index];
  return state.parent == mind::no_state ? state.name
                                        : state_name(machine, state.parent) + "/" + state.name;
}

/// Such as `to fight or run, on hit`. Its condition is among its checks.
std::string transition_name(const mind::Agent& agent, const mind::Machine& machine,
                            const mind::Transition& transition, bool has_condition) {
  std::vector<std::string> destinations;
  for (const mind::Destination& destination : transition.destinations) {
    destinations.push_back(machine.states[destination.state].name);
  }
  authoring::Lines parts =
      authoring::Captions(agent.world.library, agent.brain).transition(transition);
  std::erase_if(parts, [&](const std::string& part) {
    return !has_condition && part.starts_with("when ") && !transition.when.is_constant();
  });
  parts.insert(parts.begin(), destinations.empty()
                                  ? "staying"
                                  : fmt::format("to {}", fmt::join(destinations, " or ")));
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

void Tracer::weighs_transition(const mind::Agent& agent, const mind::Machine& machine,
                               const mind::Transition& transition) {
  machine_ = &machine;
  transition_ = &transition;
  weigh(choice_, transition_name(agent, machine, transition, false), transition.at);
  const std::uint64_t arrived = transition.on & agent.world.minds.pending[agent.row];
  for (std::size_t event = 0; event < agent.brain.events.size(); ++event) {
    if ((arrived >> event & 1U) != 0) {
      read_event(agent, event, *choice_.decision.mutable_values());
    }
  }
}

void Tracer::settles(const mind::Agent& agent, mind::TaskIndex task, mind::StateIndex from,
                     mind::StateIndex to) {
  const mind::Machine& machine = *mind::machine_of(agent.brain, task);
  if (Traced start; from == mind::no_state) {
    return decide(agent, start, "transition", "starts in " + state_name(machine, to),
                  machine.states[to].at);
  }
  if (to == mind::no_state && !choice_.decision.roll().empty()) {
    choice_.is_aside = true;
    return decide(agent, choice_, "transition", "rolls, and stays in " + state_name(machine, from),
                  machine.states[from].at);
  }
  if (to == mind::no_state) {
    return stand(agent, choice_, "transition", "stays in " + state_name(machine, from),
                 machine.states[from].at);
  }
  choice_.decision.mutable_candidates()->rbegin()->set_is_chosen(true);
  bool is_past = false;
  for (mind::StateIndex owner = from; owner != mind::no_state;
       owner = machine.states[owner].parent) {
    for (const mind::Transition& other : machine.states[owner].transitions) {
      if (is_past) {
        weigh(choice_, transition_name(agent, machine, other, true), other.at)
            .set_verdict("not tried, as an earlier one fired");
      }
      is_past = is_past || &other == transition_;
    }
  }
  decide(agent, choice_, "transition",
         fmt::format("goes from {} to {}", state_name(machine, from), state_name(machine, to)),
         transition_->at);
}

}  // namespace throng::debug

#include "mind/machine.hpp"

#include "mind/action.hpp"

namespace throng::mind {
namespace {

/// Whether `outer` is `inner` or one of its ancestors.
bool encloses(const Library& library, StateId outer, StateId inner) {
  while (inner != StateId::none && inner != outer) {
    inner = library[inner].parent;
  }
  return inner == outer;
}

/// Enters `target` afresh, with those of its ancestors that are not active, and its initial states.
void enter(const Situation& world, Row row, StateId target) {
  const Library& library = world.library;
  StateId kept = library[target].parent;
  while (kept != StateId::none && !encloses(library, kept, world.states[row])) {
    kept = library[kept].parent;
  }
  StateId innermost = target;
  while (library[innermost].initial != StateId::none) {
    innermost = library[innermost].initial;
  }
  auto& entered = world.minds.entered.edit(row);
  std::fill(entered.begin() + (kept == StateId::none ? 0 : library[kept].depth + 1), entered.end(),
            world.now.tick);
  world.minds.rolled.update(
      row, kept == StateId::none ? 0 : world.minds.rolled[row] & library[kept].roll_bits);
  world.states.set(row, innermost);
  reset_action(world, row);
}

bool holds(const Agent& agent, const State& owner, const Transition& transition) {
  if (!transition.after_s.empty()) {
    const Moment& now = agent.world.now;
    const double after_s =
        std::min<double>(content::evaluate(transition.after_s, agent), content::any_duration.most);
    if (now.tick - agent.world.minds.entered[agent.row][owner.depth] <
        now.ticks_in(static_cast<float>(std::max(after_s, 0.0)))) {
      return false;
    }
  }
  return transition.when.empty() || content::evaluate(transition.when, agent) != 0;
}

/// None if no choice has any weight.
StateId roll(const Agent& agent, const Transition& transition) {
  const auto weight_of = [&](const Choice& choice) {
    const double weight = content::evaluate(choice.weight, agent);
    return weight > 0 ? std::min<double>(weight, content::any_number.most) : 0;
  };
  double total = 0;
  for (const Choice& choice : transition.choices) {
    total += weight_of(choice);
  }
  const double drawn =
      total * agent.random(Purpose::transition, std::countr_zero(transition.roll_bit)).unit();
  double passed = 0;
  for (const Choice& choice : transition.choices) {
    passed += weight_of(choice);
    if (drawn < passed) {
      return choice.state;
    }
  }
  return StateId::none;
}

/// The state that the transition leads to now, or none.
StateId try_transition(const Agent& agent, StateId owner, const Transition& transition) {
  const Situation& world = agent.world;
  const bool due = holds(agent, world.library[owner], transition);
  StateId target = transition.choices.front().state;
  if (transition.roll_bit != 0) {
    // One roll each time the condition becomes true, so that 20% means 20%.
    const std::uint64_t rolled = world.minds.rolled[agent.row];
    world.minds.rolled.update(agent.row,
                              due ? rolled | transition.roll_bit : rolled & ~transition.roll_bit);
    target = due && (rolled & transition.roll_bit) == 0 ? roll(agent, transition) : StateId::none;
  }
  if (!due || target == StateId::none) {
    return StateId::none;
  }
  // A parent's transition stays true while its child is active; that must not restart the child.
  const bool leads_inward = target != owner && encloses(world.library, owner, target);
  const bool stays = leads_inward || (transition.roll_bit != 0 && target == owner);
  return stays && encloses(world.library, target, world.states[agent.row]) ? StateId::none : target;
}

StateId next_state(const Agent& agent) {
  const Library& library = agent.world.library;
  for (StateId owner = agent.world.states[agent.row]; owner != StateId::none;
       owner = library[owner].parent) {
    for (const Transition& transition : library[owner].transitions) {
      if (const StateId target = try_transition(agent, owner, transition);
          target != StateId::none) {
        return target;
      }
    }
  }
  return StateId::none;
}

}  // namespace

void start_brain(const Situation& world, Row row) {
  const Temperament& temperament = world.library.temperaments[raw(world.entities.archetype[row])];
  world.minds.home.set(row, world.entities.position[row]);
  enter(world, row, world.library.brains[temperament.brain].initial);
}

void run_brain(const Agent& agent) {
  const Situation& world = agent.world;
  if (const StateId target = next_state(agent); target != StateId::none) {
    enter(world, agent.row, target);
  }
  const Action& action = world.library[world.states[agent.row]].action;
  world.minds.status.update(agent.row, action.spec->run(agent, Arguments(agent, action)));
}

}  // namespace throng::mind

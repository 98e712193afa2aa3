/// The part of Drawing that draws state machines.

#include <fmt/core.h>

#include <utility>

#include "authoring/drawing.hpp"

namespace throng::authoring {

Box Drawing::state_box(const mind::State& state) const {
  Box box{state.initial == mind::no_state ? Shape::state : Shape::outer_state, {state.name}};
  if (state.result != mind::Status::running) {
    box.shape = Shape::end;
    box.lines.emplace_back(state.result == mind::Status::done ? "result: success"
                                                              : "result: failure");
  }
  if (state.history != mind::History::none) {
    box.lines.emplace_back(state.history == mind::History::deep ? "history: deep"
                                                                : "history: shallow");
  }
  captions_.add_script(box.lines, "enter", state.enter);
  captions_.add_script(box.lines, "exit", state.exit);
  return box;
}

/// A state's transitions are numbered if it has several, since the first that holds is taken.
void Drawing::draw_transitions(const mind::State& state, std::size_t from,
                               const std::vector<std::size_t>& boxes) {
  for (std::size_t order = 0; order < state.transitions.size(); ++order) {
    const mind::Transition& transition = state.transitions[order];
    Lines cause = captions_.transition(transition);
    if (state.transitions.size() > 1) {
      cause.resize(std::max<std::size_t>(cause.size(), 1), "always");
      cause[0] = fmt::format("({}) {}", order + 1, cause[0]);
    }
    std::vector<const mind::Expression*> weights;
    for (const mind::Destination& destination : transition.destinations) {
      if (transition.is_weighted()) {
        weights.push_back(&destination.weight);
      }
    }
    const Lines shares = weight_captions(weights);
    for (std::size_t place = 0; place < transition.destinations.size(); ++place) {
      chart_.arrows.push_back({from, boxes[transition.destinations[place].state], cause});
      if (!shares.empty()) {
        chart_.arrows.back().lines.push_back(shares[place]);
      }
    }
    // It leaves no state, so a loop would tell a lie: that the state is entered again.
    if (transition.destinations.empty()) {
      Lines& lines = chart_.boxes[from].lines;
      lines.insert(lines.end(), cause.begin(), cause.end());
    }
  }
}

std::size_t Drawing::draw_machine(const mind::Machine& machine, std::size_t within) {
  const std::size_t start = chart_.add_box(within, Shape::start, {});
  // By state: its box, and the cluster for the states inside it.
  std::vector<std::size_t> boxes;
  std::vector<std::size_t> clusters;
  for (const mind::State& state : machine.states) {
    const bool is_top = state.parent == mind::no_state;
    const std::size_t outer = is_top ? within : clusters[state.parent];
    clusters.push_back(state.initial == mind::no_state ? outer
                                                       : chart_.add_cluster(outer, state.name));
    const bool has_own_work = state.result == mind::Status::running &&
                              (is_top || state.task != machine.states[state.parent].task);
    boxes.push_back(
        draw_part(state_box(state), has_own_work ? state.task : mind::no_task, clusters.back()));
  }
  chart_.arrows.push_back({start, boxes[machine.initial]});
  for (std::size_t place = 0; place < machine.states.size(); ++place) {
    const mind::State& state = machine.states[place];
    if (state.initial != mind::no_state) {
      chart_.arrows.push_back({boxes[place], boxes[state.initial], {"initial"}, Stroke::dashed});
    }
    draw_transitions(state, boxes[place], boxes);
  }
  return start;
}

}  // namespace throng::authoring

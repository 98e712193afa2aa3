/// Draws one brain, of any kind and with any kinds inside it, into a chart.
#pragma once

#include <string>
#include <vector>

#include "authoring/captions.hpp"
#include "authoring/chart.hpp"
#include "mind/library.hpp"

namespace throng::authoring {

/// A `run`, and its box.
struct DrawnCall {
  mind::TaskIndex task;
  std::size_t box;
};

/// Every `within` is a cluster. What draws something returns the box at which it is entered.
class Drawing {
 public:
  Drawing(const mind::Library& library, const mind::Brain& brain, Chart& chart)
      : brain_(brain), captions_(library, brain), chart_(chart) {}

  std::size_t draw(mind::TaskIndex task, std::size_t within);

  /// The brains that these run are not drawn, since each needs drawing only once.
  const std::vector<DrawnCall>& calls() const { return calls_; }

 private:
  std::size_t draw_inner(mind::TaskIndex task, std::size_t within);
  std::size_t draw_node(mind::TaskIndex task, std::size_t within);
  std::size_t draw_part(Box box, mind::TaskIndex work, std::size_t within);
  std::size_t draw_chooser(mind::TaskIndex task, const mind::Chooser& chooser, std::size_t within);

  // These are in drawing_machine.cpp.
  std::size_t draw_machine(const mind::Machine& machine, std::size_t within);
  Box state_box(const mind::State& state) const;
  void draw_transitions(const mind::State& state, std::size_t from,
                        const std::vector<std::size_t>& boxes);

  // This is in drawing_planner.cpp.
  std::size_t draw_planner(mind::TaskIndex task, const mind::Planner& planner, std::size_t within);

  const mind::Brain& brain_;
  Captions captions_;
  Chart& chart_;
  std::vector<DrawnCall> calls_;
};

}  // namespace throng::authoring

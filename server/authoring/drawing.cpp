#include "authoring/drawing.hpp"

#include <fmt/core.h>

#include <utility>

#include "mind/outline.hpp"
#include "mind/task.hpp"

namespace throng::authoring {

std::size_t Drawing::draw(mind::TaskIndex task, std::size_t within) {
  if (const mind::Machine* machine = mind::machine_of(brain_, task)) {
    return draw_machine(*machine, within);
  }
  if (const mind::Planner* planner = mind::planner_of(brain_, task)) {
    return draw_planner(task, *planner, within);
  }
  if (const mind::Chooser* chooser = mind::chooser_of(brain_, task)) {
    return draw_chooser(task, *chooser, within);
  }
  if (!brain_.sources[task].callee.empty()) {
    calls_.push_back({task, chart_.add_box(within, Shape::call, captions_.task(task))});
    return calls_.back().box;
  }
  return draw_node(task, within);
}

/// A kind of brain inside another gets a cluster of its own.
std::size_t Drawing::draw_inner(mind::TaskIndex task, std::size_t within) {
  if (mind::parts_of(brain_, task).empty()) {
    return draw(task, within);
  }
  const std::string& name = brain_.sources[task].name;
  return draw(task, chart_.add_cluster(
                        within, name.empty() ? std::string(brain_.tasks[task].spec->name) : name));
}

std::size_t Drawing::draw_node(mind::TaskIndex task, std::size_t within) {
  const mind::Task& node = brain_.tasks[task];
  const Shape shape = node.spec->gate == mind::Gate::first_argument ? Shape::check
                      : node.spec->is_leaf()                        ? Shape::action
                                                                    : Shape::control;
  const std::size_t box = chart_.add_box(within, shape, captions_.task(task));
  std::vector<const mind::Expression*> weights;
  if (node.spec->form == mind::Form::weighted) {
    for (std::size_t place = node.spec->parameters.size(); place < node.argument_count; ++place) {
      weights.push_back(&brain_.arguments[node.first_argument + place].expression);
    }
  }
  const Lines shares = weight_captions(weights);
  std::size_t place = 0;
  for (mind::TaskIndex child = task + 1; child < node.end; child = brain_.tasks[child].end) {
    Lines label;
    if (node.spec->form != mind::Form::decorator) {
      label.push_back(shares.empty() ? std::to_string(place + 1) : shares[place]);
    }
    const std::size_t entry = draw_inner(child, within);
    chart_.arrows.push_back({box, entry, std::move(label), Stroke::branch});
    ++place;
  }
  return box;
}

/// A lone action goes in the box, and anything more beside it.
std::size_t Drawing::draw_part(Box box, mind::TaskIndex work, std::size_t within) {
  const bool is_inside = work != mind::no_task && brain_.tasks[work].spec->is_leaf() &&
                         brain_.sources[work].name.empty();
  if (is_inside) {
    captions_.add_leaf(box.lines, "do", brain_.tasks[work]);
  }
  const std::size_t drawn = chart_.add_box(within, box.shape, std::move(box.lines));
  if (work != mind::no_task && !is_inside) {
    const std::size_t entry = draw_inner(work, within);
    chart_.arrows.push_back({drawn, entry, {"do"}, Stroke::dashed});
  }
  return drawn;
}

std::size_t Drawing::draw_chooser(mind::TaskIndex task, const mind::Chooser& chooser,
                                  std::size_t within) {
  Lines lines = captions_.task(task);
  lines.push_back(fmt::format("every {:g} s", chooser.every_s));
  if (chooser.inertia != 0) {
    lines.push_back(fmt::format("inertia {:g}", chooser.inertia));
  }
  for (const mind::Expression& input : chooser.inputs) {
    add_written(lines, "input:", input);
  }
  const std::size_t box = chart_.add_box(within, Shape::control, std::move(lines));
  for (std::size_t place = 0; place < chooser.options.size(); ++place) {
    const mind::Option& option = chooser.options[place];
    Lines label;
    add_written(label, "when", option.when);
    for (const mind::Expression& score : option.scores) {
      add_written(label, &score == option.scores.data() ? "score" : "×", score);
    }
    if (chooser.network) {
      label.push_back(fmt::format("output {}", place + 1));
    }
    const std::size_t entry = draw_part({Shape::state, {option.name}}, option.task, within);
    chart_.arrows.push_back({box, entry, std::move(label), Stroke::branch});
  }
  return box;
}

}  // namespace throng::authoring

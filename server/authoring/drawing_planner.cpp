/// The part of Drawing that draws planners. The chart reads as a plan is reasoned: a goal wants a
/// fact, which is given by an action, which needs other facts.

#include <fmt/format.h>

#include <map>
#include <utility>

#include "authoring/drawing.hpp"

namespace throng::authoring {
namespace {

/// A place among a planner's facts, and what that is or must be.
using Literal = std::pair<std::size_t, bool>;

std::vector<Literal> literals_of(mind::Conditions conditions) {
  std::vector<Literal> literals;
  for (std::size_t fact = 0; fact < mind::max_facts; ++fact) {
    if (((conditions.mask >> fact) & 1U) != 0) {
      literals.emplace_back(fact, ((conditions.values >> fact) & 1U) != 0);
    }
  }
  return literals;
}

std::string literal_text(const mind::Planner& planner, Literal literal) {
  const std::string& name = planner.facts[literal.first].name;
  if (literal.second) {
    return name;
  }
  return name.find(' ') == std::string::npos ? "not " + name : "not (" + name + ")";
}

Lines fact_lines(const mind::Planner& planner, Literal literal) {
  Lines lines{literal_text(planner, literal)};
  if (const mind::Fact& fact = planner.facts[literal.first]; fact.reading.text() != fact.name) {
    add_written(lines, fact.name + ":", fact.reading);
  }
  return lines;
}

Box step_box(const mind::Planner& planner, const mind::Step& step) {
  Box box{Shape::state, {step.name}};
  add_written(box.lines, "when", step.when);
  add_written(box.lines, "cost", step.cost);
  Lines effects;
  for (const Literal& literal : literals_of(step.gives)) {
    effects.push_back(literal_text(planner, literal));
  }
  box.lines.push_back(fmt::format("gives: {}", fmt::join(effects, ", ")));
  return box;
}

}  // namespace

std::size_t Drawing::draw_planner(mind::TaskIndex task, const mind::Planner& planner,
                                  std::size_t within) {
  const std::size_t root = chart_.add_box(within, Shape::control, captions_.task(task));
  std::map<Literal, std::size_t> facts;
  const auto require = [&](std::size_t from, mind::Conditions conditions, const char* verb) {
    for (const Literal& literal : literals_of(conditions)) {
      if (!facts.contains(literal)) {
        facts[literal] = chart_.add_box(within, Shape::fact, fact_lines(planner, literal));
      }
      chart_.arrows.push_back({from, facts[literal], {verb}});
    }
  };
  for (const mind::Goal& goal : planner.goals) {
    Lines label;
    add_written(label, "when", goal.when);
    add_written(label, "priority", goal.priority);
    const std::size_t box = chart_.add_box(within, Shape::goal, {"goal: " + goal.name});
    chart_.arrows.push_back({root, box, std::move(label)});
    require(box, goal.wants, "wants");
  }
  std::vector<std::size_t> steps;
  for (const mind::Step& step : planner.steps) {
    steps.push_back(draw_part(step_box(planner, step), step.task, within));
    require(steps.back(), step.needs, "needs");
  }
  for (std::size_t place = 0; place < steps.size(); ++place) {
    for (const Literal& literal : literals_of(planner.steps[place].gives)) {
      if (facts.contains(literal)) {
        chart_.arrows.push_back({facts[literal], steps[place], {"given by"}});
      }
    }
  }
  if (planner.idle.task != mind::no_task) {
    const std::size_t idle =
        draw_part({Shape::state, {planner.idle.name}}, planner.idle.task, within);
    chart_.arrows.push_back({root, idle, {"with no plan"}});
  }
  return root;
}

}  // namespace throng::authoring

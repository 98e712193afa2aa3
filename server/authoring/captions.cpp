#include "authoring/captions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mind/task.hpp"

namespace throng::authoring {
namespace {

void add_time(Lines& lines, std::string_view label, const mind::Expression& seconds) {
  if (!seconds.empty()) {
    lines.push_back(
        fmt::format("{} {}{}", label, seconds.text(), seconds.is_constant() ? " s" : ""));
  }
}

}  // namespace

void add_written(Lines& lines, std::string_view label, const mind::Expression& expression) {
  if (expression.source) {
    lines.push_back(fmt::format("{} {}", label, expression.text()));
  }
}

Lines weight_captions(const std::vector<const mind::Expression*>& weights) {
  double total = 0;
  bool are_constant = true;
  for (const mind::Expression* weight : weights) {
    // A name that `with` binds to a number is constant only in that copy of the brain.
    are_constant = are_constant && content::parse_number(weight->text());
    total += weight->code[0].constant;
  }
  Lines captions;
  for (const mind::Expression* weight : weights) {
    captions.push_back(are_constant && total > 0
                           ? fmt::format("{:.3g}%", 100.0 * weight->code[0].constant / total)
                           : "weight " + weight->text());
  }
  return captions;
}

Lines Captions::arguments(const mind::Task& task) const {
  const mind::TaskSpec& spec = *task.spec;
  // A weighted node's further arguments are its children's weights, which go on the arrows.
  const std::size_t count =
      spec.form == mind::Form::weighted ? spec.parameters.size() : task.argument_count;
  Lines lines;
  for (std::size_t place = 0; place < count; ++place) {
    const mind::Argument& argument = brain_.arguments[task.first_argument + place];
    if (place >= spec.parameters.size()) {
      add_written(lines, argument.variable.text() + ":", argument.expression);
      continue;
    }
    const mind::Parameter& parameter = spec.parameters[place];
    const mind::Expression& value =
        argument.variable.source ? argument.variable : argument.expression;
    if (place == 0 && parameter.fallback == mind::required && value.source) {
      lines.push_back(value.text());
    } else {
      add_written(lines, fmt::format("{}:", parameter.name), value);
    }
    add_script(lines, parameter.name, argument.script);
  }
  return lines;
}

Lines Captions::task(mind::TaskIndex task) const {
  const mind::TaskSource& source = brain_.sources[task];
  Lines lines = arguments(brain_.tasks[task]);
  lines.insert(lines.begin(), fmt::format("{}{}{}", brain_.tasks[task].spec->name,
                                          source.callee.empty() ? "" : " ", source.callee));
  if (!source.name.empty()) {
    lines.insert(lines.begin(), fmt::format("“{}”", source.name));
  }
  return lines;
}

void Captions::add_leaf(Lines& lines, std::string_view label, const mind::Task& leaf) const {
  const Lines given = arguments(leaf);
  lines.push_back(given.empty()
                      ? fmt::format("{}: {}", label, leaf.spec->name)
                      : fmt::format("{}: {}({})", label, leaf.spec->name, fmt::join(given, ", ")));
}

void Captions::add_script(Lines& lines, std::string_view label, mind::Script script) const {
  for (std::size_t deed = script.begin; deed < script.end; ++deed) {
    add_leaf(lines, label, brain_.deeds[deed]);
  }
}

Lines Captions::transition(const mind::Transition& transition) const {
  Lines events;
  for (std::size_t place = 0; place < brain_.events.size(); ++place) {
    if (((transition.on >> place) & 1U) != 0) {
      events.push_back(library_.events[raw(brain_.events[place].event)]);
    }
  }
  Lines lines;
  if (!events.empty()) {
    lines.push_back(fmt::format("on {}", fmt::join(events, " or ")));
  }
  add_written(lines, "when", transition.when);
  add_time(lines, "after", transition.after_s);
  add_time(lines, "every", transition.every_s);
  add_script(lines, "do", transition.deeds);
  return lines;
}

}  // namespace throng::authoring

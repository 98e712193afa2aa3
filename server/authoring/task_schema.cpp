/// The schema of actions and nodes. It mirrors the shorthands of mind/reading/brain_reader.cpp.

#include <fmt/core.h>

#include <algorithm>

#include "authoring/schema_terms.hpp"
#include "mind/task.hpp"

namespace throng::authoring {
namespace {

using namespace terms;
using mind::Form;
using mind::Parameter;
using mind::ParameterKind;
using mind::TaskSpec;

bool is_required(const Parameter& parameter) {
  return parameter.fallback == mind::required;
}

Json value_of(const Parameter& parameter) {
  switch (parameter.kind) {
    case ParameterKind::number:
      return formula(parameter.range);
    case ParameterKind::condition:
      return ref("condition");
    case ParameterKind::entity:
      return ref("entity");
    case ParameterKind::keyframes:
      return either({list(with(list(number(content::any_number), 4), "maxItems", 5), 2), text()});
    case ParameterKind::point:
    case ParameterKind::curve:
      return ref("place");
    case ParameterKind::choice:
      return one_word_of(parameter.choices);
    case ParameterKind::script:
      return ref("script");
    case ParameterKind::text:
    case ParameterKind::message:
    case ParameterKind::variable:
    case ParameterKind::projectile:
    case ParameterKind::creature:
    case ParameterKind::skill:
    case ParameterKind::effect:
    case ParameterKind::layer:
    case ParameterKind::stored_layer:
    case ParameterKind::tag:
    case ParameterKind::formation:
      break;
  }
  return text();
}

Record parameters_of(const TaskSpec& spec) {
  Record record{.title = spec.name};
  for (const Parameter& parameter : spec.parameters) {
    Json value = value_of(parameter);
    if (!is_required(parameter) && !parameter.fallback.empty()) {
      const auto amount = content::parse_number(parameter.fallback);
      value["default"] = amount ? exact(static_cast<float>(*amount)) : Json(parameter.fallback);
    }
    record.keys.push_back({parameter.name, value, parameter.help, is_required(parameter)});
  }
  return record;
}

/// What is no map stands for the first parameter.
Json leaf_body(const TaskSpec& spec) {
  Json spelt_out = schema_of(parameters_of(spec));
  if (spec.parameters.empty() ||
      std::any_of(spec.parameters.begin() + 1, spec.parameters.end(), is_required)) {
    return spelt_out;
  }
  const Parameter& first = spec.parameters.front();
  return either({spelt_out,
                 {{"allOf", Json::array({value_of(first)})},
                  {"not", {{"type", "object"}}},
                  {"description", first.help}}});
}

/// The children may stand alone, unless a parameter is needed, or has the name of one of their
/// keys.
Json parent_body(const TaskSpec& spec) {
  const Json child = ref(spec.form == Form::weighted ? "weighted_node" : "node");
  Json children = list(child, spec.least_children);
  if (spec.most_children != mind::no_task) {
    children["maxItems"] = spec.most_children;
  }
  if (spec.least_children <= 1) {
    children = either({children, {{"allOf", Json::array({child})}, {"not", {{"type", "array"}}}}});
  }
  Record record = parameters_of(spec);
  record.keys.push_back(
      {"do", children,
       spec.form == Form::decorator ? "Its child. A list is a sequence" : "Its children", needed});
  if (std::any_of(spec.parameters.begin(), spec.parameters.end(), is_required)) {
    return schema_of(record);
  }
  for (const Parameter& parameter : spec.parameters) {
    children["propertyNames"]["not"]["enum"].push_back(parameter.name);
  }
  return either({schema_of(record), children});
}

Json body_of(const TaskSpec& spec) {
  if (spec.form == Form::brain) {
    if (spec.name == "patrol") {
      return either({ref("stops"), ref(spec.name)});
    }
    return spec.name == "run" ? either({text(), ref(spec.name)}) : ref(spec.name);
  }
  if (spec.form == Form::assignments) {
    return some_named(ref("expression"));
  }
  return spec.is_leaf() ? leaf_body(spec) : parent_body(spec);
}

/// A task of any form up to `last`: its bare name, or a map with its kind and any of `keys`.
std::vector<Json> ways_to_write(Form last, std::vector<Key> keys) {
  Record record{.keys = std::move(keys)};
  Json bare;
  for (const TaskSpec* spec : mind::task_specs()) {
    if (spec->form > last) {
      continue;
    }
    record.keys.push_back({spec->name, terms::ref(fmt::format("task.{}", spec->name)), spec->help});
    record.one_of.push_back(spec->name);
    if (spec->is_leaf() && spec->form != Form::assignments &&
        std::none_of(spec->parameters.begin(), spec->parameters.end(), is_required)) {
      bare["enum"].push_back(spec->name);
      bare["enumDescriptions"].push_back(spec->help);
    }
  }
  Json map = schema_of(record);
  map.erase("title");
  return {map, bare};
}

Json node_schema(std::vector<Key> keys) {
  std::vector<Json> ways = ways_to_write(Form::brain, std::move(keys));
  ways.push_back(with(list(ref("node"), 1), "description", "A list is a sequence"));
  return either(std::move(ways));
}

}  // namespace

void define_tasks(Json& definitions) {
  std::vector<Key> keys = keys_of_any_node();
  definitions["node"] = node_schema(keys);
  keys.push_back({"weight", with(formula({0, 1e9F}), "default", 1), "Its share of the chances"});
  definitions["weighted_node"] = node_schema(keys);
  definitions["instant_action"] = either(ways_to_write(Form::assignments, {}));
  definitions["script"] = some(ref("instant_action"));
  for (const TaskSpec* spec : mind::task_specs()) {
    definitions[fmt::format("task.{}", spec->name)] = body_of(*spec);
  }
}

}  // namespace throng::authoring

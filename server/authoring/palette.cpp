/// The palette, laid out as BehaviorTree.CPP's own `writeTreeNodesModelXML` lays one out.

#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>
#include <sstream>

#include "authoring/descriptions.hpp"
#include "content/tree_xml.hpp"
#include "mind/task.hpp"

namespace throng::authoring {
namespace {

/// An attribute holds no actions, and some names of attributes are taken.
bool can_be_port(const mind::Parameter& parameter) {
  return parameter.kind != mind::ParameterKind::script && parameter.name != "name" &&
         parameter.name != "ID";
}

bool belongs_in_palette(const mind::TaskSpec& spec) {
  const std::span<const std::string> builtins = content::builtin_tree_kinds();
  const auto can_do_without = [](const mind::Parameter& each) {
    return can_be_port(each) || each.fallback != mind::required;
  };
  return content::position_of(builtins, spec.name) == builtins.size() &&
         spec.form != mind::Form::brain && spec.form != mind::Form::assignments &&
         std::all_of(spec.parameters.begin(), spec.parameters.end(), can_do_without) &&
         (spec.parameters.empty() ||
          std::any_of(spec.parameters.begin(), spec.parameters.end(), can_be_port));
}

const char* model_tag(const mind::TaskSpec& spec) {
  if (spec.is_leaf()) {
    return spec.gate == mind::Gate::first_argument ? "Condition" : "Action";
  }
  return spec.form == mind::Form::decorator ? "Decorator" : "Control";
}

/// A port has no `type`, since any of them takes an expression.
void add_port(pugi::xml_node model, const mind::Parameter& parameter) {
  pugi::xml_node port = model.append_child(
      parameter.kind == mind::ParameterKind::variable ? "output_port" : "input_port");
  port.append_attribute("name") = std::string(parameter.name).c_str();
  std::string help(parameter.help);
  if (!parameter.choices.empty()) {
    help += fmt::format(": {}", fmt::join(parameter.choices, ", "));
  }
  if (parameter.fallback == mind::required) {
    help += " (required)";
  } else if (!parameter.fallback.empty()) {
    port.append_attribute("default") = std::string(parameter.fallback).c_str();
  }
  port.text() = help.c_str();
}

void add_model(pugi::xml_node models, const mind::TaskSpec& spec) {
  pugi::xml_node model = models.append_child(model_tag(spec));
  model.append_attribute("ID") = std::string(spec.name).c_str();
  for (const mind::Parameter& parameter : spec.parameters) {
    if (can_be_port(parameter)) {
      add_port(model, parameter);
    }
  }
  if (spec.form == mind::Form::weighted) {
    add_port(model, {"weights", mind::ParameterKind::text, "", "One for each child, as in 3;1"});
  }
  model.append_child("MetadataFields").append_child("Metadata").append_attribute("description") =
      std::string(spec.help).c_str();
}

}  // namespace

std::string describe_palette() {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("root");
  root.append_attribute("BTCPP_format") = 4;
  const pugi::xml_node models = root.append_child("TreeNodesModel");
  for (const mind::TaskSpec* spec : mind::task_specs()) {
    if (belongs_in_palette(*spec)) {
      add_model(models, *spec);
    }
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace throng::authoring

#include "content/tree_xml_builtins.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "content/tree_xml_values.hpp"

namespace throng::content::xml {
namespace {

constexpr std::size_t max_repeated_bytes = std::size_t{64} << 20U;

std::size_t bytes_in(const Node& node) {
  std::size_t bytes = sizeof(Node) + node.text.size();
  for (const auto* children : {&node.keys, &node.items}) {
    for (const Node& child : *children) {
      bytes += bytes_in(child);
    }
  }
  return bytes;
}

bool afford_copy(const Node& node, Draft& draft) {
  std::size_t& copied = draft.conversion.copied_bytes;
  if (copied > max_repeated_bytes) {
    return false;
  }
  copied += bytes_in(node);
  if (copied > max_repeated_bytes) {
    draft.conversion.faults.error(
        draft.element.at,
        fmt::format("the conditions of WhileDoElse and the defaults of SubTree expand to over {} "
                    "MiB; move large conditions to subtrees, or split the file",
                    max_repeated_bytes >> 20U));
  }
  return copied <= max_repeated_bytes;
}

/// A port that must be set, as `read` converts it.
template <typename Read>
Node read_port(Draft& draft, std::string_view port, Read read) {
  Diagnostics& faults = draft.conversion.faults;
  const Attribute* attribute = require(draft.element, port, faults);
  return attribute != nullptr ? read(*attribute, faults) : scalar("", draft.element.at);
}

Node port_as_typed(const Attribute& attribute, Diagnostics& faults) {
  return typed_value(attribute, attribute.name.text, faults);
}

Node port_as_variable(const Attribute& attribute, Diagnostics& faults) {
  const std::optional<Node> variable = reference(attribute);
  if (!variable) {
    faults.error(attribute.whole().at, "this must be a variable; put its name in braces");
  }
  return variable.value_or(attribute.whole());
}

Node port_as_times(const Attribute& attribute, Diagnostics& faults) {
  return count_value(attribute, -1, faults);
}

Node one_parameter(std::string_view key, Node value) {
  const Location at = value.at;
  return map_of(key, at, std::move(value));
}

Node decorated(std::string_view kind, const Location& at, Node parameters, Node child) {
  parameters.at = at;
  put(parameters, "do", std::move(child));
  return map_of(kind, at, std::move(parameters));
}

Node take_children(Draft& draft) {
  Node list = list_of(draft.element.at);
  list.items = std::move(draft.children);
  return list;
}

Node to_composite(Draft& draft) {
  return map_of(draft.kind, draft.element.at, take_children(draft));
}

Node to_parallel(Draft& draft) {
  Node parameters = map_at(draft.element.at);
  for (const auto& [port, key] :
       {std::pair("success_count", "successes"), std::pair("failure_count", "failures")}) {
    if (const Attribute* count = draft.element.given(port)) {
      put(parameters, key, count_value(*count, INT64_MIN, draft.conversion.faults));
    }
  }
  return decorated(draft.kind, draft.element.at, std::move(parameters), take_children(draft));
}

Node to_random(Draft& draft) {
  if (const Attribute* weights = draft.element.given("weights")) {
    const std::vector<std::string_view> pieces = split_at_semicolons(weights->text());
    if (pieces.size() != draft.children.size() ||
        std::find(pieces.begin(), pieces.end(), "") != pieces.end()) {
      draft.conversion.faults.error(
          weights->whole().at,
          fmt::format("there must be a weight for each child; give {}, with ';' between them",
                      draft.children.size()));
    }
    for (std::size_t index = 0; index < std::min(pieces.size(), draft.children.size()); ++index) {
      put(as_map(draft.children[index]), "weight",
          reference(*weights, pieces[index], "weights").value_or(weights->part(pieces[index])));
    }
  }
  return to_composite(draft);
}

/// The second branch tests the condition again, or it would also run whenever the first one fails.
Node to_while_do_else(Draft& draft) {
  const Location& at = draft.element.at;
  std::vector<Node>& children = draft.children;
  if (children.size() == 2 || !afford_copy(children[0], draft)) {
    return to_composite(draft);
  }
  const auto branch = [&](Node condition, Node body) {
    return map_of(draft.kind, at, list_of(at, std::move(condition), std::move(body)));
  };
  Node otherwise = branch(decorated("invert", at, map_at(at), children[0]), std::move(children[2]));
  Node then = branch(std::move(children[0]), std::move(children[1]));
  return map_of("reactive_selector", at, list_of(at, std::move(then), std::move(otherwise)));
}

/// Each guard rules out the cases before it, so a case that fails does not fall into the next.
Node to_switch(Draft& draft) {
  const Node variable = read_port(draft, "variable", port_as_variable);
  std::string no_earlier_case;
  for (std::size_t index = 0; index < draft.children.size(); ++index) {
    Node condition = scalar(no_earlier_case, variable.at);
    if (index + 1 < draft.children.size()) {
      const Node value = read_port(draft, fmt::format("case_{}", index + 1), port_as_typed);
      const std::string start = no_earlier_case + (index > 0 ? " && " : "") + operand(variable);
      condition = scalar(fmt::format("{} == {}", start, operand(value)), value.at);
      no_earlier_case = fmt::format("{} != {}", start, operand(value));
    }
    Node& child = draft.children[index];
    child = gated("guard", draft.element.at, std::move(condition), "failure", std::move(child));
  }
  return to_composite(draft);
}

Node to_decorator(Draft& draft) {
  const Location& at = draft.element.at;
  return decorated(draft.kind, at, map_at(at), std::move(draft.children[0]));
}

Node to_loop(Draft& draft) {
  Node times =
      read_port(draft, draft.kind == "retry" ? "num_attempts" : "num_cycles", port_as_times);
  return decorated(draft.kind, draft.element.at, one_parameter("times", std::move(times)),
                   std::move(draft.children[0]));
}

Node to_timeout(Draft& draft) {
  Node seconds = read_port(draft, "msec", seconds_value);
  // To BehaviorTree.CPP, 0 is no limit.
  if (seconds.text == "0") {
    return map_of("sequence", draft.element.at, take_children(draft));
  }
  return decorated(draft.kind, draft.element.at, one_parameter("seconds", std::move(seconds)),
                   std::move(draft.children[0]));
}

Node wait_for_port(Draft& draft, std::string_view port) {
  return map_of("wait", draft.element.at,
                one_parameter("seconds", read_port(draft, port, seconds_value)));
}

Node to_sleep(Draft& draft) {
  return wait_for_port(draft, "msec");
}

Node to_delay(Draft& draft) {
  draft.children.insert(draft.children.begin(), wait_for_port(draft, "delay_msec"));
  return to_composite(draft);
}

Node to_precondition(Draft& draft) {
  static const std::vector<std::string> statuses{"SUCCESS", "FAILURE", "RUNNING", "SKIPPED"};
  const Location& at = draft.element.at;
  Node condition = read_port(draft, "if", condition_value);
  const Attribute* given = draft.element.given("else");
  const std::string_view status = given != nullptr ? given->text() : "FAILURE";
  if (given != nullptr && position_of(statuses, status) == statuses.size()) {
    draft.conversion.faults.error(given->whole().at, unknown_name("status", status, statuses));
  }
  if (status == "RUNNING") {
    Node until = decorated("retry", at, map_at(at), map_of("condition", at, std::move(condition)));
    return map_of("sequence", at, list_of(at, std::move(until), std::move(draft.children[0])));
  }
  const std::string_view result = status == "SUCCESS" ? "success" : "failure";
  return gated(draft.kind, at, std::move(condition),
               status == "SKIPPED" ? draft.if_skipped : result, std::move(draft.children[0]));
}

Node to_success(Draft& draft) {
  return constant_leaf(true, draft.element.at);
}

Node to_failure(Draft& draft) {
  return constant_leaf(false, draft.element.at);
}

Node to_condition(Draft& draft) {
  return map_of(draft.kind, draft.element.at, read_port(draft, "code", condition_value));
}

Node to_script(Draft& draft) {
  if (const Attribute* code = require(draft.element, "code", draft.conversion.faults)) {
    draft.children = script_actions(*code, draft.conversion.faults);
  }
  if (draft.children.size() != 1) {
    return draft.children.empty() ? to_success(draft) : to_composite(draft);
  }
  Node& only = draft.children.front();
  return map_of(only.keys.front().text, draft.element.at, std::move(only.items.front()));
}

Node to_set(Draft& draft) {
  Node variable = read_port(draft, "output_key", [](const Attribute& key, Diagnostics&) {
    return reference(key).value_or(key.part(key.text().substr(key.text()[0] == '@' ? 1 : 0)));
  });
  // Here a blank is a value: the empty text.
  const Attribute* value = draft.element.find("value");
  Node assignments = map_at(variable.at);
  put(assignments, std::move(variable),
      value != nullptr ? port_as_typed(*value, draft.conversion.faults)
                       : read_port(draft, "value", port_as_typed));
  return map_of(draft.kind, draft.element.at, std::move(assignments));
}

/// As in BehaviorTree.CPP, `_autoremap` prefers the caller's variable to a port's default.
void add_default_ports(Draft& draft, std::string_view id, Node& bound) {
  Conversion& conversion = draft.conversion;
  const Attribute* remap = draft.element.given("_autoremap");
  const std::string remaps =
      remap != nullptr ? port_as_typed(*remap, conversion.faults).text : "false";
  if (remaps == "true" || remaps == "1") {
    return;
  }
  if (remap != nullptr && remaps != "false" && remaps != "0") {
    conversion.faults.error(remap->whole().at, "_autoremap must be true or false");
  }
  const auto model = conversion.subtree_defaults.find(id);
  if (model == conversion.subtree_defaults.end() || !afford_copy(model->second, draft)) {
    return;
  }
  std::set<std::string> given;
  for (const Node& key : bound.keys) {
    given.insert(key.text);
  }
  const Node& defaults = model->second;
  for (std::size_t index = 0; index < defaults.keys.size(); ++index) {
    if (!given.contains(defaults.keys[index].text)) {
      put(bound, defaults.keys[index], defaults.items[index]);
    }
  }
}

Node to_run(Draft& draft) {
  Node id = read_port(draft, "ID", [](const Attribute& own, Diagnostics&) { return own.whole(); });
  Node bound = map_at(draft.element.at);
  for (const Attribute& port : draft.element.attributes) {
    if (is_port(port) && !port.text().empty()) {
      put(bound, port.name, port_as_typed(port, draft.conversion.faults));
    }
  }
  add_default_ports(draft, id.text, bound);
  Node parameters = one_parameter("brain", std::move(id));
  if (!bound.keys.empty()) {
    put(parameters, "with", std::move(bound));
  }
  return map_of(draft.kind, draft.element.at, std::move(parameters));
}

Builtin switch_of(std::string_view id, std::size_t cases) {
  Builtin builtin{id, "reactive_selector", to_switch, {cases + 1, cases + 1}, {"variable"}};
  for (std::size_t number = 1; number <= cases; ++number) {
    builtin.ports.push_back(fmt::format("case_{}", number));
  }
  return builtin;
}

}  // namespace

const Builtin* find_builtin(std::string_view id) {
  static const std::vector<Builtin> builtins{
      {"Sequence", "sequence", to_composite, some_children},
      {"AsyncSequence", "sequence", to_composite, some_children},
      {"Fallback", "selector", to_composite, some_children},
      {"AsyncFallback", "selector", to_composite, some_children},
      {"ReactiveSequence", "reactive_sequence", to_composite, some_children},
      {"ReactiveFallback", "reactive_selector", to_composite, some_children},
      {"Parallel", "parallel", to_parallel, some_children, {"success_count", "failure_count"}},
      {"IfThenElse", "if_then_else", to_composite, {2, 3}},
      {"WhileDoElse", "reactive_sequence", to_while_do_else, {2, 3}},
      switch_of("Switch2", 2),
      switch_of("Switch3", 3),
      switch_of("Switch4", 4),
      switch_of("Switch5", 5),
      switch_of("Switch6", 6),
      {"Inverter", "invert", to_decorator, one_child},
      {"ForceSuccess", "succeed", to_decorator, one_child},
      {"ForceFailure", "fail", to_decorator, one_child},
      {"KeepRunningUntilFailure", "repeat", to_decorator, one_child},
      {"Repeat", "repeat", to_loop, one_child, {"num_cycles"}},
      {"RetryUntilSuccessful", "retry", to_loop, one_child, {"num_attempts"}},
      {"Timeout", "timeout", to_timeout, one_child, {"msec"}},
      {"Delay", "sequence", to_delay, one_child, {"delay_msec"}},
      {"Precondition", "precondition", to_precondition, one_child, {"if", "else"}},
      {"Sleep", "wait", to_sleep, no_children, {"msec"}},
      {"AlwaysSuccess", "condition", to_success, no_children},
      {"AlwaysFailure", "condition", to_failure, no_children},
      {"ScriptCondition", "condition", to_condition, no_children, {"code"}},
      {"Script", "sequence", to_script, no_children, {"code"}},
      {"SetBlackboard", "set", to_set, no_children, {"output_key", "value"}},
      {"SubTree", "run", to_run, no_children},
      // Our own, but its weights must move to its children.
      {"random", "random", to_random, some_children, {"weights"}},
      {"blend", "blend", to_random, some_children, {"weights"}},
  };
  const auto found = std::find_if(builtins.begin(), builtins.end(),
                                  [&](const Builtin& builtin) { return builtin.id == id; });
  return found != builtins.end() ? &*found : nullptr;
}

bool is_port(const Attribute& attribute) {
  const std::string& name = attribute.name.text;
  return name != "ID" && name != "name" && !name.starts_with('_');
}

Node gated(std::string_view kind, const Location& at, Node condition, std::string_view otherwise,
           Node child) {
  Node parameters = one_parameter("condition", std::move(condition));
  put(parameters, "otherwise", scalar(otherwise, at));
  return decorated(kind, at, std::move(parameters), std::move(child));
}

Node constant_leaf(bool succeeds, const Location& at) {
  return map_of("condition", at, scalar(succeeds ? "true" : "false", at));
}

Node& as_map(Node& node) {
  if (node.kind != Node::Kind::map) {
    node = map_of(node.text, node.at, map_at(node.at));
  }
  return node;
}

}  // namespace throng::content::xml

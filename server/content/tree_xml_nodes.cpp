#include "content/tree_xml_nodes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "content/tree_xml_values.hpp"

namespace throng::content::xml {
namespace {

/// For an explicit form, such as <Action ID="wander">, the children that its tag allows.
std::optional<ChildCount> explicit_form(std::string_view tag) {
  if (tag == "Action" || tag == "Condition") {
    return no_children;
  }
  if (tag == "Decorator") {
    return one_child;
  }
  return tag == "Control" ? std::optional(some_children) : std::nullopt;
}

/// Editors keep their own notes in attributes that start with `_`. Those are ignored, unless they
/// start as a script's name does: a misspelt script must not be dropped in silence.
void check_script_name(const Node& name, Diagnostics& faults) {
  static const std::vector<std::string> scripts{"_failureIf", "_successIf", "_skipIf",   "_while",
                                                "_onSuccess", "_onFailure", "_onHalted", "_post"};
  if (position_of(scripts, name.text) < scripts.size()) {
    return;
  }
  for (const std::string_view stem : {"fail", "suc", "skip", "whil", "on", "post"}) {
    const std::string_view start = std::string_view(name.text).substr(1, stem.size());
    if (std::equal(stem.begin(), stem.end(), start.begin(), start.end(),
                   [](char lower, char any) { return any == lower || any == lower - 'a' + 'A'; })) {
      faults.error(name.at, unknown_name("attribute", name.text, scripts));
    }
  }
}

void check_attributes(const Element& element, const Builtin* builtin, Diagnostics& faults) {
  const bool is_subtree = builtin != nullptr && builtin->kind == "run";
  for (const Attribute& attribute : element.attributes) {
    const Node& name = attribute.name;
    if (name.text.starts_with('_')) {
      check_script_name(name, faults);
    } else if (name.text == "ID" && !is_subtree && !explicit_form(element.tag)) {
      faults.error(name.at, "this node's tag is its ID; to label it, use 'name'");
    } else if (builtin != nullptr && !is_subtree && is_port(attribute) &&
               position_of(builtin->ports, name.text) == builtin->ports.size()) {
      std::vector<std::string> known = builtin->ports;
      known.emplace_back("name");
      faults.error(name.at, fmt::format("in <{}>, {}", builtin->id,
                                        unknown_name("attribute", name.text, known)));
    }
  }
}

Node pass_through(const Element& element, std::string_view id, std::vector<Node> children,
                  Diagnostics& faults) {
  static const std::vector<std::string> common_keys{"name", "weight", "on_success", "on_failure",
                                                    "on_interrupt"};
  if (position_of(common_keys, id) < common_keys.size()) {
    faults.error(element.at, fmt::format("'{}' is not a kind of node; remove this element", id));
  }
  Node parameters = map_at(element.at);
  for (const Attribute& port : element.attributes) {
    if (port.name.text == "do") {
      faults.error(port.name.at, "'do' cannot be an attribute; write it as a child element");
    } else if (is_port(port) && !port.text().empty()) {
      put(parameters, port.name, parameter_value(port));
    }
  }
  if (children.size() == 1) {
    put(parameters, "do", std::move(children.front()));
  } else if (!children.empty()) {
    put(parameters, "do", {Node::Kind::list, element.at, {}, false, std::move(children)});
  }
  return parameters.keys.empty() ? scalar(id, element.at)
                                 : map_of(id, element.at, std::move(parameters));
}

/// The actions of the scripts that run when a node ends.
struct Endings {
  Node on_success;
  Node on_failure;
  Node on_interrupt;
};

Endings read_endings(const Element& element, Diagnostics& faults) {
  const auto actions_of = [&](std::string_view name) {
    Node actions = list_of(element.at);
    if (const Attribute* script = element.given(name)) {
      actions.at = script->whole().at;
      actions.items = script_actions(*script, faults);
    }
    return actions;
  };
  Endings endings{actions_of("_onSuccess"), actions_of("_onFailure"), actions_of("_onHalted")};
  const Node post = actions_of("_post");
  for (Node* actions : {&endings.on_success, &endings.on_failure}) {
    actions->at = actions->items.empty() ? post.at : actions->at;
    actions->items.insert(actions->items.end(), post.items.begin(), post.items.end());
  }
  return endings;
}

void add_actions(Node& node, std::string_view key, const Node& actions) {
  if (!actions.items.empty()) {
    put(as_map(node), key, actions);
  }
}

/// Ends at once if the script holds, and otherwise runs `node`. `actions` run on such an end.
Node unless(const Attribute& script, bool succeeds, const Node& actions, Node node,
            Diagnostics& faults) {
  const Location& at = script.name.at;
  Node condition = condition_value(script, faults);
  if (actions.items.empty()) {
    condition.text = "!" + operand(condition);
    return gated("precondition", at, std::move(condition), succeeds ? "success" : "failure",
                 std::move(node));
  }
  Node end = constant_leaf(succeeds, at);
  add_actions(end, succeeds ? "on_success" : "on_failure", actions);
  return map_of(
      "if_then_else", at,
      list_of(at, map_of("condition", at, std::move(condition)), std::move(end), std::move(node)));
}

/// BehaviorTree.CPP tests _failureIf, _successIf, _skipIf and _while in that order, so they are
/// wrapped on in reverse. It runs the ending scripts after the first two, but not after a skip.
Node add_scripts(const Element& element, Node node, std::string_view if_skipped,
                 Diagnostics& faults) {
  const Endings endings = read_endings(element, faults);
  add_actions(node, "on_success", endings.on_success);
  add_actions(node, "on_failure", endings.on_failure);
  add_actions(node, "on_interrupt", endings.on_interrupt);
  if (const Attribute* script = element.given("_while")) {
    node = gated("guard", script->name.at, condition_value(*script, faults), if_skipped,
                 std::move(node));
  }
  if (const Attribute* script = element.given("_skipIf")) {
    node = unless(*script, if_skipped == "success", {}, std::move(node), faults);
  }
  if (const Attribute* script = element.given("_successIf")) {
    node = unless(*script, true, endings.on_success, std::move(node), faults);
  }
  if (const Attribute* script = element.given("_failureIf")) {
    node = unless(*script, false, endings.on_failure, std::move(node), faults);
  }
  return node;
}

Node convert_kind(const Element& element, std::string_view id, std::string_view if_skipped,
                  Conversion& conversion) {
  const Builtin* builtin = find_builtin(id);
  check_attributes(element, builtin, conversion.faults);
  if (const auto allowed = builtin != nullptr ? builtin->children : explicit_form(element.tag)) {
    check_child_count(element, builtin != nullptr ? id : element.tag, *allowed, conversion.faults);
  }
  const bool is_fallback = builtin != nullptr && id.ends_with("Fallback");
  std::vector<Node> children;
  children.reserve(element.children.size());
  for (const Element& child : element.children) {
    children.push_back(convert_node(child, is_fallback ? "failure" : "success", conversion));
  }
  if (builtin == nullptr) {
    return pass_through(element, id, std::move(children), conversion.faults);
  }
  // A wrong count has been reported, and is put right so that the ports are checked too.
  children.resize(std::clamp(children.size(), builtin->children.least, builtin->children.most),
                  scalar("", element.at));
  Draft draft{element, builtin->kind, std::move(children), if_skipped, conversion};
  return builtin->convert(draft);
}

}  // namespace

Node convert_node(const Element& element, std::string_view if_skipped, Conversion& conversion) {
  // A tree that reaches so far is refused for its depth once it has been converted.
  if (element.cut_short) {
    return scalar(element.tag, element.at);
  }
  refuse_text(element, conversion.faults);
  const Attribute* given_id =
      explicit_form(element.tag) ? require(element, "ID", conversion.faults) : nullptr;
  const std::string_view id = given_id != nullptr ? given_id->text() : element.tag;
  Node node = convert_kind(element, id, if_skipped, conversion);
  const Attribute* name = element.given("name");
  const Attribute* own_id = element.given("ID");
  if (name != nullptr && name->text() != id &&
      (own_id == nullptr || name->text() != own_id->text())) {
    put(as_map(node), name->name, name->whole());
  }
  return add_scripts(element, std::move(node), if_skipped, conversion.faults);
}

void check_child_count(const Element& element, std::string_view id, ChildCount allowed,
                       Diagnostics& faults) {
  const std::size_t count = element.children.size();
  if (count >= allowed.least && count <= allowed.most) {
    return;
  }
  std::string wanted = std::to_string(allowed.least);
  if (allowed.most != allowed.least) {
    wanted += allowed.most == SIZE_MAX ? " or more" : fmt::format(" or {}", allowed.most);
  }
  const std::string_view surplus =
      allowed.most == 0 ? "move them out of it" : "group them in a <Sequence>, or remove some";
  faults.error(element.at, fmt::format("<{}> takes {} {}, not {}; {}", id, wanted,
                                       allowed.most == 1 ? "child" : "children", count,
                                       count < allowed.least ? "add what is missing" : surplus));
}

}  // namespace throng::content::xml

/// BehaviorTree.CPP's ports and scripts as our expressions, and the means to build nodes of them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "content/tree_xml_elements.hpp"

namespace throng::content::xml {

Node scalar(std::string_view text, const Location& at);
Node map_at(const Location& at);
Node map_of(std::string_view key, const Location& at, Node value);

/// The map must not have the key yet. A key that is only text takes the place of its value.
void put(Node& map, Node key, Node value);
void put(Node& map, std::string_view key, Node value);

template <typename... Nodes>
Node list_of(const Location& at, Nodes... items) {
  Node list{Node::Kind::list, at};
  (list.items.push_back(std::move(items)), ...);
  return list;
}

/// The trimmed pieces between semicolons, leaving alone those in quotes.
std::vector<std::string_view> split_at_semicolons(std::string_view text);

/// An expression's text, in brackets unless it is one word, number or text.
std::string operand(const Node& expression);

/// What `piece` of the attribute refers to, if it is `{x}`. `{=}` refers to the name `port`.
std::optional<Node> reference(const Attribute& attribute, std::string_view piece,
                              std::string_view port);
std::optional<Node> reference(const Attribute& attribute);

/// For a parameter, whose type says how to read it: a reference, a point, or the text as written.
Node parameter_value(const Attribute& attribute);

/// For where any type may stand: a reference, number, truth or point, or else text in quotes.
Node typed_value(const Attribute& attribute, std::string_view port, Diagnostics& faults);

/// A reference, or a whole number of at least `least`.
Node count_value(const Attribute& attribute, std::int64_t least, Diagnostics& faults);

/// Milliseconds as seconds. A literal is converted digit by digit, so nothing is rounded.
Node seconds_value(const Attribute& attribute, Diagnostics& faults);

/// A script that must be one expression.
Node condition_value(const Attribute& attribute, Diagnostics& faults);

/// A script of assignments, as `set` and `add` actions in the same order.
std::vector<Node> script_actions(const Attribute& attribute, Diagnostics& faults);

}  // namespace throng::content::xml

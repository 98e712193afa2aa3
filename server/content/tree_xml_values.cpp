#include "content/tree_xml_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "content/fields.hpp"

namespace throng::content::xml {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// The first of `wanted` at or after `from` that is not in quotes.
std::size_t find_unquoted(std::string_view text, char wanted, std::size_t from = 0) {
  for (std::size_t at = from; at < text.size(); ++at) {
    if (text[at] == wanted) {
      return at;
    }
    if (text[at] == '\'' || text[at] == '"') {
      at = std::min(text.find(text[at], at + 1), text.size());
    }
  }
  return nowhere;
}

bool is_dotted_word(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') || letter == '_' || letter == '.' ||
           static_cast<unsigned char>(letter) >= 0x80;
  });
}

bool is_one_text(std::string_view text) {
  return (text.starts_with('\'') || text.starts_with('"')) &&
         text.find(text.front(), 1) == text.size() - 1;
}

/// `@x` is x on the root blackboard, which is the only one that an NPC has.
Node expression_in(const Attribute& attribute, std::string_view piece) {
  Node expression = attribute.part(piece.substr(piece.starts_with('@') ? 1 : 0));
  expression.is_expression = true;
  std::string& text = expression.text;
  for (std::size_t at = find_unquoted(text, '@'); at != nowhere;
       at = find_unquoted(text, '@', at)) {
    text[at] = ' ';
  }
  return expression;
}

std::optional<Node> point_in(const Attribute& attribute, std::string_view piece) {
  const std::vector<std::string_view> axes = split_at_semicolons(piece);
  if (axes.size() != 3 || !std::all_of(axes.begin(), axes.end(), parse_number)) {
    return std::nullopt;
  }
  return list_of(attribute.part(piece).at, attribute.part(axes[0]), attribute.part(axes[1]),
                 attribute.part(axes[2]));
}

struct Assignment {
  std::string_view target;
  /// One of + - * /, or = for a plain assignment.
  char operation;
  std::string_view value;
};

/// The place of the `=` that assigns, as opposed to one that compares.
std::size_t find_assigning(std::string_view text) {
  std::size_t at = find_unquoted(text, '=');
  while (at != nowhere) {
    const bool doubled = text.substr(at).starts_with("==");
    if (!doubled && (at == 0 || std::string_view("!<>").find(text[at - 1]) == nowhere)) {
      break;
    }
    at = find_unquoted(text, '=', at + (doubled ? 2 : 1));
  }
  return at;
}

std::optional<Assignment> parse_assignment(std::string_view statement) {
  const std::size_t sign = find_assigning(statement);
  if (sign == nowhere || sign == 0) {
    return std::nullopt;
  }
  const char before = statement[sign - 1];
  const bool compound = std::string_view("+-*/").find(before) != nowhere;
  std::string_view target = trim(statement.substr(0, sign - (compound || before == ':' ? 1 : 0)));
  target.remove_prefix(target.starts_with('@') ? 1 : 0);
  const std::string_view value = trim(statement.substr(sign + 1));
  if (!is_dotted_word(target) || value.empty() || find_assigning(value) != nowhere) {
    return std::nullopt;
  }
  return Assignment{target, compound ? before : '=', value};
}

Node assigned_value(const Attribute& attribute, const Assignment& assignment) {
  const std::string_view text = assignment.value;
  // BehaviorTree.CPP's scripts have no points, so they write one as text.
  if (is_one_text(text) && assignment.operation == '=') {
    if (std::optional<Node> point = point_in(attribute, text.substr(1, text.size() - 2))) {
      return std::move(*point);
    }
  }
  Node value = expression_in(attribute, text);
  if (assignment.operation == '-') {
    value.text = "-" + operand(value);
  } else if (assignment.operation == '*' || assignment.operation == '/') {
    value.text = fmt::format("{} {} {}", assignment.target, assignment.operation, operand(value));
  }
  return value;
}

std::vector<std::string_view> statements_in(const Attribute& attribute) {
  std::vector<std::string_view> statements = split_at_semicolons(attribute.text());
  std::erase(statements, std::string_view());
  return statements;
}

}  // namespace

Node scalar(std::string_view text, const Location& at) {
  return {Node::Kind::scalar, at, std::string(text)};
}

Node map_at(const Location& at) {
  return {Node::Kind::map, at};
}

Node map_of(std::string_view key, const Location& at, Node value) {
  Node map = map_at(at);
  put(map, scalar(key, at), std::move(value));
  return map;
}

void put(Node& map, Node key, Node value) {
  map.keys.push_back(std::move(key));
  map.items.push_back(std::move(value));
}

void put(Node& map, std::string_view key, Node value) {
  map.keys.push_back(scalar(key, value.at));
  map.items.push_back(std::move(value));
}

std::vector<std::string_view> split_at_semicolons(std::string_view text) {
  std::vector<std::string_view> pieces;
  for (std::size_t from = 0; from <= text.size();) {
    const std::size_t end = std::min(find_unquoted(text, ';', from), text.size());
    pieces.push_back(trim(text.substr(from, end - from)));
    from = end + 1;
  }
  return pieces;
}

std::string operand(const Node& expression) {
  const std::vector<Node>& axes = expression.items;
  if (axes.size() == 3) {
    return fmt::format("[{}, {}, {}]", axes[0].text, axes[1].text, axes[2].text);
  }
  const std::string& text = expression.text;
  return is_dotted_word(text) || is_one_text(text) ? text : fmt::format("({})", text);
}

std::optional<Node> reference(const Attribute& attribute, std::string_view piece,
                              std::string_view port) {
  if (piece == "{=}" || piece == "=") {
    return scalar(port, attribute.part(piece).at);
  }
  if (!piece.starts_with('{') || piece.find('}') != piece.size() - 1) {
    return std::nullopt;
  }
  const std::string_view inside = trim(piece.substr(1, piece.size() - 2));
  return inside.empty() ? std::nullopt : std::optional(expression_in(attribute, inside));
}

std::optional<Node> reference(const Attribute& attribute) {
  return reference(attribute, attribute.text(), attribute.name.text);
}

Node parameter_value(const Attribute& attribute) {
  if (std::optional<Node> referred = reference(attribute)) {
    return std::move(*referred);
  }
  return point_in(attribute, attribute.text()).value_or(attribute.whole());
}

Node typed_value(const Attribute& attribute, std::string_view port, Diagnostics& faults) {
  const std::string_view text = attribute.text();
  if (std::optional<Node> referred = reference(attribute, text, port)) {
    return std::move(*referred);
  }
  if (std::optional<Node> point = point_in(attribute, text)) {
    return std::move(*point);
  }
  Node value = attribute.whole();
  if (text == "true" || text == "True" || text == "TRUE") {
    value.text = "true";
  } else if (text == "false" || text == "False" || text == "FALSE") {
    value.text = "false";
  } else if (parse_number(text)) {
    value.text.erase(0, text.starts_with('+') ? 1 : 0);
  } else {
    const char quote = text.find('\'') == nowhere ? '\'' : '"';
    if (text.find(quote) != nowhere) {
      faults.error(value.at, "a text cannot hold both kinds of quote; keep to one");
    }
    value.text = fmt::format("{0}{1}{0}", quote, text);
  }
  return value;
}

Node count_value(const Attribute& attribute, std::int64_t least, Diagnostics& faults) {
  if (std::optional<Node> referred = reference(attribute)) {
    return std::move(*referred);
  }
  Node value = attribute.whole();
  const std::optional<std::int64_t> count = parse_integer(value.text);
  if (!count || *count < least) {
    faults.error(
        value.at,
        fmt::format("{} must be a whole number{}, or a variable in braces", attribute.name.text,
                    least == INT64_MIN ? "" : fmt::format(" from {} up", least)));
  }
  value.text = std::to_string(count.value_or(0));
  return value;
}

Node seconds_value(const Attribute& attribute, Diagnostics& faults) {
  Node value = count_value(attribute, 0, faults);
  const std::optional<std::int64_t> milliseconds = parse_integer(value.text);
  if (!milliseconds) {
    value.text = operand(value) + " / 1000";
    return value;
  }
  value.text = fmt::format("{}.{:03}", *milliseconds / 1000, *milliseconds % 1000);
  value.text.erase(value.text.find_last_not_of('0') + 1);
  value.text.erase(value.text.find_last_not_of('.') + 1);
  return value;
}

Node condition_value(const Attribute& attribute, Diagnostics& faults) {
  if (std::optional<Node> referred = reference(attribute)) {
    return std::move(*referred);
  }
  const std::vector<std::string_view> statements = statements_in(attribute);
  if (statements.size() != 1 || find_assigning(statements.front()) != nowhere) {
    faults.error(attribute.whole().at,
                 "a condition is one expression, which assigns nothing; compare with '==', and "
                 "assign in a <Script>");
    return attribute.whole();
  }
  return expression_in(attribute, statements.front());
}

std::vector<Node> script_actions(const Attribute& attribute, Diagnostics& faults) {
  std::vector<Node> actions;
  std::set<std::string_view> in_last_action;
  for (const std::string_view statement : statements_in(attribute)) {
    const Location at = attribute.part(statement).at;
    const std::optional<Assignment> assignment = parse_assignment(statement);
    if (!assignment) {
      faults.error(at,
                   "this is not one assignment; write NAME := VALUE, or use = += -= *= /=, and "
                   "put ';' between statements");
      continue;
    }
    const bool adds = assignment->operation == '+' || assignment->operation == '-';
    const std::string_view kind = adds ? "add" : "set";
    if (actions.empty() || actions.back().find(kind) == nullptr ||
        in_last_action.contains(assignment->target)) {
      actions.push_back(map_of(kind, at, map_at(at)));
      in_last_action.clear();
    }
    in_last_action.insert(assignment->target);
    put(actions.back().items.front(), attribute.part(assignment->target),
        assigned_value(attribute, *assignment));
  }
  return actions;
}

}  // namespace throng::content::xml

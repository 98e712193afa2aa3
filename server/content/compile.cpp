#include "content/compile.hpp"

#include <utility>

#include <fmt/core.h>

#include "content/fields.hpp"
#include "content/functions.hpp"
#include "content/parser.hpp"
#include "content/tokens.hpp"

namespace throng::content {
namespace {

constexpr std::size_t max_curve_corners = 64;

/// The most values that the code has on the stack at once, or a little over.
std::size_t stack_need(const std::vector<Instruction>& code) {
  std::ptrdiff_t depth = 0;
  std::ptrdiff_t most = 0;
  for (std::size_t place = 0; place < code.size(); ++place) {
    const Instruction& at = code[place];
    if (at.op == Op::constant || at.op == Op::variable || at.op == Op::it) {
      ++depth;
    } else if (at.op == Op::word || at.op == Op::function) {
      depth += 1 - at.detail;
    } else if (at.op >= Op::add && at.op <= Op::jump) {
      depth -= at.detail == 0 ? 1 : 0;
    } else if (at.op == Op::curve) {
      place += at.index;
    } else if (at.op == Op::best || at.op == Op::count) {
      const auto filter = code.begin() + static_cast<std::ptrdiff_t>(place) + 1;
      most = std::max<std::ptrdiff_t>(most, stack_need({filter, filter + at.site + at.index}));
      place += at.site + at.index;
    }
    most = std::max(most, depth);
  }
  return most;
}

void append(Expression& to, const Expression& part) {
  to.code.insert(to.code.end(), part.code.begin(), part.code.end());
}

Expression harmless(Type type) {
  return constant_expression(type == Type::entity ? nobody : Value{},
                             type == Type::none ? Type::number : type);
}

Expression compile_point(const Node& list, Vocabulary& vocabulary, Diagnostics& faults,
                         Source& written) {
  Expression point{{}, Type::point};
  for (const Node& item : list.items) {
    const Expression coordinate = compile_expression(item, Type::number, vocabulary, faults);
    if (parse_number(item.text)) {
      read_number(item, "a coordinate", {-max_coordinate_m, max_coordinate_m}, faults);
    }
    append(point, coordinate);
    written.text += (written.text.empty() ? "[" : ", ") + coordinate.text();
    written.terms.insert(written.terms.end(), coordinate.source->terms.begin(),
                         coordinate.source->terms.end());
  }
  written.text += "]";
  point.code.push_back({.op = Op::function, .detail = 3, .index = point_function});
  return point;
}

Expression compile_curve(const Node& map, Vocabulary& vocabulary, Diagnostics& faults,
                         Source& written) {
  Fields fields(map, "a response curve", faults);
  const Node* input = fields.required("input");
  const Node* curve = fields.required("curve");
  if (input == nullptr || curve == nullptr) {
    return harmless(Type::number);
  }
  Expression result = compile_expression(*input, Type::number, vocabulary, faults);
  written.text = fmt::format("curve({})", result.text());
  written.terms = result.source->terms;
  const std::span<const Node> corners = read_list(curve);
  if (corners.size() < 2 || corners.size() > max_curve_corners) {
    faults.error(curve->at, fmt::format("a curve takes 2 to {} corners, as [[0, 90], [30, 60]]",
                                        max_curve_corners));
    return result;
  }
  result.code.push_back({.op = Op::curve, .index = static_cast<std::uint32_t>(2 * corners.size())});
  float last = -HUGE_VALF;
  for (const Node& corner : corners) {
    if (corner.kind != Node::Kind::list || corner.items.size() != 2) {
      faults.error(corner.at, "a corner is an input and its output, as [30, 60]");
      return harmless(Type::number);
    }
    const float at = read_number(corner.items[0], "an input", any_number, faults);
    if (at < std::exchange(last, at)) {
      faults.error(corner.at, "a curve's inputs must ascend; move this corner forward");
    }
    append(result, harmless(Type::number));
    result.code.back().constant = at;
    append(result, harmless(Type::number));
    result.code.back().constant = read_number(corner.items[1], "an output", any_number, faults);
  }
  return result;
}

/// Where text is wanted, what does not parse is literal, unless it is plainly a faulty expression.
bool is_meant_as_expression(const Node& source, const Vocabulary& vocabulary) {
  Tokens tokens(source.text);
  const std::span<const std::string_view> prefixes = vocabulary.lexicon().prefixes;
  const bool is_shared = source.text.find(' ') == std::string::npos && tokens.next() == "." &&
                         !source.text.ends_with('.') &&
                         std::count(prefixes.begin(), prefixes.end(), tokens.current()) > 0;
  const bool is_joined = tokens.is_quoted() && tokens.next() == "+";
  bool has_choice = tokens.current() == "if" && tokens.next() == "(";
  for (bool is_after_question = false; !tokens.current().empty();) {
    has_choice = has_choice || (is_after_question && tokens.next() == ":");
    is_after_question = tokens.take() == "?" && tokens.is_quoted();
  }
  return source.is_expression || is_shared || is_joined || has_choice;
}

Expression compile_scalar(const Node& source, Type wanted, Vocabulary& vocabulary,
                          Diagnostics& faults, std::vector<Term>& terms) {
  Location start = source.at;
  start.column += source.quoted ? 1 : 0;
  try {
    return parse_expression(source.text, start, wanted, vocabulary, terms);
  } catch (const ParseFault& fault) {
    terms.clear();
    if (wanted == Type::text && !is_meant_as_expression(source, vocabulary)) {
      return constant_expression(index_value(vocabulary.symbol(source.text)), wanted);
    }
    start.column += static_cast<std::uint32_t>(fault.offset);
    faults.error(start, fault.message);
    return harmless(wanted);
  }
}

}  // namespace

Expression compile_expression(const Node& source, Type wanted, Vocabulary& vocabulary,
                              Diagnostics& faults) {
  const auto takes = [&](Type type) { return wanted == type || wanted == Type::none; };
  Expression result = harmless(wanted);
  Source written{source.at, source.text};
  if (source.kind == Node::Kind::scalar) {
    result = compile_scalar(source, wanted, vocabulary, faults, written.terms);
  } else if (source.kind == Node::Kind::list && source.items.size() == 3 && takes(Type::point)) {
    result = compile_point(source, vocabulary, faults, written);
  } else if (source.kind == Node::Kind::map && takes(Type::number)) {
    result = compile_curve(source, vocabulary, faults, written);
  } else {
    faults.error(source.at, fmt::format("this must be an expression that gives {}{}",
                                        wanted == Type::none ? "a value" : describe(wanted),
                                        wanted == Type::point ? ", such as [x, y, z]" : ""));
  }
  if (result.code.size() > max_expression_length ||
      stack_need(result.code) > max_expression_depth) {
    faults.error(source.at,
                 fmt::format("the expression is too long, or nested too deeply: the limits are {} "
                             "terms and operators, and {} deep; split it up",
                             max_expression_length, max_expression_depth));
    result = harmless(result.type);
  }
  result.source = std::make_shared<const Source>(std::move(written));
  return result;
}

}  // namespace throng::content

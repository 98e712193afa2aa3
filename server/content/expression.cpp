// The grammar, from the loosest binding to the tightest:
//
//   or    and    not    < <= > >= == !=    + -    * /    unary -    .member
//
// and then a number, true, false, a name, a call, or an expression in parentheses.

#include "content/expression.hpp"

#include <fmt/core.h>

#include <optional>

#include "content/fields.hpp"

namespace throng::content {
namespace {

struct Fault {
  std::size_t offset;
  std::string message;
};

struct Operator {
  std::string_view spelling;
  Op op;
  int binding;
};

constexpr int not_binding = 3;
constexpr int comparison_binding = 4;
constexpr int sign_binding = 7;

constexpr std::array<Operator, 14> operators{{
    {"or", Op::either, 1},
    {"||", Op::either, 1},
    {"and", Op::both, 2},
    {"&&", Op::both, 2},
    {"<", Op::less, 4},
    {"<=", Op::less_or_equal, 4},
    {">", Op::greater, 4},
    {">=", Op::greater_or_equal, 4},
    {"==", Op::equal, 4},
    {"!=", Op::unequal, 4},
    {"+", Op::add, 5},
    {"-", Op::subtract, 5},
    {"*", Op::multiply, 6},
    {"/", Op::divide, 6},
}};

std::string_view describe(Type type) {
  constexpr std::array<std::string_view, 5> names{"nothing", "a number", "a condition", "an entity",
                                                  "a faction"};
  return names.at(static_cast<std::size_t>(type));
}

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

bool is_name_letter(char letter) {
  return letter == '_' || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         static_cast<unsigned char>(letter) >= 0x80;
}

class Tokens {
 public:
  explicit Tokens(std::string_view text) : text_(text) { advance(); }

  /// Empty at the end.
  std::string_view current() const { return text_.substr(begin_, end_ - begin_); }
  std::size_t offset() const { return begin_; }

  bool is_number() const {
    return is_digit(at(begin_)) || (at(begin_) == '.' && is_digit(at(begin_ + 1)));
  }

  std::string_view take() {
    const std::string_view taken = current();
    advance();
    return taken;
  }

  bool accept(std::string_view spelling) { return current() == spelling && !take().empty(); }

 private:
  char at(std::size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }

  void advance() {
    end_ = begin_ = std::min(text_.find_first_not_of(" \t\r\n", end_), text_.size());
    const char first = at(begin_);
    const bool number = is_number();
    if (number || is_name_letter(first)) {
      const auto is_exponent_sign = [&] {
        return at(end_ - 1) == 'e' && (at(end_) == '-' || at(end_) == '+');
      };
      while (is_name_letter(at(end_)) || is_digit(at(end_)) ||
             (number && (at(end_) == '.' || is_exponent_sign()))) {
        ++end_;
      }
    } else if (first == '\'' || first == '"') {
      end_ = std::min(text_.find(first, begin_ + 1), text_.size() - 1) + 1;
    } else if (first != '\0') {
      const bool pair =
          std::any_of(operators.begin(), operators.end(), [&](const Operator& candidate) {
            return candidate.spelling.size() == 2 && text_.substr(begin_, 2) == candidate.spelling;
          });
      end_ += pair ? 2 : 1;
    }
  }

  std::string_view text_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
};

class Compiler {
 public:
  Compiler(std::string_view text, const Vocabulary& vocabulary)
      : tokens_(text), vocabulary_(vocabulary) {}

  Expression compile(Type wanted) {
    parse_as(wanted, 0);
    if (!tokens_.current().empty()) {
      fail_expecting("an operator, such as 'and' or '=='");
    }
    return std::move(code_);
  }

 private:
  [[noreturn]] void fail_expecting(std::string_view wanted) const {
    const std::string_view found = tokens_.current();
    throw Fault{tokens_.offset(), found.empty()
                                      ? fmt::format("the expression ends where it needs {}", wanted)
                                      : fmt::format("expected {}, not '{}'", wanted, found)};
  }

  void expect(std::string_view spelling) {
    if (!tokens_.accept(spelling)) {
      fail_expecting(fmt::format("'{}'", spelling));
    }
  }

  Type emit(Type result, Op op, std::size_t index = 0, float constant = 0) {
    code_.push_back({op, static_cast<std::uint32_t>(index), constant});
    return result;
  }

  /// As a condition, an entity asks whether there is one.
  void convert(Type found, Type wanted, std::size_t offset) {
    if (found == Type::entity && wanted == Type::truth) {
      emit(wanted, Op::exists);
    } else if (found != wanted) {
      throw Fault{offset, fmt::format("this is {}, but {} is needed here", describe(found),
                                      describe(wanted))};
    }
  }

  void parse_as(Type wanted, int binding) {
    const std::size_t offset = tokens_.offset();
    convert(wanted == Type::faction ? parse_faction() : parse(binding), wanted, offset);
  }

  /// Takes operators that bind more tightly than `binding`. Each level of recursion holds at most
  /// one value on the stack, so bounding one bounds the other.
  Type parse(int binding) {
    const std::size_t offset = tokens_.offset();
    if (++depth_ >= max_expression_depth) {
      throw Fault{offset, "the expression is nested too deeply"};
    }
    Type left = parse_prefixed();
    while (const Operator* found = next_operator(binding)) {
      const bool is_equality = found->op == Op::equal || found->op == Op::unequal;
      const Type numeric = is_equality ? left : Type::number;
      const Type operands = found->binding < not_binding ? Type::truth : numeric;
      convert(left, operands, offset);
      tokens_.take();
      parse_as(operands, found->binding);
      left = emit(found->binding <= comparison_binding ? Type::truth : Type::number, found->op);
    }
    --depth_;
    return left;
  }

  const Operator* next_operator(int binding) const {
    for (const Operator& candidate : operators) {
      if (candidate.spelling == tokens_.current() && candidate.binding > binding) {
        return &candidate;
      }
    }
    return nullptr;
  }

  Type parse_prefixed() {
    if (tokens_.accept("not") || tokens_.accept("!")) {
      parse_as(Type::truth, not_binding);
      return emit(Type::truth, Op::invert);
    }
    if (tokens_.accept("-")) {
      parse_as(Type::number, sign_binding);
      return emit(Type::number, Op::negate);
    }
    const std::size_t offset = tokens_.offset();
    Type type = parse_value();
    while (tokens_.accept(".")) {
      convert(type, Type::entity, offset);
      type = parse_word(true);
    }
    return type;
  }

  Type parse_value() {
    if (tokens_.accept("(")) {
      const Type type = parse(0);
      expect(")");
      return type;
    }
    if (tokens_.is_number()) {
      const std::optional<double> number = parse_number(tokens_.current());
      if (!number || *number > any_number.most) {
        fail_expecting("a number with no unit");
      }
      tokens_.take();
      return emit(Type::number, Op::constant, 0, static_cast<float>(*number));
    }
    const std::string_view name = tokens_.current();
    if (name == "true" || name == "false") {
      return emit(Type::truth, Op::constant, 0, tokens_.take() == "true" ? 1 : 0);
    }
    if (name == "min" || name == "max" || name == "abs") {
      return parse_arithmetic_call();
    }
    if (const std::size_t index = position_of(vocabulary_.variables, name);
        index < vocabulary_.variables.size()) {
      tokens_.take();
      return emit(Type::number, Op::variable, index);
    }
    return parse_word(false);
  }

  Type parse_arithmetic_call() {
    const std::string_view name = tokens_.take();
    expect("(");
    parse_as(Type::number, 0);
    if (name != "abs") {
      expect(",");
      parse_as(Type::number, 0);
    }
    expect(")");
    const Op of_two = name == "min" ? Op::least : Op::most;
    return emit(Type::number, name == "abs" ? Op::absolute : of_two);
  }

  Type parse_word(bool after_dot) {
    if (tokens_.current().empty() || !is_name_letter(tokens_.current().front())) {
      fail_expecting(after_dot ? "a name" : "a value");
    }
    std::vector<std::string> known;
    for (std::size_t index = 0; index < vocabulary_.words.size(); ++index) {
      const Signature& word = vocabulary_.words[index];
      if ((word.argument == Type::entity) != after_dot) {
        continue;
      }
      if (tokens_.accept(word.name)) {
        if (!after_dot && word.argument != Type::none) {
          expect("(");
          parse_as(word.argument, 0);
          expect(")");
        }
        return emit(word.result, word.argument == Type::none ? Op::word : Op::word_of, index);
      }
      known.emplace_back(word.name);
    }
    if (!after_dot) {
      known.insert(known.end(), vocabulary_.variables.begin(), vocabulary_.variables.end());
    }
    throw Fault{tokens_.offset(),
                unknown_name(after_dot ? "property" : "value", tokens_.current(), known)};
  }

  Type parse_faction() {
    std::string_view name = tokens_.current();
    if (name.size() >= 2 && (name.front() == '\'' || name.front() == '"') &&
        name.back() == name.front()) {
      name = name.substr(1, name.size() - 2);
    }
    const std::size_t index = position_of(vocabulary_.factions, name);
    if (index == vocabulary_.factions.size()) {
      throw Fault{tokens_.offset(), unknown_name("faction", name, vocabulary_.factions)};
    }
    tokens_.take();
    return emit(Type::faction, Op::constant, 0, static_cast<float>(index));
  }

  Tokens tokens_;
  const Vocabulary& vocabulary_;
  Expression code_;
  std::size_t depth_ = 0;
};

}  // namespace

Expression compile_expression(const Node& source, Type wanted, const Vocabulary& vocabulary,
                              Diagnostics& faults) {
  if (source.kind != Node::Kind::scalar) {
    faults.error(source.at,
                 fmt::format("this must be an expression that gives {}", describe(wanted)));
    return constant_expression(0);
  }
  try {
    return Compiler(source.text, vocabulary).compile(wanted);
  } catch (const Fault& fault) {
    Location at = source.at;
    at.column += static_cast<std::uint32_t>(fault.offset) + (source.quoted ? 1 : 0);
    faults.error(at, fault.message);
    return constant_expression(0);
  }
}

double apply_binary(Op op, double left, double right) {
  const auto truth = [](bool holds) { return holds ? 1.0 : 0.0; };
  switch (op) {
    case Op::add:
      return left + right;
    case Op::subtract:
      return left - right;
    case Op::multiply:
      return left * right;
    case Op::divide:
      return left / right;
    case Op::least:
    case Op::both:
      return std::min(left, right);
    case Op::most:
    case Op::either:
      return std::max(left, right);
    case Op::less:
      return truth(left < right);
    case Op::less_or_equal:
      return truth(left <= right);
    case Op::greater:
      return truth(left > right);
    case Op::greater_or_equal:
      return truth(left >= right);
    case Op::equal:
      return truth(left == right);
    default:
      return truth(left != right);
  }
}

}  // namespace throng::content

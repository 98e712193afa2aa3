#include "content/parser.hpp"

#include <fmt/core.h>

#include <utility>

#include "content/fields.hpp"
#include "content/functions.hpp"
#include "content/tokens.hpp"

namespace throng::content {
namespace {

struct Operator {
  std::string_view spelling;
  Op op;
  int binding;
};

constexpr int not_binding = 3;
constexpr int comparison_binding = 4;
constexpr int sum_binding = 5;
constexpr int sign_binding = 7;

/// Each level multiplies the cost by the size of a group.
constexpr int max_selector_nesting = 2;

constexpr std::size_t max_terms = 24;

constexpr std::array<Operator, 14> operators{{
    {"or", Op::or_else, 1},
    {"||", Op::or_else, 1},
    {"and", Op::and_then, 2},
    {"&&", Op::and_then, 2},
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

template <typename Named>
const Named* find_named(std::span<const Named> all, std::string_view name) {
  const auto found =
      std::find_if(all.begin(), all.end(), [&](const Named& each) { return each.name == name; });
  return found == all.end() ? nullptr : &*found;
}

/// Nobody who writes `20-30` means -10. `begins_sum` is whether nothing is added before it.
void refuse_range(Tokens tokens, bool begins_sum) {
  const std::size_t offset = tokens.offset();
  const std::string_view word = tokens.take();
  const std::optional<double> first = parse_number(word);
  if (!first || !tokens.accept("-")) {
    return;
  }
  const bool is_tight = tokens.offset() == offset + word.size() + 1;
  const std::optional<double> second = parse_number(tokens.take());
  const std::string_view next = tokens.current();
  if (!second || next == "*" || next == "/") {
    return;
  }
  const bool is_alone = begins_sum && (next.empty() || next == ")");
  if (*first <= *second ? is_tight || is_alone : is_tight && is_alone) {
    throw ParseFault{offset, fmt::format("this would be a subtraction; for a range, write "
                                         "\"random_between({}, {})\", with the quotes",
                                         std::min(*first, *second), std::max(*first, *second))};
  }
}

class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, const Location& at, Vocabulary& vocabulary,
                   std::vector<Term>& terms)
      : text_(text),
        tokens_(text),
        at_(at),
        vocabulary_(vocabulary),
        lexicon_(vocabulary.lexicon()),
        terms_(terms) {}

  Expression parse_all(Type wanted) {
    const Type type = wanted == Type::none ? parse(0) : parse_as(wanted, 0);
    if (!tokens_.current().empty()) {
      fail_expecting("an operator, such as 'and' or '=='");
    }
    return {std::move(code_), type};
  }

 private:
  /// A function or one of the host's words.
  struct Callee {
    const Signature* signature = nullptr;
    Op op = Op::function;
    std::size_t index = 0;
  };

  [[noreturn]] void fail_expecting(std::string_view wanted) const {
    const std::string_view found = tokens_.current();
    throw ParseFault{tokens_.offset(),
                     found.empty() ? fmt::format("the expression ends where it needs {}", wanted)
                                   : fmt::format("expected {}, not '{}'", wanted, found)};
  }

  void expect(std::string_view spelling) {
    if (!tokens_.accept(spelling)) {
      fail_expecting(fmt::format("'{}'", spelling));
    }
  }

  Type emit(Type result, Op op) {
    code_.push_back({op});
    return result;
  }

  Type emit(const Expression& part) {
    code_.insert(code_.end(), part.code.begin(), part.code.end());
    if (code_.size() > max_expression_length) {
      throw ParseFault{
          0, fmt::format(
                 "the expression is too long: the limit is {} terms and operators; split it up",
                 max_expression_length)};
    }
    return part.type;
  }

  Type emit(const Callee& callee) {
    const Signature& signature = *callee.signature;
    code_.push_back({callee.op, signature.arity(),
                     signature.is_random ? vocabulary_.next_random_site() : std::uint16_t{0},
                     static_cast<std::uint32_t>(callee.index)});
    return signature.result;
  }

  std::size_t open_jump(Op op) {
    code_.push_back({op});
    return code_.size();
  }

  void close_jump(std::size_t after) {
    code_[after - 1].index = static_cast<std::uint32_t>(code_.size() - after);
  }

  /// The properties of `owner`; or, for Type::none, all that are no property.
  std::vector<Callee> callees(Type owner) const {
    std::vector<Callee> found;
    const auto consider = [&](const Signature& signature, Op op, std::size_t index) {
      if ((signature.is_property() ? signature.arguments[0] : Type::none) == owner) {
        found.push_back({&signature, op, index});
      }
    };
    for (std::size_t index = 0; index < lexicon_.words.size(); ++index) {
      consider(lexicon_.words[index], Op::word, index);
    }
    for (std::size_t index = 0; index < functions().size(); ++index) {
      consider(functions()[index].signature, Op::function, index);
    }
    return found;
  }

  std::optional<Callee> find_callee(Type owner, std::string_view name) const {
    for (const Callee& callee : callees(owner)) {
      if (callee.signature->name() == name) {
        return callee;
      }
    }
    return std::nullopt;
  }

  std::vector<std::string> callee_names(Type owner) const {
    std::vector<std::string> names;
    for (const Callee& callee : callees(owner)) {
      names.emplace_back(callee.signature->name());
    }
    return names;
  }

  /// As a condition, an entity or a point asks whether there is one, and an event whether it has
  /// just come. As a point, an entity or an event is its position.
  Type convert(Type found, Type wanted, std::size_t offset) {
    if (found == wanted) {
      return wanted;
    }
    if (wanted == Type::truth && (found == Type::entity || found == Type::point)) {
      return emit(wanted, found == Type::entity ? Op::is_somebody : Op::is_somewhere);
    }
    const auto property = find_callee(found, wanted == Type::truth ? "arrived" : "position");
    if (property && property->signature->result == wanted) {
      return emit(*property);
    }
    throw ParseFault{offset, fmt::format("this is {}, but {} is needed here", describe(found),
                                         describe(wanted))};
  }

  Type parse_as(Type wanted, int binding) {
    const std::size_t offset = tokens_.offset();
    if (wanted == Type::layer) {
      return parse_layer();
    }
    const bool is_faction = wanted == Type::faction && tokens_.next() != ".";
    return convert(is_faction ? parse_faction() : parse(binding), wanted, offset);
  }

  /// Takes operators that bind more tightly than `binding`.
  Type parse(int binding) {
    const std::size_t offset = tokens_.offset();
    if (++depth_ > max_expression_depth) {
      throw ParseFault{offset, fmt::format("the expression is nested too deeply: the limit is {}",
                                           max_expression_depth)};
    }
    if (binding <= sum_binding) {
      refuse_range(tokens_, binding < sum_binding);
    }
    Type left = parse_prefixed();
    while (const Operator* found = take_operator(binding)) {
      left = parse_right(left, *found, offset);
    }
    if (tokens_.current() == "=") {
      throw ParseFault{tokens_.offset(), "to compare, write '=='"};
    }
    if (binding == 0 && tokens_.accept("?")) {
      convert(left, Type::truth, offset);
      left = parse_branches(":");
    }
    --depth_;
    return left;
  }

  const Operator* take_operator(int binding) {
    for (const Operator& candidate : operators) {
      if (candidate.binding > binding && tokens_.accept(candidate.spelling)) {
        return &candidate;
      }
    }
    return nullptr;
  }

  Type parse_right(Type left, const Operator& sign, std::size_t offset) {
    if (sign.binding < not_binding) {
      convert(left, Type::truth, offset);
      const std::size_t jump = open_jump(sign.op);
      parse_as(Type::truth, sign.binding);
      close_jump(jump);
      return Type::truth;
    }
    if (left == Type::point && (sign.op == Op::add || sign.op == Op::subtract)) {
      return emit(parse_as(left, sign.binding),
                  sign.op == Op::add ? Op::add_points : Op::subtract_points);
    }
    if (left == Type::point && sign.op == Op::multiply) {
      parse_as(Type::number, sign.binding);
      return emit(left, Op::scale_point);
    }
    const bool is_equality = sign.op == Op::equal || sign.op == Op::unequal;
    const Type plain = left == Type::event ? Type::truth : left;
    const Type operands =
        convert(left, is_equality && left != Type::point ? plain : Type::number, offset);
    const std::size_t before = code_.size();
    text_wanted_at_ = operands == Type::text ? std::optional(tokens_.offset()) : std::nullopt;
    parse_as(operands, sign.binding);
    if (code_.size() == before + 1 && code_.back().op == Op::constant) {
      code_.back() = {.op = sign.op, .detail = 1, .constant = code_.back().constant};
    } else {
      code_.push_back({sign.op});
    }
    return sign.binding == comparison_binding ? Type::truth : Type::number;
  }

  /// The two values between which the condition just before them chooses.
  Type parse_branches(std::string_view separator) {
    const std::size_t to_second = open_jump(Op::jump_unless);
    const Type type = parse(0);
    const std::size_t to_end = open_jump(Op::jump);
    close_jump(to_second);
    expect(separator);
    parse_as(type, 0);
    close_jump(to_end);
    return type;
  }

  Type parse_prefixed() {
    if (tokens_.accept("not") || tokens_.accept("!")) {
      return emit(parse_as(Type::truth, not_binding), Op::invert);
    }
    if (tokens_.accept("-")) {
      return emit(parse_as(Type::number, sign_binding), Op::negate);
    }
    const std::size_t offset = tokens_.offset();
    const std::size_t first = code_.size();
    const bool is_named = tokens_.is_name() && !literal();
    Type type = parse_value();
    if (is_named) {
      note_term(offset, first, type);
    }
    while (tokens_.accept(".")) {
      if (!tokens_.is_name()) {
        fail_expecting("a name");
      }
      const auto property = find_callee(type, tokens_.current());
      if (!property) {
        const std::vector<std::string> known = callee_names(type);
        throw ParseFault{tokens_.offset(),
                         known.empty() ? fmt::format("{} has no properties", describe(type))
                                       : unknown_name("property", tokens_.current(), known)};
      }
      tokens_.take();
      type = emit(*property);
      note_term(offset, first, type);
    }
    return type;
  }

  /// For what has just been read from `offset` on, whose code begins at `first`.
  void note_term(std::size_t offset, std::size_t first, Type type) {
    if (selectors_open_ > 0 || is_expanding_ || terms_.size() == max_terms) {
      return;
    }
    std::string_view text = text_.substr(offset, tokens_.offset() - offset);
    text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
    if (std::none_of(terms_.begin(), terms_.end(),
                     [&](const Term& term) { return term.text == text; })) {
      terms_.push_back({std::string(text),
                        {code_.begin() + static_cast<std::ptrdiff_t>(first), code_.end()},
                        type});
    }
  }

  Type parse_value() {
    if (tokens_.accept("(")) {
      const Type type = parse(0);
      expect(")");
      return type;
    }
    if (tokens_.accept("[")) {
      return parse_arguments({&functions()[point_function].signature, Op::function, point_function},
                             "]");
    }
    if (const std::optional<Expression> constant = literal()) {
      tokens_.take();
      return emit(*constant);
    }
    if (!tokens_.is_name()) {
      fail_expecting("a value");
    }
    return parse_name();
  }

  std::optional<Expression> literal() {
    const std::string_view token = tokens_.current();
    if (tokens_.is_number()) {
      const std::optional<double> number = parse_number(token);
      if (!number || *number > any_number.most) {
        fail_expecting("a number with no unit");
      }
      return constant_expression({static_cast<float>(*number)}, Type::number);
    }
    if (tokens_.is_quoted()) {
      return constant_expression(index_value(vocabulary_.symbol(tokens_.unquoted())), Type::text);
    }
    if (token == "true" || token == "false") {
      return constant_expression(truth_value(token == "true"), Type::truth);
    }
    if (token == "nobody" || token == "nowhere") {
      return token == "nobody" ? constant_expression(nobody, Type::entity)
                               : constant_expression(nowhere, Type::point);
    }
    return std::nullopt;
  }

  Type parse_name() {
    const std::size_t offset = tokens_.offset();
    std::string name(tokens_.take());
    if (name == "it" && selectors_open_ > 0) {
      return emit(Type::entity, Op::it);
    }
    const bool is_prefix = std::find(lexicon_.prefixes.begin(), lexicon_.prefixes.end(), name) !=
                           lexicon_.prefixes.end();
    if (is_prefix && tokens_.accept(".")) {
      if (!tokens_.is_name() && !tokens_.is_quoted()) {
        fail_expecting("a name");
      }
      name.append(".").append(tokens_.unquoted());
      tokens_.take();
    }
    // A variable hides a word, so that a new word breaks no content; but it cannot be called.
    Location at = at_;
    at.column += static_cast<std::uint32_t>(offset);
    const bool may_be_variable = tokens_.current() != "(" && (is_prefix || !is_expanding_);
    if (const auto variable = may_be_variable ? vocabulary_.find(name, at) : std::nullopt) {
      return emit(*variable);
    }
    return parse_word(name, offset);
  }

  Type parse_word(const std::string& name, std::size_t offset) {
    if (const Shorthand* shorthand = find_named(lexicon_.shorthands, name)) {
      return expand(shorthand->meaning);
    }
    if (const Shorthand* selector = find_named(lexicon_.selectors, name);
        selector != nullptr || name == "best" || name == "count") {
      return parse_selection(name == "count" ? Op::count : Op::best, selector, offset);
    }
    if (name == "if") {
      expect("(");
      parse_as(Type::truth, 0);
      expect(",");
      const Type type = parse_branches(",");
      expect(")");
      return type;
    }
    const auto callee = find_callee(Type::none, name);
    if (!callee) {
      throw ParseFault{offset, explain_unknown(name) + advise_quotes(name, offset)};
    }
    if (callee->signature->arity() == 0) {
      return emit(*callee);
    }
    expect("(");
    return parse_arguments(*callee, ")");
  }

  std::string advise_quotes(const std::string& name, std::size_t offset) const {
    return offset == text_wanted_at_ && name.find('.') == std::string::npos &&
                   tokens_.current() != "("
               ? fmt::format(" (for a text, put it in quotes: '{}')", name)
               : "";
  }

  std::string explain_unknown(const std::string& name) const {
    if (find_named(lexicon_.groups, name) != nullptr) {
      return fmt::format("'{0}' is a group; use it in a selector, as in count({0}(10))", name);
    }
    if (find_named(lexicon_.events, name) != nullptr) {
      return fmt::format("'{0}' is an event; write 'event.{0}', or 'on: {0}' in a transition",
                         name);
    }
    std::vector<std::string> known = vocabulary_.names();
    if (const std::size_t dot = name.find('.'); dot != std::string::npos) {
      std::erase_if(known,
                    [&](const auto& each) { return !each.starts_with(name.substr(0, dot + 1)); });
      return unknown_name("variable", name, known);
    }
    const std::vector<std::string> words = callee_names(Type::none);
    known.insert(known.end(), words.begin(), words.end());
    for (const auto list : {lexicon_.selectors, lexicon_.shorthands}) {
      for (const Shorthand& shorthand : list) {
        known.emplace_back(shorthand.name);
      }
    }
    return unknown_name("value", name, known);
  }

  Type parse_arguments(const Callee& callee, std::string_view closing) {
    for (std::size_t index = 0; index < callee.signature->arity(); ++index) {
      if (index > 0) {
        expect(",");
      }
      if (callee.signature->usage.ends_with("(share)") && tokens_.next() == closing &&
          parse_number(tokens_.current()) > 1.0) {
        throw ParseFault{tokens_.offset(), "a share is from 0 to 1; for 30%, write 0.3"};
      }
      parse_as(callee.signature->arguments[index], 0);
    }
    expect(closing);
    return emit(callee);
  }

  Type expand(std::string_view meaning) {
    const Tokens outer = std::exchange(tokens_, Tokens(meaning));
    const bool was_expanding = std::exchange(is_expanding_, true);
    try {
      const Type type = parse(0);
      tokens_ = outer;
      is_expanding_ = was_expanding;
      return type;
    } catch (ParseFault& fault) {
      fault.offset = outer.offset();
      throw;
    }
  }

  /// Leaves the range on the stack.
  std::uint8_t parse_group() {
    const Group* group = find_named(lexicon_.groups, tokens_.current());
    if (group == nullptr) {
      std::vector<std::string> known;
      for (const Group& each : lexicon_.groups) {
        known.emplace_back(each.name);
      }
      throw ParseFault{tokens_.offset(), unknown_name("group", tokens_.current(), known)};
    }
    tokens_.take();
    if (tokens_.accept("(")) {
      parse_as(Type::number, 0);
      expect(")");
    } else if (group->needs_range) {
      fail_expecting(fmt::format("a range, as in {}(10)", group->name));
    } else {
      emit(constant_expression({HUGE_VALF}, Type::number));
    }
    return static_cast<std::uint8_t>(group - lexicon_.groups.data());
  }

  /// `selector` is null for `best` and `count`.
  Type parse_selection(Op op, const Shorthand* selector, std::size_t offset) {
    if (selectors_open_ == max_selector_nesting) {
      throw ParseFault{offset, fmt::format("selectors nest at most {} deep", max_selector_nesting)};
    }
    const bool is_bare = selector != nullptr && tokens_.current() != "(";
    std::uint8_t group = is_bare ? selector->group : 0;
    if (is_bare) {
      emit(constant_expression({HUGE_VALF}, Type::number));
    } else {
      expect("(");
      group = parse_group();
    }
    code_.push_back({op, group});
    const std::size_t filter = code_.size();
    ++selectors_open_;
    if (!is_bare && tokens_.accept("where")) {
      parse_as(Type::truth, 0);
    }
    const std::size_t score = code_.size();
    if (selector != nullptr) {
      expand(selector->meaning);
    } else if (op == Op::best) {
      expect(",");
      parse_as(Type::number, 0);
    }
    --selectors_open_;
    if (!is_bare) {
      expect(")");
    }
    code_[filter - 1].site = static_cast<std::uint16_t>(score - filter);
    code_[filter - 1].index = static_cast<std::uint32_t>(code_.size() - score);
    return op == Op::count ? Type::number : Type::entity;
  }

  Type parse_layer() {
    const std::optional<std::size_t> layer = vocabulary_.find_layer(tokens_.unquoted());
    if (!layer) {
      throw ParseFault{tokens_.offset(),
                       unknown_name("layer", tokens_.unquoted(), vocabulary_.layers())};
    }
    tokens_.take();
    return emit(constant_expression(index_value(*layer), Type::layer));
  }

  Type parse_faction() {
    const std::span<const std::string> factions = vocabulary_.factions();
    const std::size_t index = position_of(factions, tokens_.unquoted());
    if (index < factions.size()) {
      tokens_.take();
      return emit(constant_expression(index_value(index), Type::faction));
    }
    if (const auto variable = vocabulary_.find(std::string(tokens_.current()), at_)) {
      tokens_.take();
      return emit(*variable);
    }
    throw ParseFault{tokens_.offset(), unknown_name("faction", tokens_.unquoted(), factions)};
  }

  std::string_view text_;
  Tokens tokens_;
  const Location& at_;
  Vocabulary& vocabulary_;
  const Lexicon& lexicon_;
  std::vector<Term>& terms_;
  std::vector<Instruction> code_;
  std::size_t depth_ = 0;
  int selectors_open_ = 0;
  /// The offset of what a text is being compared with.
  std::optional<std::size_t> text_wanted_at_;
  /// Inside a shorthand, where the author's variables hide nothing.
  bool is_expanding_ = false;
};

}  // namespace

Expression parse_expression(std::string_view text, const Location& at, Type wanted,
                            Vocabulary& vocabulary, std::vector<Term>& terms) {
  return ExpressionParser(text, at, vocabulary, terms).parse_all(wanted);
}

}  // namespace throng::content

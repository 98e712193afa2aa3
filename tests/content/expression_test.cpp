#include <map>

#include "content/compile.hpp"
#include "content/evaluate.hpp"
#include "core/error.hpp"
#include "core/function_ref.hpp"
#include "core/random.hpp"
#include "support/catch.hpp"

namespace throng::content {
namespace {

constexpr std::array<Signature, 6> test_words{{{"friend", {}, Type::entity},
                                               {"ghost", {}, Type::entity},
                                               {"entity.age", {Type::entity}},
                                               {"size(faction)", {Type::faction}},
                                               {"entity.position", {Type::entity}, Type::point},
                                               {"trap", {}, Type::truth}}};
constexpr std::array<Group, 2> test_groups{{{"people"}, {"pets", "", true}}};
constexpr std::array<Shorthand, 1> test_selectors{{{"oldest", "it.age"}}};
constexpr std::array<std::string_view, 1> test_prefixes{"world"};

/// The people are rows 0 to 9, less those beyond the range. Row n is 10n years old, at (n, 0, 0).
struct Host final : Vocabulary {
  const Lexicon& lexicon() const override {
    static constexpr Lexicon all{test_words, test_groups, test_selectors, {}, test_prefixes};
    return all;
  }

  std::span<const std::string> factions() const override { return faction_names; }
  std::vector<std::string> names() const override { return {"three", "radius", "world.hour"}; }
  std::uint16_t next_random_site() override { return 0; }

  std::optional<Expression> find(const std::string& name, const Location&) override {
    const auto index = static_cast<std::uint32_t>(position_of(names(), name));
    return index < 3
               ? std::optional(Expression{{{.op = Op::variable, .index = index}}, Type::number})
               : std::nullopt;
  }

  std::uint32_t symbol(std::string_view text) override {
    return symbols.emplace(text, symbols.size()).first->second;
  }

  static Value variable(const Instruction& read) {
    return {std::array{3.0F, 0.4F, 22.0F}.at(read.index)};
  }

  static Value word(const Instruction& call, const Value* in) {
    if (call.index == 5) {
      throw std::logic_error("the trap was evaluated");
    }
    const float given = call.detail > 0 ? in->x : 0;
    return std::array{Value{7}, nobody, Value{given * 10}, Value{given + 100}, Value{given}}.at(
        call.index);
  }

  static void for_group(std::uint8_t, float range_m, FunctionRef<void(Row)> visit) {
    for (const Row row : {4, 9, 0, 7, 2, 5, 1, 8, 3, 6}) {
      if (static_cast<float>(row) <= range_m) {
        visit(row);
      }
    }
  }

  static bool precedes(Row one, Row other) { return one < other; }

  std::vector<std::string> faction_names{"players", "red team"};
  std::map<std::string, std::uint32_t> symbols;
};

float run(const Node& source, Type type) {
  Host host;
  Diagnostics faults;
  const Expression expression = compile_expression(source, type, host, faults);
  faults.throw_if_errors();
  return evaluate(expression.code, host).x;
}

float run(const std::string& text, Type type) {
  return run(Node{Node::Kind::scalar, {std::make_shared<const std::string>("w.yaml"), 4, 10}, text},
             type);
}

double number(const std::string& text) {
  return run(text, Type::number);
}
bool truth(const std::string& text) {
  return run(text, Type::truth) != 0;
}

}  // namespace

TEST_CASE("arithmetic has the usual precedence, and runs left to right") {
  CHECK(number("1 + 2 * three") == 7);
  CHECK(number("(1 + 2) * three") == 9);
  CHECK(number("10 - 4 - 3") == 3);
  CHECK(number("16 / 4 / 2") == 2);
  CHECK(number("-three * -2 - -1") == 7);
  CHECK(number("min(4, max(1, abs(-2.5))) + .5 + 25e-2") == 3.25);
}

TEST_CASE("'not' binds looser than a comparison, and 'and' tighter than 'or'") {
  CHECK(truth("not three > 5"));
  CHECK(truth("true or false and false"));
  CHECK_FALSE(truth("not true and false"));
  CHECK(truth("three >= 3 && three <= 3 && !(three != 3) || false"));
  CHECK_FALSE(truth("three < 3"));
  CHECK(truth("radius == 0.4"));
}

TEST_CASE("entities have properties, and as conditions say whether they exist") {
  CHECK(number("friend.age") == 70);
  CHECK(truth("friend and not ghost"));
  CHECK(truth("friend != ghost"));
  CHECK(number("size(players) + size('red team')") == 201);
}

TEST_CASE("what cannot change a result is not evaluated") {
  CHECK_FALSE(truth("false and trap"));
  CHECK(truth("true or trap"));
  CHECK(truth("three > 2 ? true : trap"));
  CHECK(truth("if(three > 4, trap, not (ghost and trap))"));
  CHECK_THROWS_WITH(truth("true and trap"), contains("the trap"));
  CHECK(number("10 - (three > 5 ? 1 : three > 2 ? 2 : 3)") == 8);
}

TEST_CASE("points add and scale, and an entity stands for its position") {
  CHECK(number("([1, 2, three] + [1, 1, 1] * 2 - point(0, 0, 1)).z") == 4);
  CHECK(number("distance(friend, [4, 4, 0])") == 5);
  CHECK(number("distance(nowhere, nowhere)") == HUGE_VALF);
  CHECK(truth("[0, 0, 0] and not nowhere"));
  CHECK_THROWS_WITH(truth("[0, 0, 0] == nowhere"), contains("this is a point"));
}

TEST_CASE("texts are equal when they are spelt alike, and shared variables have a prefix") {
  CHECK(truth("'a b' == \"a b\" and 'a' != 'b'"));
  CHECK(number("world.hour + 1") == 23);
  CHECK_THROWS_WITH(number("world.hours"), contains("did you mean 'world.hour'?"));
  CHECK_THROWS_WITH(truth("'a' == 1"), contains("this is a number, but text is needed"));
}

TEST_CASE("a selector picks by its score among those that pass, and the first of equals") {
  CHECK(number("oldest.age") == 90);
  CHECK(number("oldest(people(6) where it.age != 60).age") == 50);
  CHECK(number("best(people, -abs(it.age - 45)).age") == 40);
  CHECK(number("count(people where it.age > oldest(pets(three)).age) + 1") == 7);
  CHECK(truth("oldest(people where false) == nobody and not best(people, 0 / 0)"));
  CHECK_THROWS_WITH(truth("oldest(pets)"), contains("a range, as in pets(10)"));
  CHECK_THROWS_WITH(truth("it"), contains("no value named 'it'"));
  CHECK_THROWS_WITH(truth("best(people, best(people, oldest.age).age)"),
                    contains("at most 2 deep"));
}

TEST_CASE("response curves have the shapes that their names say") {
  CHECK(number("ramp(25, 40, 20)") == 0.75);
  CHECK(number("ramp(9, 0, 1) + ramp(-9, 0, 1) + ramp(0 / 0, 0, 1)") == 1);
  CHECK(number("smooth(0.25, 0, 1)") == 0.15625);
  CHECK(number("logistic(3, 2, 0.5)") == Approx(1 / (1 + std::exp(-0.5))));
  CHECK(number("bell(5, 3, 2)") == Approx(std::exp(-1.0)));
  CHECK(number("pow(three, 2) + mod(-1, 5) + floor(2.7) + clamp(9, 0, 1) + sin(90)") == 17);
  const auto curve = [](const std::string& input,
                        const std::string& corners = "[[0, 90], [30, 60], [40, 0]]") {
    return run(parse_document("w.yaml", "{input: " + input + ", curve: " + corners + "}"),
               Type::number);
  };
  CHECK(curve("-5") == 90);
  CHECK(curve("three * 5") == 75);
  CHECK(curve("35") == 30);
  CHECK(curve("1 / 0") == 0);
  CHECK_THROWS_WITH(curve("1", "[[5, 0], [1, 1]]"), contains("1:28: a curve's inputs must ascend"));
}

TEST_CASE("a fault in an expression is reported at its own column") {
  CHECK_THROWS_WITH(truth("three < thre"),
                    "w.yaml:4:18: there is no value named 'thre'; did you mean 'three'?");
  CHECK_THROWS_WITH(truth("friend.agee > 1"), contains("4:17: there is no property named 'agee'"));
  CHECK_THROWS_WITH(truth("three + 1"),
                    contains("4:10: this is a number, but a condition is needed"));
  CHECK_THROWS_WITH(truth("1 < 2 < 3"), contains("this is a condition, but a number is needed"));
  CHECK_THROWS_WITH(truth("three > 1 and 'walk' == run"), contains("put it in quotes: 'run'"));
  CHECK_THROWS_WITH(truth("'walk' == thre"), contains("did you mean 'three'?"));
  CHECK(number("30 - 20") == 10);
  CHECK(number("1-2*three") == -5);
  CHECK(number("three*1-2") == 1);
  CHECK_THROWS_WITH(truth("friend = ghost"), contains("4:17: to compare, write '=='"));
  CHECK_THROWS_WITH(truth("three <"), contains("4:17: the expression ends where it needs a value"));
  CHECK_THROWS_WITH(truth("three < 10m"), contains("expected a number with no unit, not '10m'"));
  CHECK_THROWS_WITH(number("size(orcs)"), contains("4:15: there is no faction named 'orcs'"));
  CHECK_THROWS_WITH(number(std::string(5000, '(')), contains("nested too deeply"));
}

TEST_CASE("the deepest expression that compiles also evaluates") {
  std::string text = "1";
  for (int depth = 1; depth <= 15; ++depth) {
    text.insert(0, "1 + max(0, ").append(")");
  }
  CHECK(number(text) == 16);
  CHECK_THROWS_WITH(number("1 + max(0, " + text + ")"), contains("nested too deeply"));
}

TEST_CASE("any string of tokens is either compiled or refused") {
  const std::vector<std::string> tokens{
      "1",   "three", "friend", ".",  "age",   "size",   "players", "(", ")",    ",",
      "min", "not",   "-",      "+",  "<",     "==",     "and",     "'", "\xC3", "true",
      "?",   ":",     "oldest", "it", "where", "people", "[",       "]"};
  RandomStream random(1, EntityId::none, Tick{}, Purpose::test);
  int compiled = 0;
  int refused = 0;
  for (int round = 0; round < 10000; ++round) {
    std::string text;
    for (std::uint32_t left = 1 + random.below(6); left > 0; --left) {
      text += tokens[random.below(28)] + (random.chance(0.8F) ? " " : "");
    }
    try {
      const double value = run(text, Type::truth);
      compiled += value == 0 || value == 1 ? 1 : 0;
    } catch (const InputError&) {
      ++refused;
    }
  }
  CHECK(compiled > 50);
  CHECK(compiled + refused == 10000);
}

}  // namespace throng::content

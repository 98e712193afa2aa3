#include "content/expression.hpp"

#include "core/error.hpp"
#include "core/random.hpp"
#include "support/catch.hpp"

namespace throng::content {
namespace {

constexpr std::array<Signature, 4> words{{{"friend", Type::none, Type::entity},
                                          {"ghost", Type::none, Type::entity},
                                          {"age", Type::entity, Type::number},
                                          {"size", Type::faction, Type::number}}};

struct Host {
  static double variable(std::uint32_t index) { return index == 0 ? 3 : 0.4F; }

  static double word(std::uint32_t index, double argument) {
    return std::array{7.0, nobody, argument * 10, argument + 100}.at(index);
  }
};

double run(const std::string& text, Type type) {
  const std::vector<std::string> variables{"three", "radius"};
  const std::vector<std::string> factions{"players", "red team"};
  const Location at{std::make_shared<const std::string>("w.yaml"), 4, 10};
  const Node source{Node::Kind::scalar, at, text};
  Diagnostics faults;
  const Expression expression =
      compile_expression(source, type, {words, variables, factions}, faults);
  faults.throw_if_errors();
  return evaluate(expression, Host());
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

TEST_CASE("a fault in an expression is reported at its own column") {
  CHECK_THROWS_WITH(truth("three < thre"),
                    "w.yaml:4:18: there is no value named 'thre'; did you mean 'three'?");
  CHECK_THROWS_WITH(truth("friend.agee > 1"), contains("4:17: there is no property named 'agee'"));
  CHECK_THROWS_WITH(truth("three + 1"),
                    contains("4:10: this is a number, but a condition is needed"));
  CHECK_THROWS_WITH(truth("1 < 2 < 3"), contains("this is a condition, but a number is needed"));
  CHECK_THROWS_WITH(truth("friend = ghost"), contains("4:17: expected an operator"));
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
  const std::vector<std::string> tokens{"1", "three", "friend", ".",   "age",  "size", "players",
                                        "(", ")",     ",",      "min", "not",  "-",    "+",
                                        "<", "==",    "and",    "'",   "\xC3", "true"};
  RandomStream random(1, EntityId::none, Tick{}, Purpose::test);
  int compiled = 0;
  int refused = 0;
  for (int round = 0; round < 5000; ++round) {
    std::string text;
    for (std::uint32_t left = 1 + random.below(6); left > 0; --left) {
      text += tokens[random.below(20)] + (random.chance(0.8F) ? " " : "");
    }
    try {
      const double value = run(text, Type::truth);
      compiled += value == 0 || value == 1 ? 1 : 0;
    } catch (const InputError&) {
      ++refused;
    }
  }
  CHECK(compiled > 50);
  CHECK(compiled + refused == 5000);
}

}  // namespace throng::content

/// Expressions, such as `hp_pct < 30 and enemy.distance < 10`, as checked and compiled programs.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "content/diagnostics.hpp"
#include "content/node.hpp"

namespace throng::content {

/// Every value is held in a double: a truth as 0 or 1, an entity as its row or `nobody`, and a
/// faction as its number.
enum class Type : std::uint8_t { none, number, truth, entity, faction };

constexpr double nobody = -1;

/// A word that the host gives a meaning. With no argument it is written bare (`hp`); with an
/// entity, after a dot (`enemy.hp`); with anything else, as a call (`influence(players)`).
struct Signature {
  std::string_view name;
  Type argument;
  Type result;
};

struct Vocabulary {
  std::span<const Signature> words;
  std::span<const std::string> variables;
  std::span<const std::string> factions;
};

enum class Op : std::uint8_t {
  constant,
  variable,
  word,
  word_of,
  negate,
  invert,
  exists,
  absolute,
  add,
  subtract,
  multiply,
  divide,
  least,
  most,
  less,
  less_or_equal,
  greater,
  greater_or_equal,
  equal,
  unequal,
  both,
  either,
};

struct Instruction {
  Op op = Op::constant;
  /// Of a variable or a word, in the vocabulary.
  std::uint32_t index = 0;
  /// A float, like the state that it is compared with: a radius of 0.4 equals the literal 0.4.
  float constant = 0;
};

constexpr std::size_t max_expression_depth = 32;

/// In postfix order.
using Expression = std::vector<Instruction>;

inline Expression constant_expression(float value) {
  return {{Op::constant, 0, value}};
}

/// A fault is reported at its own column, and gives a program that yields 0.
Expression compile_expression(const Node& source, Type wanted, const Vocabulary& vocabulary,
                              Diagnostics& faults);

double apply_binary(Op op, double left, double right);

/// `host.variable(index)` and `host.word(index, argument)` supply what the vocabulary named.
template <typename Host>
double evaluate(const Expression& expression, const Host& host) {
  // The newest value is kept out of the stack.
  std::array<double, max_expression_depth> stack;
  stack[0] = 0;
  std::size_t depth = 0;
  double top = 0;
  for (const Instruction& instruction : expression) {
    switch (instruction.op) {
      case Op::constant:
        stack[depth++] = std::exchange(top, instruction.constant);
        break;
      case Op::variable:
        stack[depth++] = std::exchange(top, host.variable(instruction.index));
        break;
      case Op::word:
        stack[depth++] = std::exchange(top, host.word(instruction.index, 0));
        break;
      case Op::word_of:
        top = host.word(instruction.index, top);
        break;
      case Op::negate:
        top = -top;
        break;
      case Op::invert:
        top = 1 - top;
        break;
      case Op::exists:
        top = top == nobody ? 0 : 1;
        break;
      case Op::absolute:
        top = std::abs(top);
        break;
      default:
        depth -= depth > 0 ? 1 : 0;
        top = apply_binary(instruction.op, stack[depth], top);
    }
  }
  return top;
}

}  // namespace throng::content

/// Expressions, such as `hp_pct < 30 and enemy.distance < 10`, as checked and compiled programs.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "content/diagnostics.hpp"
#include "content/value.hpp"

namespace throng::content {

/// A jump's `index` is the number of instructions that it passes over.
enum class Op : std::uint8_t {
  /// `detail` is its Type.
  constant,
  /// The host gives `index` and `detail` their meaning.
  variable,
  /// These two take `detail` values.
  word,
  function,
  /// The candidate of the innermost selection.
  it,
  negate,
  invert,
  is_somebody,
  is_somewhere,
  /// From here to `unequal`, a `detail` of 1 says that the right operand is `constant`.
  add,
  subtract,
  multiply,
  divide,
  less,
  less_or_equal,
  greater,
  greater_or_equal,
  equal,
  unequal,
  add_points,
  subtract_points,
  scale_point,
  /// Each jumps, keeping its value, if that settles the matter.
  and_then,
  or_else,
  jump_unless,
  jump,
  /// `index` constants follow: the inputs and outputs of its corners, in turn.
  curve,
  /// Each takes a range and goes through the group `detail`. A filter of `site` instructions
  /// follows, and then a score of `index`.
  best,
  count,
};

struct Instruction {
  Op op = Op::constant;
  std::uint8_t detail = 0;
  /// For a word that draws a random number: which of its brain's draws this is.
  std::uint16_t site = 0;
  std::uint32_t index = 0;
  float constant = 0;
};

constexpr std::size_t max_expression_depth = 32;
constexpr std::size_t max_expression_length = 4096;

/// A part of an expression that reads the world, such as `enemy.distance`, and can be run alone.
struct Term {
  std::string text;
  std::vector<Instruction> code;
  Type type = Type::none;
};

struct Source {
  Location at;
  std::string text;
  /// Each once, for a debugger to tell what the expression saw.
  std::vector<Term> terms;
};

struct Expression {
  /// In postfix order. Empty for an expression that was not given.
  std::vector<Instruction> code;
  Type type = Type::none;
  /// Null unless an author wrote it.
  std::shared_ptr<const Source> source;

  bool empty() const { return code.empty(); }
  bool is_constant() const { return code.size() == 1 && code.front().op == Op::constant; }
  /// As it was written.
  std::string text() const { return source ? source->text : std::string(); }
};

Expression constant_expression(Value value, Type type);

}  // namespace throng::content

/// The functions of expressions that need no host: arithmetic, response curves and geometry.
#pragma once

#include <span>

#include "content/vocabulary.hpp"

namespace throng::content {

struct Function {
  Signature signature;
  Value (*call)(const Value* arguments);
};

std::span<const Function> functions();

/// The place among them of the one that makes a point of three numbers.
constexpr std::uint32_t point_function = 0;

/// The line through `corners`, which are constants: an input and its output in turn, with the
/// inputs ascending. It is level beyond the ends.
float follow_curve(float input, std::span<const Instruction> corners);

}  // namespace throng::content

/// Runs a compiled expression. Its host supplies what the vocabulary named:
///
///     Value variable(const Instruction&);
///     Value word(const Instruction&, const Value* arguments);
///     void for_group(std::uint8_t group, float range_m, FunctionRef<void(Row)> visit);
///     bool precedes(Row, Row);    // settles a tie
#pragma once

#include <array>
#include <span>

#include "content/expression.hpp"
#include "content/functions.hpp"

namespace throng::content {

template <typename Host>
Value evaluate(std::span<const Instruction> code, const Host& host, Row it = no_row);

/// `selection` is a `best` or a `count`, in place before its filter and score.
template <typename Host>
Value select(const Instruction& selection, float range_m, const Host& host) {
  const std::span filter(&selection + 1, selection.site);
  const std::span score(&selection + 1 + selection.site, selection.index);
  std::size_t count = 0;
  Row best = no_row;
  float highest = -HUGE_VALF;
  host.for_group(selection.detail, range_m, [&](Row row) {
    if (!filter.empty() && evaluate(filter, host, row).x == 0) {
      return;
    }
    ++count;
    const float own = score.empty() ? 0 : evaluate(score, host, row).x;
    if (own > highest || (own == highest && (best == no_row || host.precedes(row, best)))) {
      highest = own;
      best = row;
    }
  });
  return selection.op == Op::count ? index_value(count) : entity_value(best);
}

template <typename Host>
Value evaluate(std::span<const Instruction> code, const Host& host, Row it) {
  // Place 0 is never a value's, so that an empty stack still has a top.
  std::array<Value, max_expression_depth + 1> stack;
  Value* top = stack.data();
  *top = {};
  for (const Instruction *at = code.data(), *end = at + code.size(); at < end; ++at) {
    const auto right = [&] { return at->detail != 0 ? at->constant : (top--)->x; };
    const auto apply = [&](auto operation) {
      const float operand = right();
      top->x = static_cast<float>(operation(top->x, operand));
    };
    switch (at->op) {
      case Op::constant:
        *++top = {at->constant};
        break;
      case Op::variable:
        *++top = host.variable(*at);
        break;
      case Op::word:
        top += 1 - at->detail;
        *top = host.word(*at, top);
        break;
      case Op::function:
        top += 1 - at->detail;
        *top = functions()[at->index].call(top);
        break;
      case Op::it:
        *++top = entity_value(it);
        break;
      case Op::negate:
        top->x = -top->x;
        break;
      case Op::invert:
        top->x = 1 - top->x;
        break;
      case Op::is_somebody:
        *top = truth_value(top->x >= 0);
        break;
      case Op::is_somewhere:
        *top = truth_value(is_valid_point(point_of(*top)));
        break;
      case Op::add:
        apply([](float a, float b) { return a + b; });
        break;
      case Op::subtract:
        apply([](float a, float b) { return a - b; });
        break;
      case Op::multiply:
        apply([](float a, float b) { return a * b; });
        break;
      case Op::divide:
        apply([](float a, float b) { return a / b; });
        break;
      case Op::less:
        apply([](float a, float b) { return a < b; });
        break;
      case Op::less_or_equal:
        apply([](float a, float b) { return a <= b; });
        break;
      case Op::greater:
        apply([](float a, float b) { return a > b; });
        break;
      case Op::greater_or_equal:
        apply([](float a, float b) { return a >= b; });
        break;
      case Op::equal:
        apply([](float a, float b) { return a == b; });
        break;
      case Op::unequal:
        apply([](float a, float b) { return a != b; });
        break;
      case Op::add_points:
        --top;
        *top = point_value(point_of(top[0]) + point_of(top[1]));
        break;
      case Op::subtract_points:
        --top;
        *top = point_value(point_of(top[0]) - point_of(top[1]));
        break;
      case Op::scale_point:
        --top;
        *top = point_value(point_of(top[0]) * top[1].x);
        break;
      case Op::and_then:
      case Op::or_else:
        if ((top->x != 0) == (at->op == Op::or_else)) {
          at += at->index;
        } else {
          --top;
        }
        break;
      case Op::jump_unless:
        at += (top--)->x == 0 ? at->index : 0;
        break;
      case Op::jump:
        at += at->index;
        break;
      case Op::curve:
        top->x = follow_curve(top->x, {at + 1, at->index});
        at += at->index;
        break;
      case Op::best:
      case Op::count:
        *top = select(*at, top->x, host);
        at += at->site + at->index;
        break;
    }
  }
  return *top;
}

}  // namespace throng::content

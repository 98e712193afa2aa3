#include "content/expression.hpp"

#include <array>

#include "content/functions.hpp"

namespace throng::content {

std::string_view describe(Type type) {
  constexpr std::array<std::string_view, 9> names{"nothing",   "a number",  "a condition",
                                                  "an entity", "a faction", "a point",
                                                  "text",      "an event",  "a layer"};
  return names.at(raw(type));
}

Expression constant_expression(Value value, Type type) {
  const auto constant = [](float number, Type of) {
    return Instruction{.op = Op::constant, .detail = raw(of), .constant = number};
  };
  if (type != Type::point) {
    return {{constant(value.x, type)}, type};
  }
  return {{constant(value.x, Type::number),
           constant(value.y, Type::number),
           constant(value.z, Type::number),
           {.op = Op::function, .detail = 3, .index = point_function}},
          type};
}

}  // namespace throng::content

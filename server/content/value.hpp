/// The values that expressions work on.
#pragma once

#include <cmath>
#include <cstdint>
#include <string_view>

#include "core/ids.hpp"
#include "core/vec.hpp"

namespace throng::content {

enum class Type : std::uint8_t { none, number, truth, entity, faction, point, text, event, layer };

/// As in "this is a number".
std::string_view describe(Type type);

/// A point fills all three fields. Any other type is in `x`: a truth as 0 or 1, an entity as its
/// row, and a faction, a text or an event as its number. Those stay below 2^24, so they are exact.
/// The fields have no defaults, since an evaluation's stack must cost nothing to make.
struct Value {
  float x;
  float y;
  float z;

  bool operator==(const Value&) const = default;
};

constexpr Value nobody{-1};
constexpr Value nowhere{HUGE_VALF, HUGE_VALF, HUGE_VALF};

constexpr Value truth_value(bool holds) {
  return {holds ? 1.0F : 0.0F};
}

constexpr Value entity_value(Row row) {
  return row == no_row ? nobody : Value{static_cast<float>(row)};
}

constexpr Value point_value(Vec3 point) {
  return {point.x, point.y, point.z};
}

constexpr Value index_value(std::size_t index) {
  return {static_cast<float>(index)};
}

constexpr Row row_of(Value value) {
  return value.x < 0 ? no_row : static_cast<Row>(value.x);
}

constexpr Vec3 point_of(Value value) {
  return {value.x, value.y, value.z};
}

constexpr std::uint32_t index_of(Value value) {
  return static_cast<std::uint32_t>(value.x);
}

}  // namespace throng::content

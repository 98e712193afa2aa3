#include "content/functions.hpp"

#include <algorithm>

#include "core/exponential.hpp"
#include "core/trig.hpp"

namespace throng::content {
namespace {

constexpr std::array<Type, 3> one_number{Type::number};
constexpr std::array<Type, 3> two_numbers{Type::number, Type::number};
constexpr std::array<Type, 3> three_numbers{Type::number, Type::number, Type::number};

float ramp(const Value* in) {
  const float share = (in[0].x - in[1].x) / (in[2].x - in[1].x);
  return share > 0 ? std::min(share, 1.0F) : 0;
}

Vec2 direction_or_none(float degrees) {
  return std::isfinite(degrees) ? direction_of(degrees) : Vec2{};
}

constexpr std::array all_functions{
    Function{{"point(x, y, z)", three_numbers, Type::point, "The same as `[x, y, z]`"},
             [](const Value* in) {
               return Value{in[0].x, in[1].x, in[2].x};
             }},
    Function{{"point.x", {Type::point}, Type::number, "Its first coordinate"},
             [](const Value* in) { return Value{in->x}; }},
    Function{{"point.y", {Type::point}, Type::number, "Its height"},
             [](const Value* in) { return Value{in->y}; }},
    Function{{"point.z", {Type::point}, Type::number, "Its third coordinate"},
             [](const Value* in) { return Value{in->z}; }},
    Function{{"distance(a, b)",
              {Type::point, Type::point},
              Type::number,
              "Metres between two points or entities; infinite if one is missing"},
             [](const Value* in) {
               const Vec3 a = point_of(in[0]);
               const Vec3 b = point_of(in[1]);
               return Value{is_valid_point(a) && is_valid_point(b) ? distance(a, b) : HUGE_VALF};
             }},
    Function{{"min(a, b)", two_numbers, Type::number, "The lesser"},
             [](const Value* in) { return Value{std::min(in[0].x, in[1].x)}; }},
    Function{{"max(a, b)", two_numbers, Type::number, "The greater"},
             [](const Value* in) { return Value{std::max(in[0].x, in[1].x)}; }},
    Function{{"clamp(x, low, high)", three_numbers, Type::number, "`x`, kept between the two"},
             [](const Value* in) { return Value{std::min(std::max(in[0].x, in[1].x), in[2].x)}; }},
    Function{{"abs(x)", one_number, Type::number, "`x` without its sign"},
             [](const Value* in) { return Value{std::abs(in->x)}; }},
    Function{{"floor(x)", one_number, Type::number, "`x`, rounded down"},
             [](const Value* in) { return Value{std::floor(in->x)}; }},
    Function{
        {"mod(x, n)", two_numbers, Type::number, "What is left of `x`, from 0 up to `n`"},
        [](const Value* in) { return Value{in[0].x - in[1].x * std::floor(in[0].x / in[1].x)}; }},
    Function{{"sqrt(x)", one_number, Type::number, "The square root"},
             [](const Value* in) { return Value{std::sqrt(in->x)}; }},
    Function{{"pow(x, n)", two_numbers, Type::number, "`x` to the power of `n`"},
             [](const Value* in) { return Value{power_of(in[0].x, in[1].x)}; }},
    Function{{"exp(x)", one_number, Type::number, "e to the power of `x`"},
             [](const Value* in) { return Value{exp_of(in->x)}; }},
    Function{{"sin(degrees)", one_number, Type::number, "The sine"},
             [](const Value* in) { return Value{direction_or_none(in->x).x}; }},
    Function{{"cos(degrees)", one_number, Type::number, "The cosine"},
             [](const Value* in) { return Value{direction_or_none(in->x).z}; }},
    Function{{"ramp(x, from, to)", three_numbers, Type::number,
              "A response curve: 0 at `from`, 1 at `to`, straight between and level beyond"},
             [](const Value* in) { return Value{ramp(in)}; }},
    Function{{"smooth(x, from, to)", three_numbers, Type::number, "The same, eased at both ends"},
             [](const Value* in) {
               const float share = ramp(in);
               return Value{share * share * (3 - 2 * share)};
             }},
    Function{{"logistic(x, middle, steepness)", three_numbers, Type::number,
              "An S from 0 to 1, which is 0.5 at `middle`"},
             [](const Value* in) { return Value{logistic_of((in[0].x - in[1].x) * in[2].x)}; }},
    Function{{"bell(x, middle, width)", three_numbers, Type::number,
              "1 at `middle`, falling to 0.37 at `width` to either side"},
             [](const Value* in) { return Value{exp_of(-square((in[0].x - in[1].x) / in[2].x))}; }},
};

static_assert(all_functions[point_function].signature.name() == "point");

}  // namespace

std::span<const Function> functions() {
  return all_functions;
}

float follow_curve(float input, std::span<const Instruction> corners) {
  if (!(input > corners[0].constant)) {
    return corners[1].constant;
  }
  for (std::size_t next = 2; next < corners.size(); next += 2) {
    if (input < corners[next].constant) {
      const float from = corners[next - 2].constant;
      const float low = corners[next - 1].constant;
      return low +
             (corners[next + 1].constant - low) * (input - from) / (corners[next].constant - from);
    }
  }
  return corners.back().constant;
}

}  // namespace throng::content

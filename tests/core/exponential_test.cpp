#include "core/exponential.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "core/random.hpp"
#include "support/catch.hpp"

namespace throng {
namespace {

/// The logarithm under `power_of`.
float log_of(float x) {
  using namespace exponential_detail;
  return x >= 0 ? static_cast<float>(wide_log(x)) : not_a_number;
}

constexpr float endless = std::numeric_limits<float>::infinity();
constexpr float undefined = std::numeric_limits<float>::quiet_NaN();

/// How far a result is from the truth, in gaps between floats. Perfect rounding gives up to 0.5.
double gaps_from(double truth, float result) {
  const auto rounded = static_cast<float>(truth);
  if (std::isnan(truth) || std::isnan(result)) {
    return std::isnan(truth) && std::isnan(result) ? 0 : endless;
  }
  if (std::signbit(rounded) != std::signbit(result)) {
    return endless;
  }
  if (rounded == result) {
    return 0;
  }
  const double gap = std::abs(rounded - std::nextafter(rounded, result));
  return std::isinf(gap) ? gap : std::abs(result - truth) / gap;
}

/// Over a million floats of every size and both signs, NaNs among them, and the ends of the range.
double worst_gaps(float (*ours)(float), double (*truth)(double)) {
  double worst = 0;
  for (const float x : {0.0F, -0.0F, 1.0F, endless, -endless, 88.72F, 88.73F, -103.97F, -103.98F}) {
    worst = std::max(worst, gaps_from(truth(x), ours(x)));
  }
  for (std::uint64_t bits = 1; bits < (1ULL << 32U); bits += 4093) {
    const auto x = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    worst = std::max(worst, gaps_from(truth(x), ours(x)));
  }
  return worst;
}

double power_gaps(float base, float exponent) {
  return gaps_from(std::pow(double{base}, double{exponent}), power_of(base, exponent));
}

}  // namespace

TEST_CASE("exp, log, tanh and the logistic agree with the C library's doubles over all floats") {
  CHECK(worst_gaps(exp_of, [](double x) { return std::exp(x); }) < 0.501);
  CHECK(worst_gaps(log_of, [](double x) { return std::log(x); }) < 0.501);
  CHECK(worst_gaps(tanh_of, [](double x) { return std::tanh(x); }) < 0.501);
  CHECK(worst_gaps(logistic_of, [](double x) { return 1 / (1 + std::exp(-x)); }) < 0.501);
}

TEST_CASE("powers agree with the C library's doubles, from underflow to overflow") {
  RandomStream random(1, EntityId{}, Tick{}, Purpose::test);
  double worst = 0;
  for (int draw = 0; draw < 200000; ++draw) {
    const float base = draw % 2 == 0 ? random.between(0, 2) : std::exp(random.between(-100, 88));
    const float exponent = random.between(-110, 95) / std::log(base);
    worst = std::max({worst, power_gaps(base, exponent), power_gaps(-base, std::round(exponent))});
  }
  CHECK(worst < 0.501);
}

TEST_CASE("powers of zeros, ones, infinities and NaN are the C library's") {
  constexpr std::array sizes{0.0F,  1e-45F, 0.5F,    1.0F,  2.0F,    3.0F,     64.0F,
                             65.0F, 65.5F,  0x1p24F, 3e38F, endless, undefined};
  for (const float size : sizes) {
    for (const float exponent : sizes) {
      for (const float base : {size, -size}) {
        CAPTURE(base, exponent);
        if (base == -endless && exponent != std::trunc(exponent)) {
          CHECK(std::isnan(power_of(base, exponent)));  // as for any other negative base
        } else {
          CHECK(std::max(power_gaps(base, exponent), power_gaps(base, -exponent)) < 0.501);
        }
      }
    }
  }
}

TEST_CASE("small whole powers are exact") {
  CHECK(power_of(3, 15) == 14348907);
  CHECK(power_of(-2, 3) == -8);
  CHECK(power_of(-2, -2) == 0.25F);
  CHECK(power_of(10, -3) == 0.001F);
  for (int step = -1000; step <= 1000; ++step) {
    const float x = static_cast<float>(step) / 37;
    REQUIRE(power_of(x, 1) == x);
    REQUIRE(power_of(x, 2) == x * x);
  }
}

TEST_CASE("every NaN that an exponential returns has the same bits") {
  const auto marked = std::bit_cast<float>(0xFFC01234U);
  for (const float result : {exp_of(marked), log_of(marked), log_of(-1), tanh_of(marked),
                             logistic_of(marked), power_of(marked, 2), power_of(-8, 0.5F)}) {
    CHECK(std::bit_cast<std::uint32_t>(result) == 0x7FC00000U);
  }
}

}  // namespace throng

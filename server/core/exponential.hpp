/// Exponentials and logarithms, from basic arithmetic alone. The C library's answers differ in the
/// last bit between versions and machines; these do not. Each is worked in doubles and rounded
/// once, so it is one of the two floats nearest the truth, and nearly always the nearer.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

namespace throng::inline core {
namespace exponential_detail {

/// Every NaN that is returned is this one, since a NaN's sign and payload would enter a hash.
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

/// A power of e as scale * (1 + excess). Kept apart, they give e^x - 1 without cancellation.
struct Parts {
  double scale;
  double excess;
};

/// `x` must not be NaN.
inline Parts exp_parts(double x) {
  // Beyond this bound a float is 0 or infinite, and within it a double is neither.
  const double bounded = std::clamp(x, -200.0, 200.0);
  const int biased_twos = static_cast<int>(bounded * std::numbers::log2e + 1023.5);
  const double r = bounded - (biased_twos - 1023) * std::numbers::ln2;
  const double r2 = r * r;
  // Taylor series for |r| <= ln(2) / 2, in pairs of terms that need not wait for each other.
  const double low = (1.0 / 2 + r * (1.0 / 6)) + r2 * (1.0 / 24 + r * (1.0 / 120));
  const double high = (1.0 / 720 + r * (1.0 / 5040)) + r2 * (1.0 / 40320 + r * (1.0 / 362880));
  return {std::bit_cast<double>(static_cast<std::uint64_t>(biased_twos) << 52U),
          r + r2 * (low + r2 * r2 * high)};
}

inline double wide_exp(double x) {
  const Parts parts = exp_parts(x);
  return parts.scale * (1 + parts.excess);
}

/// `x` must not be negative or NaN.
inline double wide_log(float x) {
  if (x == 0 || std::isinf(x)) {
    return x == 0 ? -infinity : infinity;
  }
  // x = m * 2^twos with m in [sqrt(1/2), sqrt(2)). Even a subnormal float is a normal double.
  const auto bits = std::bit_cast<std::int64_t>(double{x});
  const std::int64_t twos = (bits - std::bit_cast<std::int64_t>(std::numbers::sqrt2 / 2)) >> 52U;
  const auto m = std::bit_cast<double>(bits - (twos << 52U));
  // ln(m) = 2 artanh(s), by its Taylor series for |s| < 0.172.
  const double s = (m - 1) / (m + 1);
  const double s2 = s * s;
  const double s4 = s2 * s2;
  const double low = (1 + s2 * (1.0 / 3)) + s4 * (1.0 / 5 + s2 * (1.0 / 7));
  const double high = (1.0 / 9 + s2 * (1.0 / 11)) + s4 * (1.0 / 13 + s2 * (1.0 / 15));
  return static_cast<double>(twos) * std::numbers::ln2 + 2 * s * (low + s4 * s4 * high);
}

inline double whole_power(double base, int exponent) {
  double product = 1;
  for (int rest = std::abs(exponent); rest > 0; rest /= 2) {
    product *= rest % 2 == 1 ? base : 1;
    base *= base;
  }
  return exponent < 0 ? 1 / product : product;
}

}  // namespace exponential_detail

/// e to the power of `x`. It is infinite above 88.73 and 0 below -103.98.
inline float exp_of(float x) {
  using namespace exponential_detail;
  return std::isnan(x) ? not_a_number : static_cast<float>(wide_exp(x));
}

/// A whole exponent from -64 to 64 is worked by multiplying, so the result is exact whenever a
/// float can hold it, and a square is `base * base`. A negative base needs a whole exponent, or the
/// result is NaN. Anything to the power of 0 is 1, and so is 1 to any power.
inline float power_of(float base, float exponent) {
  using namespace exponential_detail;
  if (exponent == 0 || base == 1) {
    return 1;
  }
  if (std::isnan(base) || std::isnan(exponent)) {
    return not_a_number;
  }
  // From 2^24 up, every float is whole and even.
  const float bounded = std::clamp(exponent, -0x1p24F, 0x1p24F);
  const int whole = static_cast<int>(bounded);
  const bool is_whole = static_cast<float>(whole) == bounded;
  if (is_whole && std::abs(whole) <= 64) {
    return static_cast<float>(whole_power(base, whole));
  }
  if (base < 0 && !is_whole) {
    return not_a_number;
  }
  const float size =
      base == -1 ? 1 : static_cast<float>(wide_exp(exponent * wide_log(std::abs(base))));
  return is_whole && whole % 2 != 0 ? std::copysign(size, base) : size;
}

/// The hyperbolic tangent, in [-1, 1].
inline float tanh_of(float x) {
  using namespace exponential_detail;
  if (std::isnan(x)) {
    return not_a_number;
  }
  const Parts parts = exp_parts(2.0 * std::abs(x));
  const double less_one = parts.scale * parts.excess + (parts.scale - 1);
  return std::copysign(static_cast<float>(less_one / (less_one + 2)), x);
}

/// 1 / (1 + e^-x), in [0, 1].
inline float logistic_of(float x) {
  using namespace exponential_detail;
  return std::isnan(x) ? not_a_number : static_cast<float>(1 / (1 + wide_exp(-x)));
}

}  // namespace throng::inline core

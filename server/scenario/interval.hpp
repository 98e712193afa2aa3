/// The numbers that an expectation accepts: one number, or `{min, max}`.
#pragma once

#include <cmath>
#include <string_view>

#include "content/node.hpp"

namespace throng::scenario {

/// Both ends are included.
struct Interval {
  double least = -HUGE_VAL;
  double most = HUGE_VAL;

  bool contains(double value) const { return value >= least && value <= most; }

  /// Allows for rounding in the sixth digit, so that one at a top speed of 4 is within `max: 4`.
  bool contains(float value) const {
    constexpr double slack = 1e-5;
    return value >= least - std::abs(least) * slack && value <= most + std::abs(most) * slack;
  }
};

constexpr Interval not_negative{0, HUGE_VAL};

/// How far a value may be from a lone number and still equal it.
constexpr double number_tolerance = 0.01;

/// `possible` is what the value can ever be. To accept all of that, or none of it, is a fault.
Interval read_interval(const content::Node& node, std::string_view what, Interval possible,
                       content::Diagnostics& faults);

/// The same for how many there are, which is a whole number.
Interval read_count(const content::Node& node, content::Diagnostics& faults);

}  // namespace throng::scenario

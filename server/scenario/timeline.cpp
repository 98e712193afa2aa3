#include "scenario/timeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace throng::scenario {
namespace {

/// Days of simulated time: a longer scenario is a mistyped one.
constexpr std::uint64_t max_scenario_ticks = 10000000;

}  // namespace

Tick nearest_tick(double ticks) {
  return std::max(first_tick, Tick{static_cast<std::uint64_t>(std::llround(ticks))});
}

std::string describe_time(Tick tick, std::uint32_t tick_rate, Tick start) {
  return fmt::format("{:g} s (tick {})", static_cast<double>(raw(tick)) / tick_rate,
                     raw(start) + raw(tick));
}

Timeline::Timeline(std::uint32_t tick_rate, const content::Node* duration,
                   content::Diagnostics& faults)
    : tick_rate_(tick_rate), has_duration_(duration != nullptr) {
  if (duration != nullptr) {
    end_ = nearest_tick(read_ticks(*duration, "duration", faults).value_or(max_scenario_ticks));
  }
}

std::optional<double> Timeline::read_time(content::Fields& fields, std::string_view key) {
  const content::Node* node = fields.optional(key);
  if (node == nullptr) {
    return std::nullopt;
  }
  const double ticks = read_ticks(*node, key, fields.faults()).value_or(0);
  admit(ticks, node->at, fields.faults());
  return ticks;
}

std::optional<double> Timeline::read_at(content::Fields& fields) {
  const std::optional<double> at = read_time(fields, "at");
  const auto tick = static_cast<double>(fields.whole_number("tick", 0, 1, max_scenario_ticks));
  if (tick == 0) {
    return at;
  }
  const content::Location& place = fields.optional("tick")->at;
  if (at) {
    fields.faults().error(place, "'tick' stands in for 'at'; remove one of them");
  }
  admit(tick, place, fields.faults());
  return tick;
}

std::optional<double> Timeline::read_period(content::Fields& fields, std::string_view key) const {
  const content::Node* node = fields.optional(key);
  if (node == nullptr) {
    return std::nullopt;
  }
  const double ticks = read_ticks(*node, key, fields.faults()).value_or(1);
  if (ticks < 1) {
    fields.faults().error(node->at,
                          fmt::format("{} is less than a tick; write '1 tick' or more", key));
  }
  return ticks;
}

std::optional<double> Timeline::read_ticks(const content::Node& node, std::string_view what,
                                           content::Diagnostics& faults) const {
  const std::string_view text = node.text;
  const std::string_view digits = text.substr(0, text.find(' '));
  const std::string_view unit = text.substr(digits.size());
  const bool in_ticks = unit == " ticks" || unit == " tick";
  const double ticks = content::parse_number(digits).value_or(-1) * (in_ticks ? 1 : tick_rate_);
  if ((in_ticks || unit.empty()) && ticks >= 0 && ticks <= max_scenario_ticks) {
    return ticks;
  }
  faults.error(node.at, fmt::format("{} must be from 0 to {} seconds, or ticks as in '40 ticks'",
                                    what, max_scenario_ticks / tick_rate_));
  return std::nullopt;
}

void Timeline::admit(double ticks, const content::Location& at, content::Diagnostics& faults) {
  const Tick tick = nearest_tick(ticks);
  if (!has_duration_) {
    end_ = std::max(end_, tick);
  } else if (tick > end_) {
    faults.error(at, fmt::format("this is after the scenario ends, at {}; lengthen its duration",
                                 describe_time(end_, tick_rate_)));
  }
}

}  // namespace throng::scenario

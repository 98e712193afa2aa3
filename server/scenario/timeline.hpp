/// The times in a scenario, which are written in seconds or as `N ticks`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "content/fields.hpp"
#include "core/ids.hpp"

namespace throng::scenario {

constexpr Tick first_tick{1};
/// Stands for the scenario's end, which may not be known until all of it has been read.
constexpr Tick final_tick{UINT64_MAX};

/// The nearest tick, but no earlier than the first: time 0 is when the first inputs apply.
Tick nearest_tick(double ticks);

/// Such as "2.5 s (tick 50)". The tick is that of a log in which the scenario starts at `start`.
std::string describe_time(Tick tick, std::uint32_t tick_rate, Tick start = {});

/// Its times are in ticks and keep their fractions, so that a period gathers no rounding error.
class Timeline {
 public:
  /// `duration` may be null.
  Timeline(std::uint32_t tick_rate, const content::Node* duration, content::Diagnostics& faults);

  /// Null if the key is absent. A time after the duration is a fault.
  std::optional<double> read_time(content::Fields& fields, std::string_view key);

  /// The same for `at`, or `tick` in its place.
  std::optional<double> read_at(content::Fields& fields);

  /// A length of time, of a tick or more.
  std::optional<double> read_period(content::Fields& fields, std::string_view key) const;

  /// Unless it has a duration.
  void last_at_least(Tick tick) { end_ = has_duration_ || end_ > tick ? end_ : tick; }

  bool has_duration() const { return has_duration_; }

  /// The duration, or else the latest time that has been read.
  Tick end() const { return end_; }

 private:
  std::optional<double> read_ticks(const content::Node& node, std::string_view what,
                                   content::Diagnostics& faults) const;
  void admit(double ticks, const content::Location& at, content::Diagnostics& faults);

  std::uint32_t tick_rate_;
  bool has_duration_ = false;
  Tick end_ = first_tick;
};

}  // namespace throng::scenario

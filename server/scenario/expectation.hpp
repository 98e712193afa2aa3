/// An entry of a scenario's `expect`: what must be so, and when.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "scenario/claim.hpp"
#include "scenario/event_pattern.hpp"
#include "scenario/timeline.hpp"

namespace throng::scenario {

/// Events that come in this order, whatever comes between them.
struct Sequence {
  std::vector<EventPattern> events;
  /// How many times all of it comes. Absent for once or more.
  std::optional<Interval> count;
};

/// At which ticks of its window a thing must be so.
enum class Mode : std::uint8_t { sometime, always, never };

struct Expectation {
  content::Location at;
  /// As written, on one line.
  std::string text;
  Mode mode = Mode::sometime;
  /// The window, with both ends.
  Tick first = first_tick;
  Tick last = final_tick;
  std::variant<Claim, Sequence> what;
};

Expectation read_expectation(const content::Node& node, Timeline& timeline, Vocabulary& vocabulary,
                             content::Diagnostics& faults);

/// Puts the scenario's end in place of `final_tick`, once every time has been read.
void close_window(Expectation& expectation, const Timeline& timeline, content::Diagnostics& faults);

}  // namespace throng::scenario

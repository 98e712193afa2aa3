#include "scenario/expectation.hpp"

#include <algorithm>

#include "scenario/flow_text.hpp"

namespace throng::scenario {
namespace {

Sequence read_sequence(content::Fields& fields, const content::Node& events, bool is_list,
                       Mode mode, Vocabulary& vocabulary) {
  content::Diagnostics& faults = fields.faults();
  Sequence sequence;
  for (const content::Node& event :
       is_list ? read_alternatives(events, "events", faults) : std::span(&events, 1)) {
    sequence.events.push_back(read_event_pattern(event, vocabulary, faults));
  }
  if (mode == Mode::always) {
    faults.error(events.at, "an event does not last, so 'always' cannot hold one; use 'by'");
  }
  if (const content::Node* count = fields.optional("count")) {
    sequence.count = read_count(*count, faults);
    if (mode == Mode::never) {
      faults.error(count->at, "'never' allows no such event at all; to count them, use 'by'");
    }
  }
  return sequence;
}

std::variant<Claim, Sequence> read_what(content::Fields& fields, Mode mode,
                                        Vocabulary& vocabulary) {
  if (const content::Node* event = fields.optional("event")) {
    return read_sequence(fields, *event, false, mode, vocabulary);
  }
  if (const content::Node* events = fields.optional("events")) {
    return read_sequence(fields, *events, true, mode, vocabulary);
  }
  return read_claim(fields, mode == Mode::never, vocabulary);
}

void read_window(content::Fields& fields, Timeline& timeline, Expectation& expectation) {
  const bool is_sometime = expectation.mode == Mode::sometime;
  const auto at = is_sometime ? timeline.read_at(fields) : std::nullopt;
  const auto first = timeline.read_time(fields, "after");
  const auto last = timeline.read_time(fields, is_sometime ? "by" : "until");
  if (at) {
    expectation.first = expectation.last = nearest_tick(*at);
    if (first || last) {
      fields.faults().error(fields.at(), "'at' is one tick, so it cannot go with 'after' or 'by'");
    }
  } else if (first || last) {
    expectation.first = first ? nearest_tick(*first) : first_tick;
    expectation.last = last ? nearest_tick(*last) : final_tick;
    if (expectation.first > expectation.last) {
      fields.faults().error(fields.at(), "this ends before its 'after'; swap the times");
    }
  } else if (is_sometime && std::holds_alternative<Claim>(expectation.what)) {
    expectation.first = final_tick;
  }
}

}  // namespace

Expectation read_expectation(const content::Node& node, Timeline& timeline, Vocabulary& vocabulary,
                             content::Diagnostics& faults) {
  content::Fields fields(node, "an expectation", faults);
  Expectation expectation{node.at, to_one_line(node)};
  if (fields.optional("always") != nullptr) {
    expectation.mode = Mode::always;
  } else if (fields.optional("never") != nullptr) {
    expectation.mode = Mode::never;
  }
  if (expectation.mode == Mode::sometime) {
    expectation.what = read_what(fields, expectation.mode, vocabulary);
  } else {
    content::Fields inner = fields.section(expectation.mode == Mode::always ? "always" : "never");
    expectation.what = read_what(inner, expectation.mode, vocabulary);
  }
  read_window(fields, timeline, expectation);
  return expectation;
}

void close_window(Expectation& expectation, const Timeline& timeline,
                  content::Diagnostics& faults) {
  const Tick opens = expectation.first == final_tick ? first_tick : expectation.first;
  if (expectation.last == final_tick && !timeline.has_duration() && opens >= timeline.end()) {
    faults.error(expectation.at, "no time passes for this; give the scenario a duration");
  }
  expectation.first = std::min(expectation.first, timeline.end());
  expectation.last = std::min(expectation.last, timeline.end());
}

}  // namespace throng::scenario

/// Some of the fields of an event's line, with the values that they must have. The schema says
/// which fields and kinds there are, so a new one needs no code here.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "scenario/scene.hpp"
#include "scenario/vocabulary.hpp"

namespace throng::scenario {

/// It is given null for a field that the line leaves out.
using ValueTest = std::function<bool(const EventLine& value, const Scene&)>;

struct FieldPattern {
  std::string name;
  /// Any one will do.
  std::vector<ValueTest> alternatives;
};

using EventPattern = std::vector<FieldPattern>;

/// A bare word is a kind.
EventPattern read_event_pattern(const content::Node& node, Vocabulary& vocabulary,
                                content::Diagnostics& faults);

bool matches(const EventPattern& pattern, const EventLine& event, const Scene& scene);

/// Whether the event is of a kind that the pattern allows, whatever its other fields.
bool matches_kind(const EventPattern& pattern, const EventLine& event, const Scene& scene);

}  // namespace throng::scenario

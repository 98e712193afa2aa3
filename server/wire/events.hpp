/// Events as Protobuf messages, and the names that users see for their kinds.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/events.hpp"

namespace throng::v1 {
class Event;
}

namespace throng::wire {

void encode(const Event& event, v1::Event& out);

/// Nothing for a kind that this program lacks.
std::optional<Event> decode(const v1::Event& message);

/// The schema's name in lower case and without its prefix, such as `order_done`.
std::string name_of(EventKind kind);
std::string name_of(Reason reason);
/// By the numbers of the kinds.
std::vector<std::string> names_of_event_kinds();

}  // namespace throng::wire

/// What crosses a border, to and from its Protobuf messages.
#pragma once

#include "sim/border_commands.hpp"

namespace throng::v1 {
class BorderLetter;
class Command;
class ZoneStatus;
}  // namespace throng::v1

namespace throng::wire {

/// `out` must be empty.
void encode(const sim::BorderLetter& letter, v1::BorderLetter& out);

sim::BorderLetter read_action(const v1::BorderLetter& message);
sim::ZoneStatus read_action(const v1::ZoneStatus& message);

void write_action(const sim::BorderLetter& action, v1::Command& command);
void write_action(const sim::ZoneStatus& action, v1::Command& command);

}  // namespace throng::wire

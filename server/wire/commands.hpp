/// Commands and their results to and from their Protobuf messages. Nothing is checked here: a
/// command that the simulation will refuse must reach it, and the log, just as it was sent.
#pragma once

#include "sim/commands.hpp"

namespace throng::v1 {
class Command;
class CommandResult;
}  // namespace throng::v1

namespace throng::wire {

/// Each `out` must be empty.
void encode(const sim::Command& command, v1::Command& out);
void encode(const sim::CommandResult& result, v1::CommandResult& out);

/// The message's `tick` is not part of a command, and is left to the caller.
sim::Command decode(const v1::Command& message);
sim::CommandResult decode(const v1::CommandResult& message);

}  // namespace throng::wire

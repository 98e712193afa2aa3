/// A command of the protocol, written in YAML. The schema drives the reading, so a new command
/// needs no code here. A point may be `[x, y, z]`, and a message with a key may be just that key.
#pragma once

#include "content/fields.hpp"
#include "sim/commands.hpp"

namespace throng::scenario {

struct WrittenCommand {
  /// It is empty if there is a fault.
  sim::Command command;
  /// The value of the action's key. Null if no action is named.
  const content::Node* action = nullptr;
};

/// Takes the command's keys from among `fields`, but for `tick`.
WrittenCommand read_command(content::Fields& fields);

}  // namespace throng::scenario

/// Commands written as Protobuf JSON, one on each line.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/commands.hpp"

namespace throng::wire {

struct CommandLine {
  /// Counted from 1.
  std::size_t line = 0;
  std::optional<Tick> tick;
  sim::Command command;
};

/// Throws an InputError that begins with `place`, and then the column where one is known.
CommandLine parse_command(std::string_view json, const std::string& place);

/// `bytes` are those of a text file in any encoding and with any line ends. Blank lines are
/// skipped. Throws an InputError at `file`:line for the first line that is not a command.
std::vector<CommandLine> parse_command_lines(std::string bytes, const std::string& file);

}  // namespace throng::wire

/// Commands and requests written as Protobuf JSON, one on each line.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/function_ref.hpp"
#include "sim/commands.hpp"

namespace throng::v1 {
class Request;
}

namespace throng::wire {

struct CommandLine {
  /// Counted from 1.
  std::size_t line = 0;
  std::optional<Tick> tick;
  sim::Command command;
};

/// Throws an InputError that begins with `place`, and then the column where one is known.
CommandLine parse_command(std::string_view json, const std::string& place);

/// The same for a request. False if the JSON is not meant as one.
bool parse_request(std::string_view json, const std::string& place, v1::Request& out);

/// Visits each line of a text file that is not blank, with its number.
void for_each_line(std::string bytes, FunctionRef<void(std::string_view, std::size_t)> visit);

/// A line of an input file, with its end.
std::string format_command(const sim::Command& command, Tick tick);

/// `bytes` are those of a text file in any encoding and with any line ends. Blank lines are
/// skipped. Throws an InputError at `file`:line for the first line that is not a command.
std::vector<CommandLine> parse_command_lines(std::string bytes, const std::string& file);

}  // namespace throng::wire

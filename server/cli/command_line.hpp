/// From the program's arguments to the command that they ask for.
#pragma once

#include <string>

#include "cli/command.hpp"

namespace throng::cli {

/// Gives the options their values and returns the chosen command of `program`, or null if it has
/// printed the help or `version` instead. Throws an InputError for bad usage.
const Command* parse_command_line(const Command& program, const std::string& version, int argc,
                                  const char* const* argv);

}  // namespace throng::cli

/// The program's commands. Each is defined in the file of its name.
#pragma once

#include "cli/command.hpp"

namespace throng::cli {

Command serve_command();
Command watch_command();
Command ctl_command();
Command bots_command();
Command run_command();
Command init_command();
Command check_command();
Command graph_command();
Command plot_command();
Command describe_command();
Command test_command();
Command replay_command();
Command bake_command();
Command path_command();
Command generate_command();

}  // namespace throng::cli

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
Command cluster_command();
Command bake_command();
Command path_command();
Command generate_command();

// Those under `replay`.
Command replay_inspect_command();
Command replay_why_command();
Command replay_find_command();
Command replay_diff_command();
Command replay_fork_command();
Command replay_cut_command();
Command replay_export_command();
Command replay_serve_command();

}  // namespace throng::cli

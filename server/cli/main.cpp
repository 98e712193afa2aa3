/// The program: it runs one command, and turns whatever stops that into a message and an exit code.

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <exception>
#include <new>

#include "cli/command_line.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "core/error.hpp"
#include "core/ids.hpp"
#include "nav/baking/map_file.hpp"
#include "replay/verify.hpp"
#include "sim/rules.hpp"
#include "wire/versions.hpp"

namespace throng::cli {
namespace {

/// Makes every way in which a write can fail come back as that write's error.
void make_writes_checkable() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // The number of a closed stream would go to the next file opened, and our text into that file.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) < 0) {
      ::open("/dev/null", O_RDONLY);
    }
  }
}

ExitCode run_program(int argc, const char* const* argv) {
  const Command program{
      .name = "throng",
      .summary = "Throng: a headless, deterministic NPC server",
      .example = "throng serve --data logs, and in another terminal: throng watch",
      .subcommands = {serve_command(), watch_command(), ctl_command(), bots_command(),
                      run_command(), init_command(), check_command(), graph_command(),
                      plot_command(), describe_command(), test_command(), replay_command(),
                      cluster_command(), bake_command(), path_command(), generate_command()}};
  const std::string version = fmt::format(
      "throng {} (protocol {}, log format {}, map format {}, rules {})", wire::release(),
      wire::protocol_version, replay::format_version, nav::map_format_version, sim::rules_version);
  const Command* chosen = parse_command_line(program, version, argc, argv);
  return chosen != nullptr ? chosen->run() : ExitCode::done;
}

ExitCode report(const char* cause, ExitCode code) {
  note_error(cause);
  return code;
}

ExitCode run_and_report(int argc, const char* const* argv) {
  try {
    return run_program(argc, argv);
  } catch (const InputError& error) {
    return report(error.what(), ExitCode::bad_input);
  } catch (const replay::OtherRulesError& error) {
    return report(error.what(), ExitCode::other_rules);
  } catch (const std::bad_alloc&) {
    return report("out of memory", ExitCode::environment_failed);
  } catch (const std::exception& error) {
    // An EnvironmentError, or a library's own way to say the same, such as "no more threads".
    return report(error.what(), ExitCode::environment_failed);
  }
}

}  // namespace
}  // namespace throng::cli

int main(int argc, char** argv) {
  throng::cli::make_writes_checkable();
  return throng::raw(throng::cli::run_and_report(argc, argv));
}

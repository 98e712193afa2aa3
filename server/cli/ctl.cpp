/// `throng ctl`: sends commands to a server as one batch, and prints how each went.

#include <fmt/core.h>

#include <memory>

#include "cli/commands.hpp"
#include "cli/connect_option.hpp"
#include "cli/json_object.hpp"
#include "cli/output.hpp"
#include "content/files.hpp"
#include "core/error.hpp"
#include "net/client.hpp"
#include "wire/command_lines.hpp"

namespace throng::cli {
namespace {

/// A reload is answered once it is loaded, which may take a bake.
constexpr std::chrono::hours bake_patience{1};

struct CtlFlags {
  std::vector<std::string> commands;
  std::string file;
  net::Address server;
  bool json = false;
};

struct Batch {
  std::vector<sim::Command> commands;
  /// Where each was written, for errors.
  std::vector<std::string> places;

  void add(const wire::CommandLine& line, const std::string& place) {
    if (line.tick) {
      throw InputError(place + R"(: a live server chooses the tick; leave "tick" out)");
    }
    commands.push_back(line.command);
    places.push_back(place);
  }
};

Batch read_batch(const CtlFlags& flags) {
  Batch batch;
  if (!flags.file.empty()) {
    const std::string path = flags.file == "-" ? "/dev/stdin" : flags.file;
    for (const auto& line : wire::parse_command_lines(content::read_file(path), path)) {
      batch.add(line, fmt::format("{}:{}", path, line.line));
    }
  }
  for (std::size_t index = 0; index < flags.commands.size(); ++index) {
    const std::string place = fmt::format("argument {}", index + 1);
    const std::string& text = flags.commands[index];
    batch.add(wire::parse_command(text == "reload" ? R"({"reload": {}})" : text, place), place);
  }
  if (batch.commands.empty()) {
    throw InputError("there is no command to send; give JSON or --file (see `throng ctl --help`)");
  }
  return batch;
}

std::string format_result(std::uint64_t tick, const v1::CommandResult& result, bool as_json) {
  const bool is_applied = result.refusal().empty();
  if (!as_json && is_applied && result.id() == 0) {
    return fmt::format("tick {}: applied\n", tick);
  }
  if (!as_json) {
    return is_applied ? fmt::format("tick {}: applied to entity {}\n", tick, result.id())
                      : fmt::format("tick {}: refused\n", tick);
  }
  JsonObject line;
  line.count("tick", tick).flag("ok", is_applied);
  return (is_applied ? line.count("id", result.id()) : line.text("refusal", result.refusal()))
      .line();
}

ExitCode ctl(const CtlFlags& flags) {
  const Batch batch = read_batch(flags);
  net::Client client(flags.server);
  client.greet("throng ctl");
  client.send_batch(batch.commands);
  for (const sim::Command& command : batch.commands) {
    if (std::holds_alternative<sim::Reload>(command.action)) {
      client.stream().set_patience(bake_patience);
    }
  }
  const v1::Acknowledgement answer =
      client.receive(v1::ServerMessage::kAcknowledgement).acknowledgement();
  ExitCode code = ExitCode::done;
  std::size_t index = 0;
  for (const v1::CommandResult& result : answer.results()) {
    print(format_result(answer.tick(), result, flags.json));
    if (!result.refusal().empty()) {
      note_error(fmt::format("{}: {}", batch.places.at(index), result.refusal()));
      code = ExitCode::bad_input;
    }
    ++index;
  }
  return code;
}

}  // namespace

Command ctl_command() {
  const auto flags = std::make_shared<CtlFlags>();
  return {
      .name = "ctl",
      .summary = "Send commands to a server, and print their results",
      .example =
          R"(throng ctl '{"setActor": {"key": "p1", "position": {"x": 1, "y": 0, "z": 2}}}')",
      .options = {{.names = "COMMAND",
                   .help = "A command as JSON, or the word reload; all are applied at one tick",
                   .take = [flags](const std::string& text) { flags->commands.push_back(text); },
                   .is_repeated = true},
                  path_option("--file", "FILE", "Commands to send first, a line each; - is stdin",
                              flags->file),
                  connect_option(flags->server),
                  json_option(flags->json)},
      .run = [flags] { return ctl(*flags); }};
}

}  // namespace throng::cli

/// `throng ctl`: sends commands and requests to a server, and prints how each went.

#include <fmt/format.h>
#include <algorithm>

#include "cli/commands.hpp"
#include "cli/connecting.hpp"
#include "cli/output.hpp"
#include "cli/replies.hpp"
#include "content/fields.hpp"
#include "content/files.hpp"
#include "core/error.hpp"
#include "wire/command_lines.hpp"
#include "wire/commands.hpp"

namespace throng::cli {
namespace {

constexpr std::array<std::string_view, 8> bare_words{"reload", "pause",      "resume",  "step",
                                                     "speed",  "checkpoint", "inspect", "zones"};

struct CtlFlags {
  std::vector<std::string> words;
  std::string file;
  std::string name;
  ConnectFlags connect;
  bool json = false;
};

/// A request, or else a batch.
struct Errand {
  std::optional<v1::Request> request;
  std::vector<v1::Command> commands;
  /// Where each was written, for errors.
  std::vector<std::string> places;
};

void add_errand(std::string_view json, const std::string& place, std::vector<Errand>& errands) {
  if (v1::Request request; wire::parse_request(json, place, request)) {
    errands.push_back({request, {}, {place}});
    return;
  }
  const wire::CommandLine line = wire::parse_command(json, place);
  if (line.tick) {
    throw InputError(place + R"(: a live server chooses the tick; leave "tick" out)");
  }
  if (errands.empty() || errands.back().request) {
    errands.emplace_back();
  }
  wire::encode(line.command, errands.back().commands.emplace_back());
  errands.back().places.push_back(place);
}

/// The JSON that the word at `index` stands for. It moves past any number that goes with that.
std::string spell_out(const std::vector<std::string>& words, std::size_t& index) {
  const std::string& word = words[index];
  const bool has_number = index + 1 < words.size() && content::parse_number(words[index + 1]);
  if (has_number && (word == "step" || word == "speed" || word == "seek")) {
    return fmt::format(R"({{"{}": {{"{}": "{}"}}}})", word,
                       word == "step"   ? "ticks"
                       : word == "seek" ? "tick"
                                        : "factor",
                       words[++index]);
  }
  if (std::find(bare_words.begin(), bare_words.end(), word) != bare_words.end()) {
    return fmt::format(R"({{"{}": {{}}}})", word);
  }
  if (!word.empty() && std::all_of(word.begin(), word.end(),
                                   [](char letter) { return letter >= 'a' && letter <= 'z'; })) {
    throw InputError(
        fmt::format("argument {}: '{}' is not JSON, nor seek TICK, nor one of the words {}",
                    index + 1, word, fmt::join(bare_words, ", ")));
  }
  return word;
}

std::vector<Errand> read_errands(const CtlFlags& flags) {
  std::vector<Errand> errands;
  if (!flags.file.empty()) {
    const std::string path = flags.file == "-" ? "/dev/stdin" : flags.file;
    wire::for_each_line(content::read_file(path), [&](std::string_view line, std::size_t number) {
      add_errand(line, fmt::format("{}:{}", path, number), errands);
    });
  }
  for (std::size_t index = 0; index < flags.words.size(); ++index) {
    const std::string place = fmt::format("argument {}", index + 1);
    add_errand(spell_out(flags.words, index), place, errands);
  }
  if (errands.empty()) {
    throw InputError("there is no command to send; give JSON or --file (see `throng ctl --help`)");
  }
  return errands;
}

ExitCode ctl(const CtlFlags& flags) {
  const std::vector<Errand> errands = read_errands(flags);
  client::Options options = flags.connect.options();
  options.name = flags.name;
  client::Client client(options);
  client.on_connect = [&](const v1::Welcome& welcome) {
    if (welcome.clock().mode() != v1::CLOCK_MODE_FREE && !welcome.is_replay() &&
        !errands.back().request) {
      note("the server's clock stands, so commands wait for a step");
    }
  };

  // Answers may come in any order, and are printed in that of their errands.
  std::vector<std::optional<std::string>> answers(errands.size());
  ExitCode code = ExitCode::done;
  const auto heed = [&](const std::string& refusal, const std::string& place) {
    if (!refusal.empty()) {
      note_error(fmt::format("{}: {}", place, refusal));
      code = ExitCode::bad_input;
    }
  };
  std::size_t printed = 0;
  for (std::size_t index = 0; index < errands.size(); ++index) {
    const Errand& errand = errands[index];
    const auto on_reply = [&, index](const v1::Reply& reply) {
      answers[index] = format_reply(reply, flags.json);
      if (client.welcome() != nullptr) {
        heed(reply.refusal(), errands[index].places.front());
      }
    };
    const auto on_results = [&, index](const v1::Acknowledgement& answer) {
      answers[index].emplace();
      for (int place = 0; place < answer.results_size(); ++place) {
        *answers[index] += format_result(answer.tick(), answer.results(place), flags.json);
        heed(answer.results(place).refusal(), errands[index].places.at(place));
      }
    };
    if (errand.request) {
      client.request(*errand.request, on_reply);
    } else {
      client.send(errand.commands, on_results);
    }
    // A batch may need the step that follows it, so only then is it not waited for.
    const v1::Request* next = index + 1 < errands.size() && errands[index + 1].request
                                  ? &*errands[index + 1].request
                                  : nullptr;
    if (errand.request || next == nullptr || !(next->has_step() || next->has_resume())) {
      for (; printed <= index; ++printed) {
        while (!answers[printed]) {
          client.poll(std::chrono::seconds(1));
        }
        print(*answers[printed]);
      }
    }
  }
  return code;
}

}  // namespace

Command ctl_command() {
  const auto flags = std::make_shared<CtlFlags>();
  return {
      .name = "ctl",
      .summary = "Send commands, queries and controls to a server, and print their results",
      .example =
          R"(throng ctl '{"setActor": {"key": "p1", "position": {"x": 1, "y": 0, "z": 2}}}')",
      .options = with_connect_options(
          {{.names = "COMMAND",
            .help = "A command or a request as JSON; or reload, pause, resume, step [N], speed "
                    "X, seek TICK, checkpoint, inspect or zones. Commands in a row are applied "
                    "at one tick",
            .take = [flags](const std::string& text) { flags->words.push_back(text); },
            .is_repeated = true},
           stream_option("--file", "Commands to send first, a line each; - is stdin", flags->file),
           {"--name", "NAME",
            "Act as the game of this name, and shut out any other (default: no name)",
            [flags](const std::string& text) { flags->name = text; }},
           json_option(flags->json)},
          flags->connect),
      .run = [flags] { return run_client([&] { return ctl(*flags); }); }};
}

}  // namespace throng::cli

#include "cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "cli/output.hpp"
#include "content/diagnostics.hpp"
#include "core/error.hpp"

namespace throng::cli {
namespace {

void declare(const Option& option, CLI::App& app) {
  if (option.value.empty() && option.names.starts_with('-')) {
    app.add_flag_callback(
           option.names, [&option] { option.take(""); }, option.help)
        ->envname(option.variable);
    return;
  }
  const CLI::callback_t take_all = [&option](const CLI::results_t& values) {
    try {
      std::for_each(values.begin(), values.end(), option.take);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}{}: {}", option.names,
                                   option.variable.empty() ? "" : " or " + option.variable,
                                   error.what()));
    }
    return true;
  };
  CLI::Option* declared = app.add_option(option.names, take_all, option.help);
  declared->type_name(option.value)->required(option.is_required)->envname(option.variable);
  if (option.is_repeated) {
    declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (declared->get_positional()) {
      declared->expected(1, -1)->allow_extra_args();
    }
  }
}

void declare(const Command& command, CLI::App& app) {
  app.footer("Example:\n  " + command.example);
  app.require_subcommand(0, 1);
  for (const Option& option : command.options) {
    declare(option, app);
  }
  for (const Command& subcommand : command.subcommands) {
    declare(subcommand, *app.add_subcommand(subcommand.name, subcommand.summary));
  }
}

struct Choice {
  const Command* command;
  /// Such as "throng replay verify".
  std::string words;
};

/// The innermost command that was named.
Choice find_choice(const Command& command, const CLI::App& app) {
  for (const Command& subcommand : command.subcommands) {
    if (const CLI::App& inner = *app.get_subcommand(subcommand.name); inner.parsed()) {
      const Choice choice = find_choice(subcommand, inner);
      return {choice.command, command.name + " " + choice.words};
    }
  }
  return {&command, command.name};
}

/// CLI11 would list all that is left over, backwards, or else miss the flag that was meant.
std::optional<std::string> explain_stray_word(const Command& command, const CLI::App& app) {
  std::vector<std::string> strays = app.remaining(true);
  std::erase(strays, "--");
  if (strays.empty()) {
    return std::nullopt;
  }
  const auto flag = std::find_if(strays.begin(), strays.end(),
                                 [](const std::string& word) { return word.starts_with('-'); });
  std::vector<std::string> known;
  if (flag != strays.end()) {
    for (const Option& option : command.options) {
      std::istringstream names(option.names);
      for (std::string name; std::getline(names, name, ',');) {
        if (name.starts_with("--")) {
          known.push_back(name);
        }
      }
    }
    known.emplace_back("--help");
    return content::unknown_name("flag", flag->substr(0, flag->find('=')), known);
  }
  for (const Command& subcommand : command.subcommands) {
    known.push_back(subcommand.name);
  }
  return known.empty() ? fmt::format("'{}' is one argument too many", strays.back())
                       : content::unknown_name("command", strays.front(), known);
}

}  // namespace

const Command* parse_command_line(const Command& program, const std::string& version, int argc,
                                  const char* const* argv) {
  CLI::App app(program.summary, program.name);
  app.set_version_flag("--version", version);
  declare(program, app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    print(text.str());
    return nullptr;
  } catch (const CLI::ParseError& error) {
    const Choice choice = find_choice(program, app);
    const std::string fault = explain_stray_word(*choice.command, app).value_or(error.what());
    throw InputError(fmt::format("{}{} `{} --help`", fault, fault.ends_with('?') ? " See" : "; see",
                                 choice.words));
  }
  const Choice choice = find_choice(program, app);
  if (!choice.command->run) {
    std::string names;
    for (const Command& subcommand : choice.command->subcommands) {
      names += (names.empty() ? "" : ", ") + subcommand.name;
    }
    throw InputError(fmt::format("name a command: {}; see `{} --help`", names, choice.words));
  }
  return choice.command;
}

}  // namespace throng::cli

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

std::vector<std::string> flags_of(const Command& command) {
  std::vector<std::string> flags;
  for (const Option& option : command.options) {
    std::istringstream names(option.names);
    for (std::string name; std::getline(names, name, ',');) {
      if (name.starts_with("--")) {
        flags.push_back(name);
      }
    }
  }
  flags.emplace_back("--help");
  return flags;
}

[[noreturn]] void refuse_usage(const std::string& fault, const std::string& words) {
  throw InputError(
      fmt::format("{}{} `{} --help`", fault, fault.ends_with('?') ? " See" : "; see", words));
}

/// Throws for a word that has no place. CLI11 would list all such backwards, or else report the
/// lack of what one of them was meant to be. `words` name the command.
void refuse_strays(const Command& command, const CLI::App& app, const std::string& words) {
  std::vector<std::string> strays = app.remaining();
  std::erase(strays, "--");
  std::vector<std::string> names;
  const Command* named = nullptr;
  for (const Command& subcommand : command.subcommands) {
    names.push_back(subcommand.name);
    named = app.got_subcommand(subcommand.name) ? &subcommand : named;
  }
  for (const std::string& stray : strays) {
    const std::string flag = stray.substr(0, stray.find('='));
    const std::vector<std::string> later = flags_of(*find_choice(command, app).command);
    if (named != nullptr && content::position_of(later, flag) < later.size()) {
      refuse_usage(fmt::format("'{}' must come after '{}'", flag, named->name),
                   words + " " + named->name);
    } else if (stray.starts_with('-')) {
      std::vector<std::string> flags = flags_of(command);
      flags.insert(flags.end(), app.get_parent() == nullptr ? 1 : 0, "--version");
      refuse_usage(content::unknown_name("flag", flag, flags), words);
    } else if (!names.empty()) {
      refuse_usage(content::unknown_name("command", stray, names), words);
    }
  }
  if (named != nullptr) {
    refuse_strays(*named, *app.get_subcommand(named->name), words + " " + named->name);
  }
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
    refuse_strays(program, app, program.name);
    const bool has_extras = dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr;
    refuse_usage(has_extras
                     ? fmt::format("'{}' is one argument too many", app.remaining(true).back())
                     : error.what(),
                 find_choice(program, app).words);
  }
  const Choice choice = find_choice(program, app);
  if (!choice.command->run) {
    std::string names;
    for (const Command& subcommand : choice.command->subcommands) {
      names += (names.empty() ? "" : ", ") + subcommand.name;
    }
    refuse_usage("name a command: " + names, choice.words);
  }
  return choice.command;
}

}  // namespace throng::cli

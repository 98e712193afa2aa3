/// A command of the program as plain data: its flags, its help and its code, in one place. Only
/// command_line.cpp knows the library that parses them.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace throng::cli {

enum class ExitCode : std::uint8_t {
  done = 0,
  check_failed = 1,
  bad_input = 2,
  environment_failed = 3,
  other_rules = 4,
};

struct Option {
  /// Such as "-o,--output"; or, with no dash, the name of a positional argument.
  std::string names;
  /// How help shows the value, such as "FILE". Empty for a switch and for a positional argument.
  std::string value;
  std::string help;
  /// Takes each value, or "" for a switch. An InputError from it is shown after the option's name.
  std::function<void(const std::string&)> take;
  bool is_required = false;
  bool is_repeated = false;
  /// The environment variable that stands in for it, if any.
  std::string variable;
};

struct Command {
  std::string name;
  std::string summary;
  std::string example;
  std::vector<Option> options;
  /// Called once the options have their values. It owns what they write to. Empty for a group.
  std::function<ExitCode()> run;
  std::vector<Command> subcommands;
};

/// Each of these throws an InputError that says what is allowed.
std::uint64_t parse_count(std::string_view text, std::uint64_t least, std::uint64_t most);
float parse_number(std::string_view text, float least, float most);
/// Its place among the choices.
std::size_t parse_choice(std::string_view text, std::span<const std::string_view> choices);

/// Each of these writes to `out`, which must outlive the option.
Option switch_option(std::string names, std::string help, bool& out);
/// It refuses an empty path, so an empty `out` means that it was not given.
Option path_option(std::string names, std::string value, std::string help, std::string& out);
/// The same for a file that may be `-`, for stdin or stdout. `out` is then set to `dash`.
Option stream_option(std::string names, std::string help, std::string& out, std::string dash = "-");
/// A whole number from 1.
Option count_option(std::string names, std::string help, std::uint64_t& out);
Option number_option(std::string names, std::string help, float least, float most, float& out);
Option json_option(bool& out);
Option threads_option(unsigned& out);
Option seed_option(std::string help, std::optional<std::uint64_t>& out);
Option keyframe_option(std::uint64_t& out);

Option required(Option option);

/// Lets `--some-flag` be set as THRONG_SOME_FLAG too. The flag wins.
Option with_variable(Option option);

}  // namespace throng::cli

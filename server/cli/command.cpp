#include "cli/command.hpp"

#include <fmt/core.h>

#include <cctype>
#include <charconv>
#include <limits>
#include <utility>

#include "core/error.hpp"
#include "core/worker_pool.hpp"
#include "replay/recorder.hpp"

namespace throng::cli {
namespace {

/// The most that JSON holds exactly.
constexpr std::uint64_t max_count = (std::uint64_t{1} << 53U) - 1;

template <typename Number>
Number parse_in_range(std::string_view text, Number least, Number most, std::string_view kind) {
  Number value{};
  const char* const end = text.data() + text.size();
  const std::from_chars_result read = std::from_chars(text.data(), end, value);
  if (read.ec != std::errc() || read.ptr != end || !(value >= least && value <= most)) {
    throw InputError(fmt::format("'{}' is not {} from {} to {}", text, kind, least, most));
  }
  return value;
}

}  // namespace

std::uint64_t parse_count(std::string_view text, std::uint64_t least, std::uint64_t most) {
  return parse_in_range(text, least, most, "a whole number");
}

float parse_number(std::string_view text, float least, float most) {
  return parse_in_range(text, least, most, "a number");
}

std::size_t parse_choice(std::string_view text, std::span<const std::string_view> choices) {
  std::string list;
  for (std::size_t index = 0; index < choices.size(); ++index) {
    if (choices[index] == text) {
      return index;
    }
    list += fmt::format("{}{}",
                        index == 0                   ? ""
                        : index + 1 < choices.size() ? ", "
                                                     : " or ",
                        choices[index]);
  }
  throw InputError(fmt::format("'{}' is not a choice; give {}", text, list));
}

Option switch_option(std::string names, std::string help, bool& out) {
  return {std::move(names), "", std::move(help), [&out](const std::string&) { out = true; }};
}

Option path_option(std::string names, std::string value, std::string help, std::string& out) {
  return {std::move(names), std::move(value), std::move(help), [&out](const std::string& text) {
            if (text.empty()) {
              throw InputError("the path is empty");
            }
            if (text == "-" || text.starts_with("--")) {
              throw InputError(
                  fmt::format("it needs a path; for a file named '{0}', write ./{0}", text));
            }
            out = text;
          }};
}

Option stream_option(std::string names, std::string help, std::string& out, std::string dash) {
  Option option = path_option(std::move(names), "FILE", std::move(help), out);
  option.take = [&out, take = option.take, dash = std::move(dash)](const std::string& text) {
    if (text == "-") {
      out = dash;
    } else {
      take(text);
    }
  };
  return option;
}

Option count_option(std::string names, std::string help, std::uint64_t& out) {
  return {std::move(names), "N", std::move(help),
          [&out](const std::string& text) { out = parse_count(text, 1, max_count); }};
}

Option number_option(std::string names, std::string help, float least, float most, float& out) {
  return {std::move(names), "X", std::move(help),
          [&out, least, most](const std::string& text) { out = parse_number(text, least, most); }};
}

Option json_option(bool& out) {
  return switch_option("--json", "Print the result as JSON", out);
}

Option threads_option(unsigned& out) {
  return {"--threads", "N", "Threads to use; no result depends on it (default: one per core)",
          [&out](const std::string& text) {
            out = static_cast<unsigned>(parse_count(text, 1, max_threads));
          }};
}

Option seed_option(std::string help, std::optional<std::uint64_t>& out) {
  return {"--seed", "N", std::move(help), [&out](const std::string& text) {
            out = parse_count(text, 0, std::numeric_limits<std::uint64_t>::max());
          }};
}

Option keyframe_option(std::uint64_t& out) {
  return count_option("--keyframe-every",
                      fmt::format("Ticks between keyframes in the log (default: those in {} s)",
                                  replay::keyframe_interval_s),
                      out);
}

Option required(Option option) {
  option.is_required = true;
  return option;
}

Option with_variable(Option option) {
  option.variable = "THRONG_";
  for (const char letter : option.names.substr(option.names.find_first_not_of('-'))) {
    option.variable += letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
  }
  return option;
}

}  // namespace throng::cli

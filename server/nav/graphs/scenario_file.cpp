#include "nav/graphs/scenario_file.hpp"

#include <fmt/core.h>

#include <string_view>

#include "content/fields.hpp"
#include "content/files.hpp"
#include "core/error.hpp"

namespace throng::nav {
namespace {

/// The numbers that follow the map's name.
constexpr std::size_t number_count = 7;
constexpr auto most_cells_a_side = static_cast<std::int32_t>(max_coordinate_m);

std::vector<std::string_view> words_of(std::string_view line) {
  std::vector<std::string_view> words;
  for (std::size_t start = line.find_first_not_of(" \t"); start != std::string_view::npos;) {
    const std::size_t end = line.find_first_of(" \t", start);
    words.push_back(line.substr(start, end - start));
    start = line.find_first_not_of(" \t", end);
  }
  return words;
}

class RowReader {
 public:
  RowReader(const std::string& name, std::uint32_t line) : name_(name), line_(line) {}

  /// The numbers are counted from the end, so the map's name may hold spaces.
  ScenarioRow read(std::span<const std::string_view> words) const {
    if (words.size() < number_count + 2) {
      fail(
          fmt::format("a row needs 9 fields, and this has {}; write bucket, map, width, height, "
                      "start x, start y, goal x, goal y and length",
                      words.size()));
    }
    whole(words[0], "the bucket", 0, INT32_MAX);
    const auto numbers = words.last(number_count);
    const std::int32_t width = whole(numbers[0], "the map's width", 1, most_cells_a_side);
    const std::int32_t height = whole(numbers[1], "the map's height", 1, most_cells_a_side);
    const Cell start{whole(numbers[2], "the start's x", 0, width),
                     whole(numbers[3], "the start's y", 0, height)};
    const Cell goal{whole(numbers[4], "the goal's x", 0, width),
                    whole(numbers[5], "the goal's y", 0, height)};
    const double length = content::parse_number(numbers[6]).value_or(-1);
    if (length < 0) {
      fail(fmt::format("the length must be a number of 0 or more, not {}", shown(numbers[6])));
    }
    return {start, goal, width, height, length, line_};
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError(fmt::format("{}:{}: {}", name_, line_, cause));
  }

 private:
  static std::string shown(std::string_view word) {
    const bool is_plain = word.size() <= 40 && std::all_of(word.begin(), word.end(), [](char byte) {
                            return byte > ' ' && byte <= '~';
                          });
    return is_plain ? fmt::format("'{}'", word) : "other text";
  }

  std::int32_t whole(std::string_view word, std::string_view what, std::int32_t least,
                     std::int32_t most) const {
    const std::int64_t number = content::parse_integer(word).value_or(-1);
    if (number < least || number > most) {
      fail(fmt::format("{} must be a whole number from {} to {}, not {}", what, least, most,
                       shown(word)));
    }
    return static_cast<std::int32_t>(number);
  }

  const std::string& name_;
  std::uint32_t line_;
};

}  // namespace

std::vector<ScenarioRow> parse_scenarios(const std::string& name, std::string bytes) {
  const std::string text = content::decode_text(std::move(bytes));
  std::vector<ScenarioRow> rows;
  std::string_view rest = text;
  for (std::uint32_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    rest.remove_prefix(line.size());
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest.size(), 1));
    const std::vector<std::string_view> words = words_of(line);
    const RowReader reader(name, number);
    if (rows.empty() && !words.empty() && words[0] == "version") {
      if (words.size() != 2 || content::parse_number(words[1]) != 1) {
        reader.fail("only version 1 of scenario files is read; save it as that");
      }
    } else if (!words.empty()) {
      rows.push_back(reader.read(words));
    }
  }
  return rows;
}

}  // namespace throng::nav

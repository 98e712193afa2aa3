/// One line of CSV, written field by field as a JsonObject is.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace throng::cli {

class CsvRow {
 public:
  /// Every field that it is given must be among the columns, which must outlive it.
  explicit CsvRow(std::span<const std::string_view> columns)
      : columns_(columns), cells_(columns.size()) {}

  /// A text that a spreadsheet would take for a formula gets an apostrophe before it.
  CsvRow& text(std::string_view name, std::string_view value);
  CsvRow& count(std::string_view name, std::uint64_t value);
  /// Empty if it is not finite.
  CsvRow& number(std::string_view name, float value);

  std::string line() const;
  std::string heading() const;

 private:
  std::string& cell(std::string_view name);

  std::span<const std::string_view> columns_;
  std::vector<std::string> cells_;
};

}  // namespace throng::cli

#include "cli/csv_row.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace throng::cli {

CsvRow& CsvRow::text(std::string_view name, std::string_view value) {
  const std::size_t first = value.find_first_not_of(" \n");
  const bool is_formula =
      first != std::string_view::npos && value.find_first_of("=+-@\t\r") == first;
  // Where lists are parted by semicolons or tabs, those would begin a cell.
  const bool needs_quotes = value.find_first_of(",;\"\t\r\n") != std::string_view::npos;
  std::string& out = cell(name) = needs_quotes ? "\"" : "";
  out += is_formula ? "'" : "";
  for (const char byte : value) {
    out.append(byte == '"' ? 2 : 1, byte);
  }
  out += needs_quotes ? "\"" : "";
  return *this;
}

CsvRow& CsvRow::count(std::string_view name, std::uint64_t value) {
  cell(name) = std::to_string(value);
  return *this;
}

CsvRow& CsvRow::number(std::string_view name, float value) {
  cell(name) = std::isfinite(value) ? fmt::format("{}", value) : "";
  return *this;
}

std::string CsvRow::line() const {
  return fmt::format("{}\n", fmt::join(cells_, ","));
}

std::string CsvRow::heading() const {
  return fmt::format("{}\n", fmt::join(columns_, ","));
}

std::string& CsvRow::cell(std::string_view name) {
  return cells_.at(std::find(columns_.begin(), columns_.end(), name) - columns_.begin());
}

}  // namespace throng::cli

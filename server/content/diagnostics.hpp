/// Faults in content, gathered so that one run reports them all.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace throng::content {

struct Location {
  std::shared_ptr<const std::string> file;
  /// 0 for the file as a whole.
  std::uint32_t line = 1;
  std::uint32_t column = 1;

  /// file:line:column
  std::string to_string() const;
};

/// What is reported twice, as text that is read twice can be, is listed once.
class Diagnostics {
 public:
  void error(const Location& at, std::string_view message);
  void warning(const Location& at, std::string_view message);

  /// Throws an InputError with a line for each error, if there are any, in the order of their
  /// places.
  void throw_if_errors() const;

  /// Repeats included, so that it tells whether a step found any.
  std::size_t error_count() const { return reports_; }
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  struct Error {
    /// Its file's place among those with errors, its line and its column.
    std::array<std::size_t, 3> place;
    std::string line;
  };

  std::vector<Error> errors_;
  std::vector<std::string> files_;
  std::vector<std::string> warnings_;
  std::set<std::uint64_t> seen_;
  std::size_t error_count_ = 0;
  std::size_t reports_ = 0;
};

/// "there is no KIND named 'NAME'", with the nearest of `known` if one is near, or else a list.
std::string unknown_name(std::string_view kind, std::string_view name,
                         std::span<const std::string> known);

/// The place of `name` in `names`, or the size of `names` if it is not there.
std::size_t position_of(std::span<const std::string> names, std::string_view name);

}  // namespace throng::content

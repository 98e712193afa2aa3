/// Where lines of traces, events or inputs go: a file, or stdout for `-`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/output.hpp"
#include "content/files.hpp"

namespace throng::cli {

class Sheet {
 public:
  /// Unless it is told, the path's extension says whether it is CSV.
  explicit Sheet(const std::string& path, std::optional<bool> is_csv = std::nullopt)
      : is_csv_(is_csv.value_or(content::extension_of(path) == ".csv")) {
    if (path != "-") {
      file_.emplace(path);
    }
  }

  bool is_csv() const { return is_csv_; }

  /// Only CSV has one.
  void add_heading(const std::string& heading) { write(is_csv_ ? heading : ""); }

  void add(const std::string& line) {
    write(line);
    ++lines_;
  }

  /// Returns how many lines it has below the heading.
  std::uint64_t close() {
    if (file_) {
      file_->close();
    }
    return lines_;
  }

 private:
  void write(const std::string& text) { file_ ? file_->write(text) : print(text); }

  std::optional<OutputFile> file_;
  bool is_csv_;
  std::uint64_t lines_ = 0;
};

}  // namespace throng::cli

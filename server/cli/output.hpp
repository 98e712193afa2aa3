/// Where the program's text goes: results to stdout or a file, where no failure is silent; notes
/// and progress to stderr.
#pragma once

#include <cstdint>
#include <cstdio>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>

#include "content/output_file.hpp"

namespace throng::cli {

using content::OutputFile;

/// Writes to stdout at once. Throws an EnvironmentError if the disk is full or the pipe closed.
void print(std::string_view text);

/// A line on stderr.
void note(std::string_view line);
void note_error(std::string_view cause);
/// From now on, those lines go here instead, and no bar is drawn. Call it before any thread begins.
void divert_notes(std::function<void(std::string_view)> take);

/// Whether the stream is a terminal that can redraw.
bool is_terminal(std::FILE* stream);

/// Throws an InputError if two of the paths name one file, so that no output replaces an input or
/// another output. Empty paths and devices do not count.
void require_distinct_files(std::initializer_list<std::string> paths);

/// On a terminal, a bar that is erased at the end. Elsewhere, a line at each quarter.
class ProgressBar {
 public:
  ProgressBar(std::string label, std::string unit);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void update(std::uint64_t done, std::uint64_t total);

 private:
  std::string label_;
  std::string unit_;
  bool redraws_;
  std::uint64_t shown_step_ = 0;
};

}  // namespace throng::cli

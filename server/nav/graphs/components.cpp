#include "nav/graphs/components.hpp"

#include <algorithm>

namespace throng::nav {

// A diagonal cuts no corner, so it joins nothing that straight steps do not.
Components::Components(const BitLines& rows) : row_starts_{0} {
  for (std::uint32_t row = 0; row < rows.line_count(); ++row) {
    add_runs(rows.open_words(row));
    row_starts_.push_back(static_cast<std::uint32_t>(runs_.size()));
    if (row > 0) {
      join_to_row_before(row);
    }
  }
  for (Run& run : runs_) {
    run.parent = runs_[run.parent].parent;
  }
}

std::uint32_t Components::of(std::uint32_t row, std::uint32_t column) const {
  return std::partition_point(runs_.begin() + row_starts_[row],
                              runs_.begin() + row_starts_[row + 1],
                              [&](const Run& run) { return run.end <= column; })
      ->parent;
}

void Components::add_runs(std::span<const std::uint64_t> words) {
  bool in_run = false;
  for (std::uint32_t word = 0; word < words.size(); ++word) {
    for (std::uint64_t changes = words[word] ^ ((words[word] << 1U) | std::uint64_t{in_run});
         changes != 0; changes &= changes - 1) {
      const std::uint32_t column = word * 64 + std::countr_zero(changes);
      if (in_run) {
        runs_.back().end = column;
      } else {
        runs_.push_back({column, column, static_cast<std::uint32_t>(runs_.size())});
      }
      in_run = !in_run;
    }
  }
}

void Components::join_to_row_before(std::uint32_t row) {
  std::uint32_t before = row_starts_[row - 1];
  std::uint32_t here = row_starts_[row];
  while (before < row_starts_[row] && here < row_starts_[row + 1]) {
    if (runs_[before].first < runs_[here].end && runs_[here].first < runs_[before].end) {
      const std::uint32_t one = root_of(before);
      const std::uint32_t other = root_of(here);
      runs_[std::max(one, other)].parent = std::min(one, other);
    }
    ++(runs_[before].end < runs_[here].end ? before : here);
  }
}

std::uint32_t Components::root_of(std::uint32_t run) {
  while (runs_[run].parent != run) {
    run = runs_[run].parent = runs_[runs_[run].parent].parent;
  }
  return run;
}

}  // namespace throng::nav

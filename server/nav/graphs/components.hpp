/// Which open cells of a grid can reach each other. It is kept by runs of cells, not by cells, so
/// that it is quick to make again after a change.
#pragma once

#include <cstdint>
#include <vector>

#include "nav/graphs/bit_lines.hpp"

namespace throng::nav {

class Components {
 public:
  Components() = default;
  explicit Components(const BitLines& rows);

  /// A number that an open cell shares with just those that it can reach.
  std::uint32_t of(std::uint32_t row, std::uint32_t column) const;

 private:
  struct Run {
    std::uint32_t first;
    std::uint32_t end;
    /// An earlier run that it is joined to, or itself; in the end, the earliest.
    std::uint32_t parent;
  };

  void add_runs(std::span<const std::uint64_t> words);
  void join_to_row_before(std::uint32_t row);
  std::uint32_t root_of(std::uint32_t run);

  std::vector<Run> runs_;
  /// Each row's first run, and then their total.
  std::vector<std::uint32_t> row_starts_;
};

}  // namespace throng::nav

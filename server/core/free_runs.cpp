#include "core/free_runs.hpp"

#include <algorithm>

namespace throng::inline core {
namespace {

/// The place after the last run, among those from `from` on, that is no longer than `rows`.
Row end_of_length(const FreeRuns& runs, Row from, Row rows) {
  const auto lengths = runs.length.values();
  return static_cast<Row>(std::upper_bound(lengths.begin() + from, lengths.end(), rows) -
                          lengths.begin());
}

void move_run(FreeRuns& runs, Row from, Row to) {
  runs.first.set(to, runs.first[from]);
  runs.length.set(to, runs.length[from]);
}

}  // namespace

// Both move one run of each greater length, so their cost does not grow with the number of runs.

Row FreeRuns::take(Table& table, Row rows) {
  if (rows == 0) {
    return no_row;
  }
  const Row end = end_of_length(*this, 0, rows);
  if (end == 0 || length[end - 1] != rows) {
    table.resize(table.rows() + rows);
    return table.rows() - rows;
  }
  const Row taken = first[end - 1];
  for (Row gap = end - 1; gap + 1 < this->rows();) {
    const Row last = end_of_length(*this, gap + 1, length[gap + 1]) - 1;
    move_run(*this, last, gap);
    gap = last;
  }
  resize(this->rows() - 1);
  return taken;
}

void FreeRuns::give_back(Table& table, Row freed, Row rows) {
  if (rows == 0) {
    return;
  }
  for (Row row = freed; row < freed + rows; ++row) {
    table.reset_row(row);
  }
  Row gap = append_row();
  while (gap > 0 && length[gap - 1] > rows) {
    const auto lengths = length.values().first(gap);
    const auto front = static_cast<Row>(
        std::lower_bound(lengths.begin(), lengths.end(), lengths.back()) - lengths.begin());
    move_run(*this, front, gap);
    gap = front;
  }
  first.set(gap, freed);
  length.set(gap, rows);
}

}  // namespace throng::inline core

/// Some rows of a table, to go through in order at a cost that follows their number. A change shows
/// in the list only after `refresh`, so a phase may make changes while it goes through that.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/row_block.hpp"
#include "core/worker_pool.hpp"

namespace throng::inline core {

constexpr std::size_t blocks_per_job = rows_per_job / rows_per_chunk;

class RowSet {
 public:
  void insert(Row row) {
    words_.resize(std::max<std::size_t>(words_.size(), row / 64 + 1));
    words_[row / 64] |= std::uint64_t{1} << (row % 64);
    is_stale_ = true;
  }

  void erase(Row row) {
    if (row / 64 < words_.size()) {
      words_[row / 64] &= ~(std::uint64_t{1} << (row % 64));
      is_stale_ = true;
    }
  }

  /// It must be fresh.
  void clear();
  void refresh();

  std::span<const Row> rows() const { return rows_; }
  auto begin() const { return rows_.begin(); }
  auto end() const { return rows_.end(); }

  /// The same rows, by the chunk. None is empty.
  std::span<const RowBlock> blocks() const { return blocks_; }

  /// Visits the rows that `pick(Row first)` has a bit for, which it is asked for each block in
  /// turn.
  template <typename Pick, typename Visit>
  void for_picked(const Pick& pick, const Visit& visit) const {
    for (const RowBlock block : blocks_) {
      for (const Row row : block.only(pick(block.first))) {
        visit(row);
      }
    }
  }

  /// Splits the list as `WorkerPool::for_rows` would the table. No job is empty.
  void for_jobs(WorkerPool& pool, FunctionRef<void(std::span<const RowBlock>)> job) const;

 private:
  std::vector<std::uint64_t> words_;
  bool is_stale_ = false;
  std::vector<Row> rows_;
  std::vector<RowBlock> blocks_;
  /// Where each job begins in `blocks_`, and then where the last ends.
  std::vector<std::size_t> job_starts_{0};
};

}  // namespace throng::inline core

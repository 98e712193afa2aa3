#include "core/row_set.hpp"

#include <bit>
#include <utility>

namespace throng::inline core {

void RowSet::clear() {
  for (const Row row : rows_) {
    words_[row / 64] = 0;
  }
  rows_.clear();
  blocks_.clear();
  job_starts_.assign(1, 0);
}

void RowSet::refresh() {
  if (!std::exchange(is_stale_, false)) {
    return;
  }
  blocks_.clear();
  std::size_t count = 0;
  for (Row index = 0; index < words_.size(); ++index) {
    if (words_[index] != 0) {
      blocks_.push_back({index * 64, words_[index]});
      count += std::popcount(words_[index]);
    }
  }
  rows_.resize(count);
  Row* next = rows_.data();
  for (const RowBlock block : blocks_) {
    for (const Row row : block) {
      *next++ = row;
    }
  }
  job_starts_.clear();
  for (std::size_t place = 0; place < blocks_.size(); ++place) {
    if (place == 0 ||
        blocks_[place - 1].first / rows_per_job != blocks_[place].first / rows_per_job) {
      job_starts_.push_back(place);
    }
  }
  job_starts_.push_back(blocks_.size());
}

void RowSet::for_jobs(WorkerPool& pool, FunctionRef<void(std::span<const RowBlock>)> job) const {
  pool.run(job_starts_.size() - 1, [&](std::size_t number, unsigned) {
    job(blocks().subspan(job_starts_[number], job_starts_[number + 1] - job_starts_[number]));
  });
}

}  // namespace throng::inline core

#include "core/row_set.hpp"

#include <bit>
#include <utility>

namespace throng::inline core {

void RowSet::clear() {
  for (const Row row : rows_) {
    words_[row / 64] = 0;
  }
  rows_.clear();
  job_starts_.assign(1, 0);
}

void RowSet::refresh() {
  if (!std::exchange(is_stale_, false)) {
    return;
  }
  rows_.clear();
  job_starts_.clear();
  for (Row index = 0; index < words_.size(); ++index) {
    std::uint64_t word = words_[index];
    if (word != 0 && (rows_.empty() || rows_.back() / rows_per_job != index * 64 / rows_per_job)) {
      job_starts_.push_back(rows_.size());
    }
    for (; word != 0; word &= word - 1) {
      rows_.push_back(index * 64 + static_cast<Row>(std::countr_zero(word)));
    }
  }
  job_starts_.push_back(rows_.size());
}

void RowSet::for_jobs(WorkerPool& pool, FunctionRef<void(std::span<const Row>)> job) const {
  pool.run(job_starts_.size() - 1, [&](std::size_t number, unsigned) {
    job(rows().subspan(job_starts_[number], job_starts_[number + 1] - job_starts_[number]));
  });
}

}  // namespace throng::inline core

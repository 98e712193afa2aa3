/// Runs numbered jobs on several threads. Which worker takes a job is left to chance, so a job
/// writes only to what its own number owns, and uses the worker's number only to find scratch
/// space.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

#include "core/function_ref.hpp"
#include "core/ids.hpp"

namespace throng::inline core {

/// Rows in one job of `for_rows`. It is fixed, so that the split never depends on the thread count.
constexpr Row rows_per_job = 512;

constexpr unsigned max_threads = 256;

/// A job's share of a table.
struct RowRange {
  Row begin;
  Row end;
  std::size_t job;
  unsigned worker;
};

constexpr std::size_t jobs_for_rows(Row rows) {
  return (std::size_t{rows} + rows_per_job - 1) / rows_per_job;
}

class WorkerPool {
 public:
  /// The calling thread counts as one. 0 means a thread per core.
  explicit WorkerPool(unsigned threads);
  ~WorkerPool();

  unsigned size() const { return size_; }

  /// Calls `job(number, worker)` for each number below `count`, and returns when all are done. If
  /// jobs throw, the exception of the lowest number is rethrown. Jobs may not use the pool.
  void run(std::size_t count, FunctionRef<void(std::size_t, unsigned)> job);

  void for_rows(Row rows, FunctionRef<void(const RowRange&)> job) {
    run(jobs_for_rows(rows), [&](std::size_t number, unsigned worker) {
      const Row begin = static_cast<Row>(number) * rows_per_job;
      job({begin, std::min(rows, begin + rows_per_job), number, worker});
    });
  }

 private:
  struct Crew;
  unsigned size_;
  std::unique_ptr<Crew> crew_;
};

/// For two jobs of which neither writes what the other uses.
inline void run_side_by_side(WorkerPool& pool, FunctionRef<void()> one, FunctionRef<void()> other) {
  pool.run(2, [&](std::size_t number, unsigned) { (number == 0 ? one : other)(); });
}

}  // namespace throng::inline core

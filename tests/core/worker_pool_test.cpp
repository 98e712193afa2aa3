#include "core/worker_pool.hpp"

#include <algorithm>
#include <atomic>
#include <stdexcept>
#include <thread>
#include <vector>

#include "support/catch.hpp"

namespace throng {

TEST_CASE("a pool runs each row exactly once, batch after batch") {
  WorkerPool pool(GENERATE(1U, 2U, 8U));
  std::vector<int> visits(5000);
  for (int batch = 0; batch < 300; ++batch) {
    pool.for_rows(5000, [&](const RowRange& range) {
      for (Row row = range.begin; row < range.end; ++row) {
        ++visits[row];
      }
    });
  }
  CHECK(std::count(visits.begin(), visits.end(), 300) == 5000);
}

TEST_CASE("two jobs can be under way at once, on different workers") {
  WorkerPool pool(2);
  std::atomic<int> started{0};
  std::vector<unsigned> workers(2);
  pool.run(2, [&](std::size_t job, unsigned worker) {
    workers[job] = worker;
    ++started;
    while (started < 2) {
      std::this_thread::yield();
    }
  });
  CHECK(workers[0] + workers[1] == 1);
}

TEST_CASE("the failure of the lowest job reaches the caller, and the pool lives on") {
  WorkerPool pool(GENERATE(1U, 4U));
  const auto failing = [](std::size_t job, unsigned) {
    if (job >= 7) {
      throw std::runtime_error("job " + std::to_string(job));
    }
  };
  CHECK_THROWS_WITH(pool.run(50, failing), "job 7");
  CHECK_NOTHROW(pool.run(7, failing));
}

}  // namespace throng

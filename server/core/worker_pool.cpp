#include "core/worker_pool.hpp"

#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "core/error.hpp"

namespace throng::inline core {

struct WorkerPool::Crew {
  std::mutex mutex;
  std::condition_variable_any work_posted;
  std::condition_variable helpers_left;

  /// Null between batches. A helper that wakes too late finds it so and sleeps again, which is why
  /// a batch never waits for a thread that the system has not yet scheduled.
  const FunctionRef<void(std::size_t, unsigned)>* job = nullptr;
  std::size_t count = 0;
  std::uint64_t batch = 0;
  unsigned helpers_inside = 0;
  std::atomic<std::size_t> next{0};

  std::exception_ptr failure;
  std::size_t failed_number = 0;

  /// Last, so that the threads are joined before the rest is destroyed.
  std::vector<std::jthread> helpers;

  void take_jobs(const FunctionRef<void(std::size_t, unsigned)>& call, unsigned worker) {
    for (std::size_t number = next++; number < count; number = next++) {
      try {
        call(number, worker);
      } catch (...) {
        const std::lock_guard lock(mutex);
        if (!failure || number < failed_number) {
          failure = std::current_exception();
          failed_number = number;
        }
      }
    }
  }

  void help(const std::stop_token& stop, unsigned worker) {
    std::uint64_t seen = 0;
    std::unique_lock lock(mutex);
    while (work_posted.wait(lock, stop, [&] { return job != nullptr && batch != seen; })) {
      seen = batch;
      const auto* call = job;
      ++helpers_inside;
      lock.unlock();
      take_jobs(*call, worker);
      lock.lock();
      if (--helpers_inside == 0) {
        helpers_left.notify_one();
      }
    }
  }
};

WorkerPool::WorkerPool(unsigned threads)
    : size_(std::clamp(threads == 0 ? std::thread::hardware_concurrency() : threads, 1U,
                       max_threads)),
      crew_(std::make_unique<Crew>()) {
  try {
    for (unsigned worker = 1; worker < size_; ++worker) {
      crew_->helpers.emplace_back(
          [crew = crew_.get(), worker](const std::stop_token& stop) { crew->help(stop, worker); });
    }
  } catch (const std::system_error& error) {
    throw EnvironmentError(std::string("cannot start the worker threads: ") + error.what() +
                           "; ask for fewer with --threads");
  }
}

WorkerPool::~WorkerPool() = default;

void WorkerPool::run(std::size_t count, FunctionRef<void(std::size_t, unsigned)> job) {
  if (size_ == 1 || count <= 1) {
    for (std::size_t number = 0; number < count; ++number) {
      job(number, 0);
    }
    return;
  }
  Crew& crew = *crew_;
  std::unique_lock lock(crew.mutex);
  crew.job = &job;
  crew.count = count;
  crew.next = 0;
  ++crew.batch;
  lock.unlock();
  crew.work_posted.notify_all();

  crew.take_jobs(job, 0);

  lock.lock();
  crew.job = nullptr;
  crew.helpers_left.wait(lock, [&] { return crew.helpers_inside == 0; });
  if (crew.failure) {
    std::rethrow_exception(std::exchange(crew.failure, nullptr));
  }
}

}  // namespace throng::inline core

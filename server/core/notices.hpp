/// Events as parallel jobs raise them: kept apart by job, and merged in job order.
#pragma once

#include <vector>

#include "core/events.hpp"
#include "core/ids.hpp"
#include "core/worker_pool.hpp"

namespace throng::inline core {

struct Notice {
  Row row = no_row;
  EventKind kind = EventKind::stuck;
  Failure failure = Failure::none;
};

class Notices {
 public:
  /// Makes room for a `for_rows` over this many rows.
  void prepare(Row rows) { by_job_.resize(std::max(by_job_.size(), jobs_for_rows(rows))); }

  void raise(const Notice& notice) { by_job_[notice.row / rows_per_job].push_back(notice); }

  /// Calls `take(const Notice&)` for each, in row order, and forgets them.
  template <typename Take>
  void drain(const Take& take) {
    for (std::vector<Notice>& notices : by_job_) {
      for (const Notice& notice : notices) {
        take(notice);
      }
      notices.clear();
    }
  }

 private:
  std::vector<std::vector<Notice>> by_job_;
};

}  // namespace throng::inline core

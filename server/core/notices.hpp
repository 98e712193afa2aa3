/// What parallel jobs raise for a later, serial step: kept apart by job, and merged in job order.
#pragma once

#include <vector>

#include "core/events.hpp"
#include "core/ids.hpp"
#include "core/worker_pool.hpp"

namespace throng::inline core {

/// `Item` has the `row` of the entity that raises it.
template <typename Item>
class Outbox {
 public:
  /// Makes room for a `for_rows` over this many rows.
  void prepare(Row rows) { by_job_.resize(std::max(by_job_.size(), jobs_for_rows(rows))); }

  void raise(const Item& item) { by_job_[item.row / rows_per_job].push_back(item); }

  /// Calls `take(const Item&)` for each, in row order, and forgets them.
  template <typename Take>
  void drain(const Take& take) {
    for (std::vector<Item>& items : by_job_) {
      for (const Item& item : items) {
        take(item);
      }
      items.clear();
    }
  }

 private:
  std::vector<std::vector<Item>> by_job_;
};

/// An event to be.
struct Notice {
  Row row = no_row;
  EventKind kind = EventKind::stuck;
  Reason reason = Reason::none;
};

using Notices = Outbox<Notice>;

}  // namespace throng::inline core

/// Ends a tick's changes to tables, by hashing the chunks that were written to.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/table.hpp"
#include "core/worker_pool.hpp"

namespace throng::inline core {

/// It holds only scratch space.
class Sealer {
 public:
  void seal(std::span<Table* const> tables, WorkerPool& pool);

  /// Returns its hash.
  std::uint64_t seal(Table& table, WorkerPool& pool);

 private:
  /// Some groups of one column's chunks.
  struct Job {
    Table* table;
    ColumnBase* column;
    Row first_chunk;
    Row end_chunk;
    /// What they add to the table's sum.
    std::uint64_t change = 0;
  };

  static void rehash(Job& job);

  std::vector<Job> jobs_;
};

}  // namespace throng::inline core

/// A copy of tables that is quick to make, for a tick that must not wait: it is one block of huge
/// pages, without the blank chunks of sparse columns. Another thread turns it into an image.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/huge_pages.hpp"
#include "core/state_image.hpp"

namespace throng::inline core {

class ColumnBase;
class Table;
class WorkerPool;

class StateCopy {
 public:
  /// It is made in `room`, if that is large enough.
  StateCopy(std::span<Table* const> tables, WorkerPool& pool, HugeBlock room);

  /// The room that one would take now.
  static std::size_t size_of(std::span<Table* const> tables) { return StateCopy(tables).size_; }

  /// What `Table::capture` would have given.
  StateImage develop() const;

 private:
  /// A column's bytes are its blank chunk, if that is used, and then each of its other chunks.
  struct Extent {
    std::size_t first_byte = 0;
    std::size_t chunk_size = 0;
    bool has_blanks = false;
    /// Its chunks' places in `are_blank_`.
    std::size_t first_chunk = 0;
    std::size_t chunks = 0;
  };

  /// Only lays it out.
  explicit StateCopy(std::span<Table* const> tables);

  void lay_out(const ColumnBase& column);
  void fill(const ColumnBase& column, const Extent& extent);

  /// Its fields have no bytes.
  StateImage shape_;
  std::vector<Extent> extents_;
  std::vector<bool> are_blank_;
  std::size_t size_ = 0;
  HugeBlock bytes_;
};

}  // namespace throng::inline core

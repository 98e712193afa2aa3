/// State as named columns. Declaring a column is all it takes to have it stored, hashed, saved,
/// compared, inspected and published:
///
///     struct Doors : Table {
///       Doors() : Table("doors") {}
///       Column<float> angle{*this, "angle", 90};
///     };
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cassert>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/field_type.hpp"
#include "core/function_ref.hpp"
#include "core/huge_pages.hpp"
#include "core/ids.hpp"
#include "core/state_image.hpp"

namespace throng::inline core {

class Sealer;
class StateCopy;
class Table;

/// Changes are noticed, hashed and published by the chunk. Two threads may write to one column
/// only in different chunks, which `WorkerPool::for_rows` ensures.
constexpr Row rows_per_chunk = 64;

/// Wide values get chunks of fewer rows, so that one change never costs over a kilobyte or so.
constexpr Row chunk_rows_for(std::size_t value_size) {
  return static_cast<Row>(
      std::clamp<std::size_t>(std::bit_floor(1024 / value_size), 1, rows_per_chunk));
}

/// What a table needs of a column, whatever its type.
class ColumnBase {
 public:
  ColumnBase(const ColumnBase&) = delete;
  ColumnBase& operator=(const ColumnBase&) = delete;

 protected:
  ColumnBase(Table& table, std::string_view name, FieldType type, bool holds_ticks);
  ~ColumnBase() = default;

  void mark_changed(Row chunk) {
    // Reading first keeps threads from fighting over a cache line of marks.
    Mark& mark = marks_[chunk];
    if (mark != Mark::changed) {
      mark = Mark::changed;
      note_marks();
    }
  }

  /// The same where another thread may be marking the chunk too.
  void mark_changed_together(Row chunk) {
    const std::atomic_ref mark(marks_[chunk]);
    if (mark.load(std::memory_order_relaxed) != Mark::changed) {
      mark.store(Mark::changed, std::memory_order_relaxed);
      note_marks();
    }
  }

 private:
  friend class Sealer;
  friend class StateCopy;
  friend class Table;

  /// Not a plain byte, since a store through one could alias anything and would slow every loop.
  enum class Mark : std::uint8_t { clean, changed };

  struct Chunk {
    std::uint64_t hash = 0;
    /// The seal that last found the chunk changed.
    std::uint64_t version = 0;
  };

  /// The marks of a group are read at once, and a mirror passes over a group at a glance.
  static constexpr Row chunks_per_group = 64;

  void note_marks() {
    if (!has_marks_.load(std::memory_order_relaxed)) {
      has_marks_.store(true, std::memory_order_relaxed);
    }
  }

  virtual void resize_values(Row rows) = 0;
  virtual void reset_value(Row row) = 0;
  virtual const char* chunk_bytes(Row chunk) const = 0;
  /// What `chunk_bytes` gives for all chunks that take no memory; null if each has its own.
  virtual const char* blank_bytes() const { return nullptr; }
  /// For the table's own copies; it marks what it changes.
  virtual char* own_chunk(Row chunk) = 0;
  /// Called when a chunk has been written to.
  virtual void tidy(Row /*chunk*/) {}

  Row rows_in(Row chunk, Row rows) const {
    return std::min(chunk_rows_, rows - chunk * chunk_rows_);
  }

  /// `T` is the column's own type.
  template <typename T>
  T read(Row row) const;
  template <typename T>
  void write(Row row, T value);

  std::string_view name_;
  std::uint64_t name_hash_;
  FieldType type_;
  bool holds_ticks_;
  Row chunk_rows_;
  std::atomic<bool> has_marks_{false};
  /// For whole groups.
  std::vector<Mark> marks_;
  std::vector<Chunk> chunks_;
  /// The latest version in each group.
  std::vector<std::uint64_t> group_versions_;
};

template <typename T, bool is_pooled = false>
class Column final : public ColumnBase {
 public:
  /// `initial` is the value of a new row, and of every row of a keyframe that lacks this field.
  Column(Table& table, std::string_view name, T initial = {})
      : ColumnBase(table, name, FieldTypeOf<T>::value, std::is_same_v<T, Tick>), initial_(initial) {
    static_assert(sizeof(T) == FieldTypeOf<T>::value.size());
  }

  const T& operator[](Row row) const {
    assert(row < rows_);
    return values_[row];
  }

  /// The reference must not be kept past this tick, or past a change of the row count.
  T& edit(Row row) {
    assert(row < rows_);
    if constexpr (is_pooled) {
      mark_changed_together(row / chunk_rows_for(sizeof(T)));
    } else {
      mark_changed(row / chunk_rows_for(sizeof(T)));
    }
    return values_[row];
  }

  void set(Row row, const T& value) { edit(row) = value; }

  /// Like `set`, but an equal value leaves the chunk clean. For values that seldom change.
  void update(Row row, const T& value) {
    if (!((*this)[row] == value)) {
      set(row, value);
    }
  }

  std::span<const T> values() const { return {values_.data(), rows_}; }

 private:
  /// The last chunk is always whole, so that vectors may be loaded from any part of it.
  void resize_values(Row rows) override {
    constexpr Row step = chunk_rows_for(sizeof(T));
    resize_tightly(values_, std::size_t{(rows + step - 1) / step} * step, initial_);
    for (Row row = rows; row < rows_ && row < values_.size(); ++row) {
      values_[row] = initial_;
    }
    rows_ = rows;
  }
  void reset_value(Row row) override { set(row, initial_); }
  const char* chunk_bytes(Row chunk) const override {
    return reinterpret_cast<const char*>(&values_[chunk * chunk_rows_for(sizeof(T))]);
  }
  char* own_chunk(Row chunk) override { return const_cast<char*>(chunk_bytes(chunk)); }

  T initial_;
  Row rows_ = 0;
  HugeVector<T> values_;
};

/// For a table whose rows entities borrow, so that any two threads may write in one chunk.
template <typename T>
using PooledColumn = Column<T, true>;

template <typename T>
using DenseColumn = Column<T>;

class Table {
 public:
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;

  std::string_view name() const { return name_; }
  Row rows() const { return rows_; }

  /// New rows take their columns' initial values. Shrinking keeps the memory.
  void resize(Row rows);
  Row append_row();
  void reset_row(Row row);
  /// `source` is of the same type, and may be this table.
  void copy_row(Row row, const Table& source, Row source_row);

  /// For a queue: the other rows move up.
  void drop_front(Row count);

  /// Puts every tick in the table on another clock: see `rebased`.
  void rebase(Tick was, Tick is);
  /// Declares that the second column holds the rows of the entities whose ids the first has.
  void declare_link(ColumnBase& ids, ColumnBase& rows) { links_.emplace_back(&ids, &rows); }
  /// Asks anew for the row of each entity that this row has a link to.
  void relink(Row row, FunctionRef<Row(EntityId)> find);

  /// As a `Sealer` last found it. It depends only on the names and values, not on the order of
  /// declaration or of writes.
  std::uint64_t hash() const;

  /// Becomes a copy of `source`, which is sealed and has these columns in this order, by copying
  /// the chunks that changed since the last call. A mirror is only ever read, and follows one
  /// source for life.
  void mirror(const Table& source);

  TableImage capture() const;
  TableImage capture_row(Row row) const;

  /// Matches fields by name: those that the image lacks take their initial value, and those that
  /// only the image has are dropped. Throws an InputError for a damaged image or a changed type.
  void restore(const TableImage& image);

 protected:
  explicit Table(std::string_view name) : name_(name) {}
  ~Table() = default;

 private:
  friend class ColumnBase;
  friend class Sealer;
  friend class StateCopy;

  std::string_view name_;
  Row rows_ = 0;
  std::vector<ColumnBase*> columns_;
  std::vector<std::pair<ColumnBase*, ColumnBase*>> links_;
  /// The wrapping sum of all chunks' hashes, so that a change costs only its own chunk.
  std::uint64_t sum_ = 0;
  std::uint64_t version_ = 0;
};

/// Rows of another table that are free for reuse, last freed first.
struct FreeRows : Table {
  explicit FreeRows(std::string_view name) : Table(name) {}

  Column<Row> row{*this, "row"};

  /// A free row of `table`, or else a new one. Either way it holds the initial values.
  Row take(Table& table);
  void give_back(Table& table, Row freed);
};

}  // namespace throng::inline core

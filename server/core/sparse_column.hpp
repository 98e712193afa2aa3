/// A column for what few rows use. It behaves and hashes as any other, but a chunk that holds only
/// the initial value takes no memory.
#pragma once

#include <array>
#include <cstring>
#include <vector>

#include "core/table.hpp"

namespace throng::inline core {

/// The chunks of a sparse column, as bytes. Those that are blank all point to one.
class SparseChunks {
 public:
  /// `blank` must outlive it.
  SparseChunks(const void* blank, std::size_t bytes);
  SparseChunks(const SparseChunks&) = delete;
  SparseChunks& operator=(const SparseChunks&) = delete;
  ~SparseChunks();

  const char* operator[](Row chunk) const { return chunks_[chunk]; }
  char* own(Row chunk) { return chunks_[chunk] == blank_ ? fill(chunk) : chunks_[chunk]; }
  void resize(Row chunks);
  void release_if_blank(Row chunk);

 private:
  char* fill(Row chunk);
  void release(Row chunk);

  char* blank_;
  std::size_t bytes_;
  std::vector<char*> chunks_;
};

template <typename T>
class SparseColumn final : public ColumnBase {
 public:
  SparseColumn(Table& table, std::string_view name, T initial = {})
      : ColumnBase(table, name, FieldTypeOf<T>::value, std::is_same_v<T, Tick>) {
    static_assert(sizeof(T) == FieldTypeOf<T>::value.size());
    static_assert(sizeof(blank_) <= most_chunk_bytes);
    blank_.fill(initial);
  }

  /// The reference does not see a later write.
  const T& operator[](Row row) const {
    assert(row < rows_);
    return reinterpret_cast<const T*>(values_[row / chunk_rows])[row % chunk_rows];
  }

  /// The reference must not be kept past this tick.
  T& edit(Row row) {
    assert(row < rows_);
    mark_changed(row / chunk_rows);
    return reinterpret_cast<T*>(values_.own(row / chunk_rows))[row % chunk_rows];
  }

  void set(Row row, const T& value) { edit(row) = value; }

  void update(Row row, const T& value) {
    if (!((*this)[row] == value)) {
      set(row, value);
    }
  }

  /// True only if every row of the chunk that holds `row` has the initial value.
  bool is_blank(Row row) const { return values_[row / chunk_rows] == blank_bytes(); }

 private:
  static constexpr Row chunk_rows = chunk_rows_for(sizeof(T));

  void resize_values(Row rows) override {
    for (Row row = rows; row < rows_ && row % chunk_rows != 0; ++row) {
      reset_value(row);
    }
    values_.resize((rows + chunk_rows - 1) / chunk_rows);
    rows_ = rows;
  }

  void reset_value(Row row) override {
    if (!is_blank(row)) {
      set(row, blank_[0]);
    }
  }

  const char* chunk_bytes(Row chunk) const override { return values_[chunk]; }
  const char* blank_bytes() const override { return reinterpret_cast<const char*>(blank_.data()); }
  char* own_chunk(Row chunk) override { return values_.own(chunk); }
  void tidy(Row chunk) override { values_.release_if_blank(chunk); }

  Row rows_ = 0;
  std::array<T, chunk_rows> blank_;
  SparseChunks values_{blank_.data(), sizeof(blank_)};
};

}  // namespace throng::inline core

/// Some of the 64 rows of one chunk, as bits, and quick ways to pick them by a column. A phase that
/// concerns few rows finds them so, without a branch for each of the others.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "core/sparse_column.hpp"

namespace throng::inline core {

struct RowBlock {
  /// A multiple of `rows_per_chunk`.
  Row first = 0;
  std::uint64_t bits = 0;

  struct Iterator {
    Row first;
    std::uint64_t left;

    Row operator*() const { return first + static_cast<Row>(std::countr_zero(left)); }
    void operator++() { left &= left - 1; }
    bool operator!=(const Iterator& other) const { return left != other.left; }
  };

  Iterator begin() const { return {first, bits}; }
  Iterator end() const { return {first, 0}; }

  bool has(Row row) const { return (bits >> (row - first) & 1U) != 0; }
  void erase(Row row) { bits &= ~(std::uint64_t{1} << (row - first)); }
  RowBlock only(std::uint64_t picked) const { return {first, bits & picked}; }
};

/// A bit for each row. Two threads may write only in different blocks.
class RowBits {
 public:
  /// Clears all, and makes room for this many.
  void reset(Row rows) { words_.assign((rows + rows_per_chunk - 1) / rows_per_chunk, 0); }
  std::size_t blocks() const { return words_.size(); }

  void insert(Row row) { words_[row / rows_per_chunk] |= std::uint64_t{1} << row % rows_per_chunk; }
  void assign(RowBlock block) { words_[block.first / rows_per_chunk] = block.bits; }

  bool has(Row row) const { return (among(row) >> row % rows_per_chunk & 1U) != 0; }
  /// Those of the block that holds `row`.
  std::uint64_t among(Row row) const { return words_[row / rows_per_chunk]; }

 private:
  std::vector<std::uint64_t> words_;
};

/// Of 64 values of one or two bytes, those that have any of the bits of `any`.
template <typename T>
std::uint64_t pick_with_bits(const T* values, unsigned any = 0xFFFFU) {
  static_assert(sizeof(T) <= 2 && std::endian::native == std::endian::little);
  constexpr unsigned size = 8 * sizeof(T);
  constexpr unsigned per_word = 64 / size;
  constexpr std::uint64_t ones = size == 8 ? 0x0101010101010101U : 0x0001000100010001U;
  constexpr std::uint64_t tops = ones << (size - 1);
  // It moves the lowest bit of each value to the top of the word.
  constexpr std::uint64_t gatherer = size == 8 ? 0x0102040810204080U : 0x1000200040008000U;
  const std::uint64_t wanted = ones * (any & ((1U << size) - 1));
  std::uint64_t picked = 0;
#pragma GCC unroll 16
  for (unsigned place = 0; place < 64; place += per_word) {
    std::uint64_t word = 0;
    std::memcpy(&word, values + place, sizeof(word));
    word &= wanted;
    const std::uint64_t found = (((word & ~tops) + ~tops) | word) & tops;
    picked |= (found >> (size - 1)) * gatherer >> (64 - per_word) << place;
  }
  return picked;
}

/// The rows of the block from `first` whose value `holds`, which it must not for a blank one.
template <typename T, typename Holds>
std::uint64_t pick_where(const SparseColumn<T>& column, Row first, const Holds& holds) {
  static_assert(chunk_rows_for(sizeof(T)) == rows_per_chunk);
  if (column.is_blank(first)) {
    return 0;
  }
  const T* values = &column[first];
  std::uint64_t picked = 0;
  for (Row place = rows_per_chunk; place-- > 0;) {
    picked = 2 * picked + (holds(values[place]) ? 1 : 0);
  }
  return picked;
}

}  // namespace throng::inline core

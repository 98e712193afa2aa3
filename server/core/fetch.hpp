/// Asks for memory some time before it is read, so that many cache misses overlap.
#pragma once

#include <cstddef>

#include "core/row_block.hpp"

namespace throng::inline core {

template <typename T>
void fetch(const T& value) {
  __builtin_prefetch(&value);
  // Or GCC drops a function that only fetches, for having no effect.
  asm volatile("");
}

inline void fetch_bytes(const void* first, std::size_t count) {
  for (std::size_t offset = 0; offset < count; offset += cache_line_bytes) {
    fetch(static_cast<const char*>(first)[offset]);
  }
}

template <typename... Columns>
void fetch_row(Row row, const Columns&... columns) {
  (fetch(columns[row]), ...);
}

/// The quarters of the block that have rows. The processor follows only a few columns by itself.
template <typename... Values>
void fetch_block(RowBlock block, const Column<Values>&... columns) {
  constexpr Row quarter = rows_per_chunk / 4;
  const auto fetch_lines = [](const auto& value) {
#pragma GCC unroll 4
    for (std::size_t offset = 0; offset < quarter * sizeof(value); offset += cache_line_bytes) {
      fetch(reinterpret_cast<const char*>(&value)[offset]);
    }
  };
  for (Row place = 0; place < rows_per_chunk; place += quarter) {
    if ((block.bits >> place & ((1U << quarter) - 1)) != 0) {
      (fetch_lines(columns[block.first + place]), ...);
    }
  }
}

}  // namespace throng::inline core

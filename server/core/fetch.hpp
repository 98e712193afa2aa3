/// Asks for memory some time before it is read, so that many cache misses overlap.
#pragma once

#include <cstddef>

#include "core/table.hpp"

namespace throng::inline core {

template <typename T>
void fetch(const T& value) {
  __builtin_prefetch(&value);
  // Or GCC drops a function that only fetches, for having no effect.
  asm volatile("");
}

template <typename... Columns>
void fetch_row(Row row, const Columns&... columns) {
  (fetch(columns[row]), ...);
}

/// The 64 rows from `first`. The processor follows only a few columns by itself.
template <typename... Values>
void fetch_block(Row first, const Column<Values>&... columns) {
  constexpr std::size_t line_bytes = 64;
  const auto fetch_lines = [](const auto& value) {
#pragma GCC unroll 16
    for (std::size_t offset = 0; offset < rows_per_chunk * sizeof(value); offset += line_bytes) {
      fetch(reinterpret_cast<const char*>(&value)[offset]);
    }
  };
  (fetch_lines(columns[first]), ...);
}

}  // namespace throng::inline core

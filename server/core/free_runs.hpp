/// Hands out runs of consecutive rows of a table, for state whose size differs between entities.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/table.hpp"

namespace throng::inline core {

/// The runs that are free for reuse, ascending by length. They are never split or joined: a world
/// uses few lengths, each over and over.
struct FreeRuns : Table {
  explicit FreeRuns(std::string_view name) : Table(name) {}

  Column<Row> first{*this, "first"};
  Column<Row> length{*this, "length"};

  /// The first of `rows` rows of `table` that hold the initial values; no_row if `rows` is 0.
  Row take(Table& table, Row rows);
  void give_back(Table& table, Row freed, Row rows);
};

}  // namespace throng::inline core

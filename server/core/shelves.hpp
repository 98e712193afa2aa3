/// A list for each entity, in a run of a pooled table that doubles when it is full.
#pragma once

#include <array>

#include "core/free_runs.hpp"
#include "core/sparse_column.hpp"

namespace throng::inline core {

/// The run's first row, how many are in use, and how many it has.
using Shelf = std::array<Row, 3>;

/// For a range-based loop over the rows of a list.
struct RowSpan {
  struct Iterator {
    Row row;

    Row operator*() const { return row; }
    void operator++() { ++row; }
    bool operator==(const Iterator&) const = default;
  };

  Row first = 0;
  Row count = 0;

  Iterator begin() const { return {first}; }
  Iterator end() const { return {first + count}; }
  bool empty() const { return count == 0; }
};

template <typename Items>
struct Shelves {
  SparseColumn<Shelf>& shelves;
  Items& items;
  FreeRuns& free;

  Items* operator->() const { return &items; }
  RowSpan of(Row owner) const { return {shelves[owner][0], shelves[owner][1]}; }

  /// The owner's first item for which `column` has the value, or no_row.
  template <typename Values, typename T>
  Row find(Row owner, const Values& column, T value) const {
    for (const Row item : of(owner)) {
      if (column[item] == value) {
        return item;
      }
    }
    return no_row;
  }

  /// Not for parallel phases. It may move the owner's other items.
  Row add(Row owner) const {
    auto [first, count, room] = shelves[owner];
    if (count == room) {
      const Row more = std::max<Row>(2 * room, 2);
      const Row moved = free.take(items, more);
      for (Row place = 0; place < count; ++place) {
        items.copy_row(moved + place, items, first + place);
      }
      free.give_back(items, first, room);
      first = moved;
      room = more;
    }
    shelves.set(owner, {first, count + 1, room});
    return first + count;
  }

  /// The others keep their order. It touches only the owner's rows.
  void erase(Row owner, Row item) const {
    const Row last = shelves[owner][0] + --shelves.edit(owner)[1];
    for (; item < last; ++item) {
      items.copy_row(item, items, item + 1);
    }
    items.reset_row(last);
  }

  /// `is_doomed(Row item)` sees the items from the last to the first.
  template <typename IsDoomed>
  void erase_if(Row owner, const IsDoomed& is_doomed) const {
    for (Row place = of(owner).count; place-- > 0;) {
      if (const Row item = of(owner).first + place; is_doomed(item)) {
        erase(owner, item);
      }
    }
  }

  /// Not for parallel phases.
  void clear(Row owner) const {
    free.give_back(items, shelves[owner][0], shelves[owner][2]);
    shelves.update(owner, {});
  }
};

}  // namespace throng::inline core

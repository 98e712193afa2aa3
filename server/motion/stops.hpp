/// The places that a walker has yet to pass on its way: links, and the turns of a path on a graph.
/// Its route leads only to the next of them, and the one after is planned when it gets there.
#pragma once

#include <span>

#include "core/table.hpp"
#include "motion/walkers.hpp"
#include "nav/paths/path.hpp"

namespace throng::motion {

/// Lists, each of which begins at a walker's `first_stop`.
struct Stops : Table {
  Stops() : Table("stops") {}

  Column<Vec3> point{*this, "point"};
  /// The link that starts there, if any.
  Column<nav::Passage> passage{*this, "passage", nav::Passage::none};
  Column<Row> next{*this, "next", no_row};

  nav::Turn operator[](Row stop) const { return {point[stop], passage[stop]}; }
};

// None of these is for parallel phases.

inline void drop_first_stop(Walkers& walkers, Stops& stops, FreeRows& free_stops, Row row) {
  const Row first = walkers.first_stop[row];
  walkers.first_stop.set(row, stops.next[first]);
  free_stops.give_back(stops, first);
}

inline void release_stops(Walkers& walkers, Stops& stops, FreeRows& free_stops, Row row) {
  while (walkers.first_stop[row] != no_row) {
    drop_first_stop(walkers, stops, free_stops, row);
  }
}

/// Puts `turns` before the stops that the walker has.
inline void add_stops(Walkers& walkers, Stops& stops, FreeRows& free_stops, Row row,
                      std::span<const nav::Turn> turns) {
  for (; !turns.empty(); turns = turns.first(turns.size() - 1)) {
    const Row stop = free_stops.take(stops);
    stops.point.set(stop, turns.back().point);
    stops.passage.set(stop, turns.back().passage);
    stops.next.set(stop, walkers.first_stop[row]);
    walkers.first_stop.set(row, stop);
  }
}

}  // namespace throng::motion

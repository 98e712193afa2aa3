/// Storage for routes of any length: a window in the walker's own row, and the rest in shared
/// pages.
#pragma once

#include <array>
#include <span>

#include "core/table.hpp"
#include "motion/walkers.hpp"

namespace throng::motion {

constexpr std::size_t polygons_per_page = 12;

struct Routes : Table {
  Routes() : Table("routes") {}

  /// A last page that is not full is padded with `none`.
  Column<std::array<nav::PolyRef, polygons_per_page>> polygons{*this, "polygons"};
  Column<Row> next{*this, "next", no_row};
};

/// Frees the pages that the walker owns. Not for parallel phases.
void release_route(Walkers& walkers, Routes& routes, FreeRows& free_routes, Row row);

/// Replaces the walker's route. Not for parallel phases.
void store_route(Walkers& walkers, Routes& routes, FreeRows& free_routes, Row row,
                 std::span<const nav::PolyRef> polygons, Vec2 end);

inline std::span<const nav::PolyRef> window_of(const Walkers& walkers, Row row) {
  return std::span(walkers.corridor[row])
      .first(walkers.corridor_end[row])
      .subspan(walkers.corridor_at[row]);
}

/// For a walker that has a route.
nav::PolyRef last_polygon(const Walkers& walkers, const Routes& routes, Row row);

/// Replaces the first `count` polygons of the window by `polygons`. False, with nothing changed, if
/// the result would not fit.
bool replace_front(Walkers& walkers, Row row, std::size_t count,
                   std::span<const nav::PolyRef> polygons);

/// The same for all but the first `kept`.
bool replace_back(Walkers& walkers, Row row, std::size_t kept,
                  std::span<const nav::PolyRef> polygons);

/// Moves pages into the window while there is room.
void refill_window(Walkers& walkers, const Routes& routes, Row row);

}  // namespace throng::motion

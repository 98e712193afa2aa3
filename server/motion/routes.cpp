#include "motion/routes.hpp"

#include <algorithm>

namespace throng::motion {
namespace {

constexpr std::size_t window_size = std::tuple_size_v<Corridor>;
/// The rest of the window is left for polygons that the walker is pushed into.
constexpr std::size_t window_fill = window_size - 4;

void write_window(Walkers& walkers, Row row, std::span<const nav::PolyRef> front,
                  std::span<const nav::PolyRef> back) {
  Corridor window{};
  std::copy(back.begin(), back.end(), std::copy(front.begin(), front.end(), window.begin()));
  walkers.corridor.set(row, window);
  walkers.corridor_at.set(row, 0);
  walkers.corridor_end.set(row, static_cast<std::uint8_t>(front.size() + back.size()));
}

}  // namespace

void release_route(Walkers& walkers, Routes& routes, FreeRows& free_routes, Row row) {
  for (Row page = walkers.route_first[row]; page != no_row;) {
    const Row next = routes.next[page];
    free_routes.give_back(routes, page);
    page = next;
  }
  walkers.route_first.update(row, no_row);
  walkers.route_next.update(row, no_row);
}

void store_route(Walkers& walkers, Routes& routes, FreeRows& free_routes, Row row,
                 std::span<const nav::PolyRef> polygons, Vec2 end) {
  release_route(walkers, routes, free_routes, row);
  const std::size_t in_window = std::min(polygons.size(), window_fill);
  write_window(walkers, row, polygons.first(in_window), {});
  walkers.route_end.set(row, end);
  Row last = no_row;
  for (std::size_t from = in_window; from < polygons.size(); from += polygons_per_page) {
    const Row page = free_routes.take(routes);
    std::copy_n(&polygons[from], std::min(polygons_per_page, polygons.size() - from),
                routes.polygons.edit(page).begin());
    (last == no_row ? walkers.route_first.edit(row) : routes.next.edit(last)) = page;
    last = page;
  }
  walkers.route_next.update(row, walkers.route_first[row]);
}

nav::PolyRef last_polygon(const Walkers& walkers, const Routes& routes, Row row) {
  nav::PolyRef last = window_of(walkers, row).back();
  for (Row page = walkers.route_next[row]; page != no_row; page = routes.next[page]) {
    for (const nav::PolyRef polygon : routes.polygons[page]) {
      last = polygon == nav::PolyRef::none ? last : polygon;
    }
  }
  return last;
}

bool replace_front(Walkers& walkers, Row row, std::size_t count,
                   std::span<const nav::PolyRef> polygons) {
  const std::span<const nav::PolyRef> kept = window_of(walkers, row).subspan(count);
  if (polygons.size() + kept.size() > window_size) {
    return false;
  }
  write_window(walkers, row, polygons, kept);
  return true;
}

bool replace_back(Walkers& walkers, Row row, std::size_t kept,
                  std::span<const nav::PolyRef> polygons) {
  if (kept + polygons.size() > window_size) {
    return false;
  }
  write_window(walkers, row, window_of(walkers, row).first(kept), polygons);
  return true;
}

void refill_window(Walkers& walkers, const Routes& routes, Row row) {
  while (walkers.route_next[row] != no_row &&
         window_of(walkers, row).size() + polygons_per_page <= window_fill) {
    const auto& page = routes.polygons[walkers.route_next[row]];
    write_window(walkers, row, window_of(walkers, row),
                 {page.begin(), std::find(page.begin(), page.end(), nav::PolyRef::none)});
    walkers.route_next.set(row, routes.next[walkers.route_next[row]]);
  }
}

}  // namespace throng::motion

/// Gives out the rows of entities. In a large world, those who are near on the map get rows that
/// are near too, so they share cache lines, and those who are awake together share chunks.
#pragma once

#include <map>
#include <memory_resource>

#include "core/vec.hpp"
#include "sim/state.hpp"

namespace throng::sim {

/// A world of no more fits in the cache.
constexpr Row most_rows_in_any_order = 2048;

/// The point's place along a Hilbert curve over the bounds.
std::uint32_t rank_of(Vec3 point, const Bounds& bounds);

class Vacancies {
 public:
  explicit Vacancies(State& state) : state_(state) {}

  /// Rebuilds its look-up, which is a cache, after the state was restored.
  void index();

  /// The row that was freed last, or else a new one.
  Row take();
  /// In a large world, the free row that was made for the nearest rank.
  Row take_near(std::uint32_t rank);
  /// Resets the row in all tables.
  void give_back(Row row);

 private:
  using Key = std::pair<std::uint32_t, Row>;

  Key key_of(Row row) const;
  Row add_row(std::uint32_t rank);
  Row take_from(Row place);

  State& state_;
  std::pmr::unsynchronized_pool_resource nodes_;
  /// Where each free row is in the list of those.
  std::pmr::map<Key, Row> places_{&nodes_};
};

}  // namespace throng::sim

/// The NPCs that are asleep, by place, so that they can be woken, seen and hit without being sorted
/// at every tick. It is a cache, whose order depends only on who is in it.
#pragma once

#include <algorithm>
#include <vector>

#include "core/vec.hpp"
#include "senses/factions.hpp"

namespace throng::senses {

class Sleepers {
 public:
  struct Sleeper {
    Row row;
    Vec2 place;
    /// Its bit in a `FactionSet`.
    std::uint8_t roster;
  };

  /// Any who sleep outside it are found too, but slowly.
  explicit Sleepers(const Bounds& ground);

  void add(const Sleeper& sleeper, float radius_m);
  /// `place` is as it was added.
  void remove(Row row, Vec2 place);

  /// No sleeper has a greater radius.
  float widest_m() const { return widest_m_; }

  /// Calls `visit(Row)` for each of those rosters within `radius_m`, as seen from above.
  template <typename Visit>
  void for_rows_near(FactionSet rosters, Vec2 centre, float radius_m, const Visit& visit) const {
    for_cells(rosters, centre, radius_m, [&](std::size_t cell) {
      for (const Sleeper& sleeper : cells_[cell]) {
        if ((rosters >> sleeper.roster & 1U) != 0 &&
            length_squared(sleeper.place - centre) <= square(radius_m)) {
          visit(sleeper.row);
        }
      }
    });
  }

  bool may_have_any(FactionSet rosters, Vec2 centre, float radius_m) const {
    bool has_any = false;
    for_cells(rosters, centre, radius_m, [&](std::size_t) { has_any = true; });
    return has_any;
  }

 private:
  template <typename Visit>
  void for_cells(FactionSet rosters, Vec2 centre, float radius_m, const Visit& visit) const {
    if (cells_.empty()) {
      return;
    }
    const std::size_t first = step_of(centre.x - radius_m - low_.x, columns_);
    const std::size_t last = step_of(centre.x + radius_m - low_.x, columns_);
    const std::size_t last_line = step_of(centre.z + radius_m - low_.z, lines_);
    for (std::size_t line = step_of(centre.z - radius_m - low_.z, lines_); line <= last_line;
         ++line) {
      for (std::size_t cell = line * columns_ + first; cell <= line * columns_ + last; ++cell) {
        if ((rosters_[cell] & rosters) != 0) {
          visit(cell);
        }
      }
    }
  }

  std::size_t step_of(float metres, std::size_t count) const {
    return static_cast<std::size_t>(
        std::clamp(metres * cells_per_m_, 0.0F, static_cast<float>(count - 1)));
  }

  std::size_t cell_of(Vec2 place) const {
    return step_of(place.z - low_.z, lines_) * columns_ + step_of(place.x - low_.x, columns_);
  }

  Vec2 low_;
  float cells_per_m_;
  std::size_t columns_;
  std::size_t lines_;
  float widest_m_ = 0;
  /// Both are empty until the first falls asleep. A cell's sleepers ascend by row.
  std::vector<std::vector<Sleeper>> cells_;
  std::vector<FactionSet> rosters_;
};

}  // namespace throng::senses

/// Finds what stands near a place. Points are sorted into strips along X, and by X within a strip,
/// so the points of any rectangle are a few runs of consecutive slots. It is a cache, rebuilt from
/// positions, and its order depends only on the points and their rows.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "core/ids.hpp"
#include "core/vec.hpp"

namespace throng::inline core {

/// Consecutive slots of an index.
struct SlotRange {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

class StripIndex {
 public:
  /// Indexes `rows`, which ascend. A strip is `strip_m` wide and cut into cells `cell_m` long; both
  /// grow where the points lie so far apart that empty cells would outweigh them.
  void build(std::span<const Row> rows, std::span<const Vec3> positions, float strip_m,
             float cell_m);

  std::uint32_t size() const { return static_cast<std::uint32_t>(rows_.size()); }
  Row row_at(std::uint32_t slot) const { return rows_[slot]; }
  std::uint32_t cell_at(std::uint32_t slot) const { return cells_[slot]; }

  /// The slot after the last of the strip that holds `slot`.
  std::uint32_t strip_end(std::uint32_t slot) const {
    return *std::upper_bound(starts_.begin(), starts_.end(), slot);
  }

  /// The slot after the last of the cell that `run` begins in.
  std::uint32_t cell_end(SlotRange run) const { return first_from(run, cells_[run.begin] + 1); }

  /// Calls `visit(SlotRange)` for runs, in slot order, that hold every point of the rectangle and
  /// some near it.
  template <typename Visit>
  void for_runs(Vec2 low, Vec2 high, const Visit& visit) const {
    if (rows_.empty() || !x_.overlaps(low.x, high.x) || !z_.overlaps(low.z, high.z)) {
      return;
    }
    const std::uint32_t first_cell = x_.cell_of(low.x);
    const std::uint32_t last_cell = x_.cell_of(high.x);
    const std::uint32_t last_strip = z_.cell_of(high.z);
    for (std::uint32_t index = z_.cell_of(low.z); index <= last_strip; ++index) {
      const SlotRange all{starts_[index], starts_[index + 1]};
      const SlotRange run{first_from(all, first_cell), first_from(all, last_cell + 1)};
      if (run.begin < run.end) {
        visit(run);
      }
    }
  }

  /// Calls `visit(Row)` for every point within `radius` of `centre`, and some near it.
  template <typename Visit>
  void for_rows_near(Vec2 centre, float radius, const Visit& visit) const {
    const Vec2 reach{radius, radius};
    for_runs(centre - reach, centre + reach, [&](SlotRange run) {
      for (std::uint32_t slot = run.begin; slot < run.end; ++slot) {
        visit(rows_[slot]);
      }
    });
  }

 private:
  struct Axis {
    float low = 0;
    float high = 0;
    float cells_per_m = 1;
    std::uint32_t count = 0;

    static Axis spanning(float low, float high, float cell_m, std::size_t points);
    bool overlaps(float from, float to) const { return to >= low && from <= high; }

    std::uint32_t cell_of(float value) const {
      const float inside = std::min(std::max(value, low), high);
      return static_cast<std::uint32_t>(static_cast<int>((inside - low) * cells_per_m));
    }
  };

  struct Entry {
    Row row;
    std::uint16_t cell;
    std::uint16_t strip;
  };

  /// The first slot of `range` whose cell is at least `cell`. A binary search without branches.
  std::uint32_t first_from(SlotRange range, std::uint32_t cell) const {
    std::uint32_t slot = range.begin;
    std::uint32_t count = range.end - range.begin;
    while (count > 1) {
      const std::uint32_t half = count / 2;
      slot += static_cast<std::uint32_t>(cells_[slot + half - 1] < cell) * half;
      count -= half;
    }
    return slot + static_cast<std::uint32_t>(count == 1 && cells_[slot] < cell);
  }

  Axis x_;
  Axis z_;
  std::vector<Row> rows_;
  std::vector<std::uint16_t> cells_;
  std::vector<std::uint32_t> starts_;

  std::vector<Entry> unsorted_;
  std::vector<Entry> by_cell_;
  std::vector<std::uint32_t> cell_starts_;
};

}  // namespace throng::inline core

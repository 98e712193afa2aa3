#include "core/strip_index.hpp"

#include <numeric>

namespace throng::inline core {
namespace {

/// Cell numbers are kept in 16 bits.
constexpr std::size_t max_cells = 65000;

}  // namespace

StripIndex::Axis StripIndex::Axis::spanning(float low, float high, float cell_m,
                                            std::size_t points) {
  const auto most = static_cast<float>(std::min(max_cells, 64 + 4 * points));
  Axis axis{low, high, 1 / std::max(cell_m, (high - low) / most), 0};
  axis.count = axis.cell_of(high) + 1;
  return axis;
}

void StripIndex::build(std::span<const Row> rows, std::span<const Vec3> positions, float strip_m,
                       float cell_m) {
  rows_.resize(rows.size());
  if (rows.empty()) {
    return;
  }
  Bounds bounds;
  for (const Row row : rows) {
    bounds.include(positions[row]);
  }
  const Axis x = x_ = Axis::spanning(bounds.low.x, bounds.high.x, cell_m, rows.size());
  const Axis z = z_ = Axis::spanning(bounds.low.z, bounds.high.z, strip_m, rows.size());

  // Two stable counting sorts: by cell, then by strip. Counts are kept two places up, so that after
  // the scatter has advanced them, starts_[s] is where strip s begins.
  cell_starts_.assign(x.count + 2, 0);
  starts_.assign(z.count + 2, 0);
  unsorted_.resize(rows.size());
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const Vec3 position = positions[rows[index]];
    const Entry entry{rows[index], static_cast<std::uint16_t>(x.cell_of(position.x)),
                      static_cast<std::uint16_t>(z.cell_of(position.z))};
    unsorted_[index] = entry;
    ++cell_starts_[entry.cell + 2];
    ++starts_[entry.strip + 2];
  }
  std::partial_sum(cell_starts_.begin(), cell_starts_.end(), cell_starts_.begin());
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());

  by_cell_.resize(rows.size());
  for (const Entry entry : unsorted_) {
    by_cell_[cell_starts_[entry.cell + 1]++] = entry;
  }
  cells_.resize(rows.size());
  for (const Entry entry : by_cell_) {
    const std::uint32_t slot = starts_[entry.strip + 1]++;
    rows_[slot] = entry.row;
    cells_[slot] = entry.cell;
  }
}

}  // namespace throng::inline core

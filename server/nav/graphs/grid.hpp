/// A tile graph: square cells, each blocked or open at a cost. It never changes, so threads and
/// worlds share it. It has one floor.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "nav/graphs/bit_lines.hpp"
#include "nav/graphs/components.hpp"
#include "nav/graphs/lattice.hpp"
#include "nav/mesh/mesh.hpp"

namespace throng::nav {

/// A square of 5,792 cells a side. A grid takes 6 bytes a cell, and a search up to 16 more.
constexpr std::size_t max_grid_cells = std::size_t{1} << 25U;
constexpr float least_grid_cell_m = 0.05F;
constexpr float most_grid_cell_m = 100;

class Grid {
 public:
  /// A cell's place in the palette of costs.
  using Kind = std::uint8_t;
  static constexpr Kind blocked = 0;
  static constexpr std::size_t kind_count = 256;

  /// Level cells of 1 m from the origin, row by row. A cost is 0 for a blocked cell, or else from
  /// 0.01 to 1,000. Throws an InputError for other costs, or more than 255 different ones.
  Grid(std::int32_t width, std::span<const float> costs);

  /// The mesh as `sample_cells` sees it. Throws an InputError for a cell size that is out of range,
  /// or that gives more than `max_grid_cells`.
  explicit Grid(const Mesh& mesh, float cell_m = 1);

  /// The same as sampling all of `mesh`, if it differs from the mesh of `older` only in polygons
  /// that lie within `changes`.
  Grid(Grid older, const Mesh& mesh, std::span<const Bounds> changes);

  float cell_m() const { return cell_m_; }
  /// All cells outside it are blocked.
  const CellBox& box() const { return box_; }

  Cell cell_of(Vec3 point) const;
  /// On the ground if the cell is open, and otherwise at height 0.
  Vec3 centre_of(Cell cell) const;

  /// Per metre; 0 if the cell is blocked.
  float cost(Cell cell) const { return box_.contains(cell) ? palette_[kinds_[slot_of(cell)]] : 0; }
  bool is_open(Cell cell) const { return cost(cell) > 0; }
  /// False if either is blocked.
  bool connects(Cell from, Cell to) const;

  /// Whether all open cells cost the same.
  bool is_uniform() const { return uniform_; }

  /// Searches number the cells by slots: row by row, with a blocked border all round.
  std::uint32_t stride() const { return box_.width() + 2; }
  std::span<const Kind> kinds() const { return kinds_; }
  std::uint32_t slot_of(Cell cell) const { return row_of(cell) * stride() + column_of(cell); }
  Cell cell_at(std::uint32_t slot) const {
    return {static_cast<std::int32_t>(slot % stride()) + box_.low.x - 1,
            static_cast<std::int32_t>(slot / stride()) + box_.low.z - 1};
  }

  /// Costs in whole numbers, whose sums are exact, so that equal ways tie.
  struct Toll {
    std::uint64_t straight = 0;
    std::uint64_t diagonal = 0;
  };

  /// A step pays this for each of its two cells.
  const Toll& half_toll(Kind kind) const { return half_tolls_[kind]; }
  /// That of a step between the cheapest cells.
  const Toll& least_toll() const { return least_toll_; }

  const BitLines& rows() const { return rows_; }
  const BitLines& columns() const { return columns_; }

 private:
  std::uint32_t row_of(Cell cell) const { return cell.z - box_.low.z + 1; }
  std::uint32_t column_of(Cell cell) const { return cell.x - box_.low.x + 1; }

  CellBox cells_under(const Bounds& bounds) const;
  void allocate(const CellBox& box);
  void resample(const Mesh& mesh, std::span<const PolyRef> ground, const CellBox& part);
  void write(const CellBox& part, std::span<const CellSample> samples);
  Kind kind_for(float cost);
  void find_jumps(const CellBox& part);
  void sum_up();

  float cell_m_ = 1;
  CellBox box_;
  std::vector<Kind> kinds_;
  /// By rows, so that a changed grid shares most of them with the older one.
  std::vector<std::shared_ptr<const std::vector<float>>> heights_;
  std::array<float, kind_count> palette_{};
  std::array<std::size_t, kind_count> cells_of_kind_{};
  std::array<Toll, kind_count> half_tolls_{};
  Toll least_toll_;
  bool uniform_ = true;
  BitLines rows_;
  BitLines columns_;
  Components components_;
};

}  // namespace throng::nav

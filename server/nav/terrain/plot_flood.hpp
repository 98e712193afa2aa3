/// The length of the walk from one plot to all that are near. It finds what `PlotSearch::flood`
/// does, in no order and several times as fast, since it works on a plain grid. It holds only
/// scratch space.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "nav/terrain/plots.hpp"

namespace throng::nav {

class PlotFlood {
 public:
  /// `limit` is in tenths of a cell, and under 65,000.
  void run(const Plots& plots, PlotId start, std::uint32_t limit);

  /// Calls `visit(TileKey, int line, std::span<const std::uint16_t, tile_side> lengths)` for the
  /// first plots of lines of cells, a tile at a time. Those that were not reached have the limit
  /// plus one.
  template <typename Visit>
  void for_lines(const Visit& visit) const {
    for (int along = 0; along < tiles_.z; ++along) {
      for (int across = 0; across < tiles_.x; ++across) {
        for (int line = std::max(first_line_ - along * tile_side, 0);
             line <= std::min(last_line_ - along * tile_side, tile_side - 1); ++line) {
          const TileKey key = low_ + TileKey{across, along};
          visit(key, line,
                std::span<const std::uint16_t, tile_side>(&lengths_[node_at(key, 0, line)],
                                                          tile_side));
        }
      }
    }
  }

  /// Calls `visit(PlotId, std::uint16_t length)` for plots that are not the first of their cells.
  template <typename Visit>
  void for_others(const Visit& visit) const {
    for (std::size_t place = 0; place < others_.size(); ++place) {
      visit(others_[place], lengths_[ways_.size() + place]);
    }
  }

 private:
  struct Open {
    std::uint32_t node;
    std::uint32_t length;
  };

  /// With only two lengths of step, a queue for each stays in order by itself.
  struct Queue {
    std::vector<Open> items;
    std::size_t front = 0;
    std::size_t back = 0;

    std::uint32_t least() const { return front < back ? items[front].length : UINT32_MAX; }
  };

  std::uint32_t node_at(TileKey key, int column, int line) const {
    return static_cast<std::uint32_t>(((key.z - low_.z) * tile_side + line) * tiles_.x * tile_side +
                                      (key.x - low_.x) * tile_side + column);
  }

  void lay_out(const Plots& plots, PlotId start, std::uint32_t limit);
  void make_room();
  std::uint32_t node_of(PlotId plot);
  PlotId plot_of(std::uint32_t node) const;
  void take_other_steps(const Plots& plots, Open from);

  /// The grid covers this many tiles from `low_`.
  TileKey low_;
  TileKey tiles_;
  /// No other lines of the grid can be reached.
  int first_line_ = 0;
  int last_line_ = 0;
  std::uint16_t unreached_ = 0;
  /// By cell of the grid: see `StepTile::ways`.
  std::vector<std::uint16_t> ways_;
  /// By node: the cells of the grid, and then `others_`.
  std::vector<std::uint16_t> lengths_;
  std::vector<PlotId> others_;
  /// By tile of the grid, and by plot past its first ones: the node, or 0 for none yet.
  std::vector<std::vector<std::uint32_t>> other_nodes_;
  Queue straight_;
  Queue diagonal_;
};

}  // namespace throng::nav

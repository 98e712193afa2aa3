/// Searches over plots, cheapest first. It holds only scratch space.
#pragma once

#include <cstdint>
#include <vector>

#include "core/function_ref.hpp"
#include "nav/terrain/plots.hpp"

namespace throng::nav {

class PlotSearch {
 public:
  struct Node {
    PlotId id;
    const Plot* plot = nullptr;
    /// From the start: lengths of steps, each times the mean toll of its two ends.
    std::uint64_t cost = UINT64_MAX;
    std::uint32_t parent = 0;
    std::uint32_t toll = 0;
  };

  struct Rules {
    /// At least 1; or 0 for a plot that may not be entered.
    FunctionRef<std::uint32_t(PlotId, const Plot&)> toll;
    /// No more than the cost from there to the goal.
    FunctionRef<std::uint64_t(const Plot&)> guess;
    /// Returns whether to go on.
    FunctionRef<bool(const Node&)> visit;
  };

  void run(const Plots& plots, PlotId start, const Rules& rules);

  /// Visits the plots within a walk of `limit` tenths of a cell, nearest first.
  void flood(const Plots& plots, PlotId start, std::uint32_t limit,
             FunctionRef<void(const Node&)> visit);

  /// The start is its own parent.
  const Node& parent_of(const Node& node) const { return nodes_[node.parent]; }

 private:
  static constexpr std::uint32_t unknown = UINT32_MAX;

  struct Sheet {
    TileKey key;
    const PlotTile* tile;
    const StepTile* steps;
    /// Where its plots begin in `places_`.
    std::uint32_t first;
    std::array<std::uint32_t, 9> beside;
  };

  struct Open {
    std::uint64_t rank;
    std::uint32_t node;
    std::uint32_t sheet;

    bool operator<(const Open& other) const {
      return std::pair(rank, node) > std::pair(other.rank, other.node);
    }
  };

  std::uint32_t sheet_of(const Plots& plots, TileKey key);
  std::uint32_t node_of(const Sheet& sheet, std::uint16_t index, const Rules& rules);

  std::vector<Sheet> sheets_;
  /// For each plot of each sheet, its node.
  std::vector<std::uint32_t> places_;
  std::vector<Node> nodes_;
  std::vector<bool> is_done_;
  std::vector<Open> open_;
};

}  // namespace throng::nav
